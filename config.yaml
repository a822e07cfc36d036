seed: 1

corpus:
  name: demo
  test_sets: {st2: {}, st3: {}}

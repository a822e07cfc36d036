# Every setting, with its default. A recipe (--configfile) overrides some of them.

seed: 1
# Ask the scheduler for a GPU in the rules that can use one. Locally, a GPU is used if present.
gpu: false

corpus:
  name: demo
  test_sets: {st2: {}, st3: {}}

# The whole workflow, from audio to report, at the smallest size that still learns something.

corpus:
  demo:
    prompts: 12
    train: {recordings: 150, voices: 12}
    st2: {recordings: 30, voices: 3}
    st3: {recordings: 30, voices: 3}

grading:
  folds: 3
  paper:
    embeddings: [word2vec]
    hidden_layers: [[8]]
    steps: 100

# The whole workflow, from audio to report, at the smallest size that still learns something.

corpus:
  demo:
    prompts: 12
    train: {recordings: 150, voices: 12}
    st2: {recordings: 30, voices: 3}
    st3: {recordings: 30, voices: 3}

asr:
  encoder: {model: openai/whisper-tiny, layers: [2]}
  rescorer: {utterances: 200, final_repeats: 1}
  noises: 40
  shards: 2
  perturbed_share: 0.1
  language_model: {general_words: 200, general_ngrams: 1000}
  gmm:
    mono: {iterations: 12, gaussians: 200}
    triphone: {iterations: 3, gaussians: 300, leaves: 120}
    lda_mllt: {iterations: 5, gaussians: 400, leaves: 120}
  network: {width: 96, dilations: [1, 2]}
  cross_entropy: {epochs: 6, final_epochs: 3, learning_rate: 0.005}
  smbr: {epochs: 1}

offtopic:
  translation: {languages: []}
  paper:
    run: [hatm, msgm]

grading:
  folds: 3
  paper:
    embeddings: [word2vec]
    hidden_layers: [[8]]
    steps: 100

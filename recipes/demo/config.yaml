# The synthetic demo corpus. The workflow makes its files, under work/demo/data/.

corpus:
  name: demo
  grammar: referenceGrammar.xml
  train:
    - {table: train.csv, audio: audio/train}
  test_sets:
    st2: {table: st2.csv, truth: st2_judgements.csv, audio: audio/st2}
    st3: {table: st3.csv, truth: st3_judgements.csv, audio: audio/st3}

asr:
  # The smallest Whisper and a small graph keep the demo within minutes on two cores.
  encoder: {model: openai/whisper-tiny, layers: [2]}
  perturbed_share: 0.1
  spliced_share: 0.4
  noises: 60
  rescorer: {final_repeats: 1}
  shards: 2
  language_model: {general_words: 3000, general_ngrams: 20000}
  gmm:
    mono: {utterances: 400, iterations: 16, gaussians: 400}
    triphone: {iterations: 6, gaussians: 1200, leaves: 250}
    lda_mllt: {iterations: 8, gaussians: 1500, leaves: 300}
  network: {width: 160}
  cross_entropy: {epochs: 6, final_epochs: 3}
  smbr: {epochs: 1}

offtopic:
  paper:
    presets:
      small: {members: 1}

grading:
  paper:
    hidden_layers: [[8], [16, 8]]
    steps: 300

# Learners reading English sentences: speechocean762 in the Shared Task's layout.

corpus:
  name: read_aloud
  source: recipes/read_aloud/README.md describes the files.
  grammar: referenceGrammar.xml
  audio: audio
  train:
    - table: train.csv
  test_sets:
    test: {table: test.csv}

asr:
  skip_absent: true
  extra_corpora: [../librispeech]
  extra_words_a_speaker: 1100
  ratings: ratings.tsv
  synthetic:
    sentences: ../learner_errors.tsv
    count: 2800
    voices: [en_US-john-medium, en_US-ljspeech-medium, en_US-kristin-medium, espeak]
  language_model:
    # A wrong prompt is often not English, so the grammar stays out of the language model.
    weights: {transcriptions: 0.3, grammar: 0, general: 0.7}
    without_test_responses: true

grading:
  operating_point: {min_accepted: 0.8, min_rejected: 0.8}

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

grading:
  operating_point: {min_accepted: 0.8, min_rejected: 0.8}

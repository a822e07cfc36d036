# The synthetic demo corpus. The workflow makes its files, under work/demo/data/.

corpus:
  name: demo
  grammar: referenceGrammar.xml
  train:
    - {table: train.csv, audio: audio/train}
  test_sets:
    st2: {table: st2.csv, truth: st2_judgements.csv, audio: audio/st2}
    st3: {table: st3.csv, truth: st3_judgements.csv, audio: audio/st3}

grading:
  paper:
    hidden_layers: [[8], [16, 8]]
    steps: 300

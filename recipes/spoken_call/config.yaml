# The Spoken CALL Shared Task, with its files named as distributed.

corpus:
  name: spoken_call
  source: >-
    The organisers of the Spoken CALL Shared Task (University of Geneva) distribute its files at
    https://regulus.unige.ch/spokencallsharedtask_3rdedition/.
  grammar: referenceGrammar_v2.8.6.xml
  # Name the folder of recordings to run the speech task in place of the text task.
  audio: null
  train:
    - table: scst1_trainingData_textTask.csv
      trust_recognised: false
      other_recognisers: {liulishuo: other_recognisers/liulishuo_st1_train.csv}
    # Bands A, B and C, in falling order of agreement on their labels.
    - table: scst2_training_data_A_text.csv
      other_recognisers: {liulishuo: other_recognisers/liulishuo_st2_train.csv}
    - table: scst2_training_data_B_text.csv
      weight: 0.7
      other_recognisers: {liulishuo: other_recognisers/liulishuo_st2_train.csv}
    - table: scst2_training_data_C_text.csv
      weight: 0.4
      other_recognisers: {liulishuo: other_recognisers/liulishuo_st2_train.csv}
  test_sets:
    st2:
      table: scst2_testDataText.csv
      truth: testDataWithJudgements.csv
      other_recognisers:
        liulishuo: other_recognisers/liulishuo_st2_test.txt
        csuk: other_recognisers/csuk_st2_test.csv
    st3:
      table: scst3_testDataText.csv
      truth: scst3_testDataWithJudgements.csv

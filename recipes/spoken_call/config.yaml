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
    # Bands A, B and C, in falling order of agreement on their labels. Lower weights for B and C
    # make the grader worse: they hold most of the errors that a recogniser hides.
    - table: scst2_training_data_A_text.csv
      other_recognisers: {liulishuo: other_recognisers/liulishuo_st2_train.csv}
    - table: scst2_training_data_B_text.csv
      other_recognisers: {liulishuo: other_recognisers/liulishuo_st2_train.csv}
    - table: scst2_training_data_C_text.csv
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

grading:
  controls: [prompt-only, other-recogniser, new-prompts]

evaluation:
  # The paper's `general` vectors are GoogleNews.
  published:
    - {set: st2, system: rule, Dfull: 5.468, source: &table1 "Birmingham 2019, Table 1; own recogniser"}
    - {set: st2, system: rule-post, Dfull: 5.639, source: *table1}
    - {set: st2, system: rule-post-2nd, Dfull: 5.389, source: &table2 "Birmingham 2019, Table 2; own recogniser"}
    - {set: st2, system: general-wmd, Dfull: 6.073, source: &table4 "Birmingham 2019, Table 4; own recogniser, tuned on st2"}
    - {set: st2, system: general-dp0, Dfull: 6.743, source: *table4}
    - {set: st2, system: general-dp1, Dfull: 6.516, source: *table4}
    - {set: st2, system: general-dp2, Dfull: 6.932, source: *table4}
    - {set: st2, system: general-dp3, Dfull: 6.573, source: *table4}
    - {set: st2, system: word2vec-wmd, Dfull: 6.894, source: *table4}
    - {set: st2, system: word2vec-dp0, Dfull: 7.379, source: *table4}
    - {set: st2, system: word2vec-dp1, Dfull: 7.244, source: *table4}
    - {set: st2, system: word2vec-dp2, Dfull: 6.940, source: *table4}
    - {set: st2, system: word2vec-dp3, Dfull: 7.033, source: *table4}
    - {set: st2, system: doc2vec-wmd, Dfull: 5.705, source: *table4}
    - {set: st2, system: best-2best, Dfull: 7.089, source: &table5 "Birmingham 2019, Table 5; own recogniser, tuned on st2"}
    - {set: st2, system: best-text-entry, Dfull: 5.20, source: "Shared Task 2018, winner of the text task (Liulishuo)"}
    - {set: st3, system: rule, Dfull: 5.103, source: *table1}
    - {set: st3, system: rule-post, Dfull: 5.476, source: *table1}
    - {set: st3, system: rule-post-2nd, Dfull: 5.596, source: *table2}
    - {set: st3, system: general-wmd, Dfull: 4.925, source: *table4}
    - {set: st3, system: general-dp0, Dfull: 5.314, source: *table4}
    - {set: st3, system: general-dp1, Dfull: 4.965, source: *table4}
    - {set: st3, system: general-dp2, Dfull: 5.320, source: *table4}
    - {set: st3, system: general-dp3, Dfull: 5.176, source: *table4}
    - {set: st3, system: word2vec-wmd, Dfull: 5.221, source: *table4}
    - {set: st3, system: word2vec-dp0, Dfull: 5.556, source: *table4}
    - {set: st3, system: word2vec-dp1, Dfull: 5.556, source: *table4}
    - {set: st3, system: word2vec-dp2, Dfull: 5.358, source: *table4}
    - {set: st3, system: word2vec-dp3, Dfull: 5.504, source: *table4}
    - {set: st3, system: doc2vec-wmd, Dfull: 5.740, source: *table4}
    - {set: st3, system: best-2best, Dfull: 5.727, source: *table5}
    - {set: st3, system: best-text-entry, Dfull: 4.413, source: "Shared Task 2019, best system of the text task"}
    - {set: st3, system: best-speech-entry, Dfull: 6.342, source: "Shared Task 2019, best system of the speech task"}

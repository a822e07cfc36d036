# Off-topic detection alone, on a folder with prompts.tsv, responses.tsv and pairs.tsv.

corpus:
  # Named after the data folder, so that each corpus keeps its own work.
  name: null
  source: recipes/offtopic_text/README.md describes the files.

offtopic:
  default:
    misheard_share: 0.5
  robustness:
    word_error_rate: 0.25
  paper:
    run: [atm, hatm-base, hatm-pd, hatm-pd-eda, hatm-pd-mt, hatm, sgm, sgm-idf, msgm]

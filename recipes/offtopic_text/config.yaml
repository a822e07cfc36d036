# Off-topic detection alone, on a folder with prompts.tsv, responses.tsv and pairs.tsv.

corpus:
  # Named after the data folder, so that each corpus keeps its own work.
  name: null
  source: recipes/offtopic_text/README.md describes the files.

offtopic:
  default:
    encoders:
      - {model: sentence-transformers/all-MiniLM-L12-v2}
      - {model: intfloat/e5-small-v2, prompt_prefix: "query: ", response_prefix: "passage: "}
  robustness:
    word_error_rate: 0.25
  paper:
    run: [atm, hatm-base, hatm-pd, hatm-pd-eda, hatm-pd-mt, hatm, sgm, sgm-idf, msgm]

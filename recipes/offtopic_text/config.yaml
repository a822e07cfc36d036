# Off-topic detection alone, on a folder with prompts.tsv, responses.tsv and pairs.tsv.

corpus:
  # Named after the data folder, so that each corpus keeps its own work.
  name: null
  source: recipes/offtopic_text/README.md describes the files.

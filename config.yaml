# Every setting, with its default. A recipe (--configfile) overrides some of them.

# The folder that a recipe's file names are relative to: --config data=DIR.
data: null
seed: 1
# Ask the scheduler for a GPU in the rules that can use one. Locally, a GPU is used if present.
gpu: false

corpus:
  # Names work/<name>/ and appears in every result. `demo` adds recipes/demo/config.yaml to these
  # defaults; null takes the name of the data folder.
  name: demo
  # The correct responses to each prompt: the Shared Task's XML, or a table of Prompt and Response.
  grammar: null
  # The folder of recordings. Without one, the RecResult column is graded.
  audio: null
  # Training files. Each has `table`, and may have:
  #   audio: its own folder of recordings
  #   weight: how far its labels are trusted (1)
  #   trust_recognised: false if RecResult is from a recogniser trained on these recordings (true)
  #   other_recognisers: {name: file of hypotheses}
  train: []
  # Test sets by name. Each has `table`, and may have `audio`, `other_recognisers`, and `truth`
  # if its labels are in another file.
  test_sets: {}
  # Finds the speaker in Wavfile, for tables without a Speaker column.
  speaker_pattern: '^user-\d+'
  # Where to get the files; shown when some are missing.
  source: ""
  # The synthetic corpus: its number of prompts (null for all), and the size of each set.
  demo:
    prompts: null
    train: {recordings: 900, voices: 36}
    st2: {recordings: 250, voices: 10}
    st3: {recordings: 250, voices: 10}

offtopic:
  # How a graded corpus is split. A text corpus brings its own splits.
  held_out:
    unseen_share: 0.15 # of the prompts, for development, and as many again for the test
    speaker_share: 0.15 # of the speakers, for the test on seen prompts

grading:
  # Folds of the cross-validation over training speakers, on which every choice is made.
  folds: 5
  # Thresholds give the best Dfull that still accepts and rejects at least these shares of the
  # correct and of the incorrect responses.
  operating_point: {min_accepted: 0.8, min_rejected: 0.7}
  # Word vectors for the paper's systems.
  vectors:
    word2vec: {vector_size: 100, window: 5, epochs: 10}
    doc2vec: {vector_size: 100, window: 5, epochs: 5}
    # A file in word2vec format (GoogleNews-vectors-negative300.bin), or an installed spaCy model.
    general: {source: en_core_web_md}
  # The paper's systems: a network for each embedding and distance.
  paper:
    embeddings: [word2vec, doc2vec, general]
    distances: [wmd, dp0, dp1, dp2, dp3]
    # How many of the lowest distances are features. The two-best systems take half from each.
    k: 10
    # The layouts to choose from.
    hidden_layers: [[8], [32], [32, 16]]
    steps: 500
    learning_rate: 0.02
    # null chooses layout and threshold by cross-validation. The paper's protocol is st2.
    tune_on: null

evaluation:
  # Bootstrap resamples behind each 95% interval and paired comparison.
  resamples: 2000
  # Speakers below this age are reported as children.
  adult_age: 18
  # Dfull is also given on what remains when these shares are referred to a person.
  referral_shares: [0, 0.05, 0.1, 0.2]
  # Figures from the literature, each {set, system, Dfull, source}. They belong in a recipe.
  published: []
  report:
    # Mistakes of each test set that the report lists; {set}_mistakes.tsv has them all.
    mistakes: 500
    # How many of those come with their recording. With 0 the report holds nobody's voice.
    recordings: 12

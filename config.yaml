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

asr:
  # What the DNN reads: `encoder`, the states of a pretrained Whisper, or `mfcc`, as in the paper.
  front_end: encoder
  encoder:
    model: openai/whisper-small.en # any Whisper, by name or folder
    layers: [8, 10] # inner layers that are mixed with the top one
    rescore: true # the same Whisper's decoder proposes a transcript, and scores the others
  # That decoder is first adapted to this many training utterances; with 0 it stays as it is.
  # In each epoch, the final model reads the corpus's own recordings `final_repeats` times.
  rescorer: {utterances: 10000, epochs: 1, final_repeats: 2, rank: 16, learning_rate: 0.001}
  # Kaldi data directories to train on as well, relative to `data`.
  extra_corpora: []
  # Take about this many words from each of their speakers; null takes all.
  extra_words_a_speaker: null
  # A table of Id and WordAccuracy (0 to 10 for each word), relative to `data`. A recording with a
  # word at 3 or below is not trained on, since its transcription is not what was said.
  ratings: null
  # Sentences with learners' errors, to be spoken by synthesis and trained on.
  synthetic:
    sentences: null # a table of Said and Corrected, relative to `data`; of a Split, only `train`
    count: 2400
    # Piper's voices by name, and `espeak`.
    voices: [en_US-john-medium, en_US-ljspeech-medium, espeak]
  # Warn of an absent extra corpus, ratings or sentences, and train without it.
  skip_absent: false
  # Each as a share of the training recordings: copies with another speed, room, noise or bandwidth,
  # and copies with a word or an ending cut out, or a small word put in.
  perturbed_share: 0.3
  spliced_share: 0.8
  # Made recordings of breathing, typing, beeps and rustling.
  noises: 200
  # Speakers that a first model does not hear. The grader learns from its transcripts of them.
  held_out_share: 0.25
  # Jobs that features, alignment and decoding are each split into.
  shards: 4
  language_model:
    order: 3
    # Shares of the mixture. `general` is CMU Sphinx's trigram of American English.
    weights: {transcriptions: 0.4, grammar: 0.1, general: 0.5}
    general_words: 20000
    general_ngrams: 300000
    # Leave out every sentence that answers a test prompt, so that WER is the `open` condition.
    without_test_responses: false
  gmm:
    # Utterances (the shortest for monophones), passes over them, and model sizes.
    mono: {utterances: 1000, iterations: 20, gaussians: 600}
    triphone: {utterances: 2000, iterations: 10, gaussians: 3000, leaves: 500}
    lda_mllt: {utterances: 20000, iterations: 12, gaussians: 6000, leaves: 700}
  # `ctc_weight` trains a second output, of phones, on which hypotheses are scored too.
  network: {width: 256, dilations: [1, 2, 3], dropout: 0.2, ctc_weight: 2.0}
  # `final_epochs` carry the first model on over all speakers.
  cross_entropy: {epochs: 7, final_epochs: 4, learning_rate: 0.002}
  smbr:
    utterances: 3000
    epochs: 1
    learning_rate: 0.0003
    cross_entropy_weight: 0.02
    # The search for denominator lattices. A low scale leaves rivals to the right words in them.
    lattices: {acoustic_scale: 0.1, beam: 8.0, max_active: 700, lattice_beam: 4.0}
  decoding:
    beams: {acoustic_scale: 0.13, beam: 10.0, max_active: 1500, lattice_beam: 6.0}
    gmm_acoustic_scale: 0.12
    # Sentences taken from an open lattice to be ranked again.
    candidates: 10
  # Hypotheses kept for each recording.
  nbest: 10

offtopic:
  # How a graded corpus is split. A text corpus brings its own splits.
  held_out:
    unseen_share: 0.15 # of the prompts, for development, and as many again for the test
    speaker_share: 0.15 # of the speakers, for the test on seen prompts
  # The detector in the model folder.
  default:
    # Hugging Face encoders, by name or folder, with the text that each expects before a side.
    encoders:
      - {model: sentence-transformers/all-MiniLM-L6-v2}
      - {model: intfloat/e5-small-v2, prompt_prefix: "query: ", response_prefix: "passage: "}
    max_answers: 2500 # a random sample of the training responses, if there are more
    misheard_share: 0 # of those, given wrong words; for responses that no recogniser wrote
    negatives: 5 # off-topic pairs for each on-topic pair
    penalty: 0.01 # L2, on the weights of the features
  # Further tests of the default detector on unseen prompts.
  robustness:
    word_error_rate: 0 # such as 0.25: again, with that share of each response's words wrong
    other_corpora: [] # text corpora that it is not trained on; folders, relative to `data`
  # Back-translation of training prompts, for the paper's HATM.
  translation:
    model: google/flan-t5-base # a T5 or M2M100 model, by name or folder
    languages: [de, fr] # with none, no system is given back-translations
    max_prompts: 600 # the most answered ones; a sentence costs 0.13 CPU-seconds a language
  # The paper's systems, for comparison. hatm+msgm is reported when both are run.
  paper:
    run: [atm, hatm, sgm, msgm]
    # `network` is a module:function of src/vivamark/offtopic/paper; `sizes` is a part of the preset.
    systems:
      atm: {network: "attention:atm", sizes: attention}
      hatm-base: &hatm {network: "attention:hatm", sizes: attention}
      hatm-pd: {<<: *hatm, prompt_dropout: true}
      hatm-pd-eda: {<<: *hatm, prompt_dropout: true, eda: true}
      hatm-pd-mt: {<<: *hatm, prompt_dropout: true, back_translation: true}
      hatm: {<<: *hatm, prompt_dropout: true, eda: true, back_translation: true}
      sgm: &sgm {network: "grid:sgm", sizes: grid}
      sgm-idf: {<<: *sgm, idf: true}
      msgm: {<<: *sgm, channels: 3}
    preset: small # or `paper`, which needs a GPU
    presets:
      small:
        members: 2 # of each ensemble: one seed and one job each
        memory_mb: 2500 # asked of a scheduler for each job, as is `minutes`
        minutes: 60
        attention:
          embedding: 32
          states: 24 # in each direction
          hidden: 32 # in the attention mechanisms and the classifier
          remembered_prompts: 100 # training prompts that the HATM attends over
          atm_epochs: 8
          prompt_attention_epochs: 2
          joint_epochs: 1
          learning_rate: 0.01
          batch: 64 # responses, each with its own prompt and with another
        grid:
          embedding: 64
          side: 32 # of the resized grid
          stem: 8 # channels of the ResNet's first layer
          widths: [8, 16] # channels of its stages
          depths: [1, 1] # blocks in its stages
          block: basic
          epochs: 2
          learning_rate: 0.003
          batch: 32
      paper:
        members: 15
        memory_mb: 16000
        minutes: 720
        attention:
          embedding: 200
          states: 200
          hidden: 200
          remembered_prompts: 1000
          atm_epochs: 5
          prompt_attention_epochs: 2
          joint_epochs: 1
          learning_rate: 0.001
          batch: 64
        grid:
          embedding: 200
          side: 180
          stem: 64
          widths: [256, 512, 1024, 2048]
          depths: [3, 8, 36, 3] # ResNet-152
          block: bottleneck
          epochs: 1
          learning_rate: 0.001
          batch: 16

grading:
  # Folds of the cross-validation over training speakers, on which every choice is made.
  folds: 5
  # The grader keeps a sentence, phrase or word from outside the grammar only if so many said it.
  min_speakers: 3
  # Thresholds give the best Dfull that still accepts and rejects at least these shares of the
  # correct and of the incorrect responses.
  operating_point: {min_accepted: 0.8, min_rejected: 0.7}
  # Graders to measure beside `default`: one that sees only the prompt (prompt-only), one trained
  # on other recognisers' output (other-recogniser), and one that never saw the prompt (new-prompts).
  controls: [prompt-only]
  judge:
    # null is the weights that come with vivamark. recipes/judge trains others.
    weights: null
    # Each step has three exercises, with about 14 answers each. `tagger` is a spaCy model.
    training: {epochs: 20, steps_an_epoch: 200, learning_rate: 0.001, rank: 16, tagger: en_core_web_md}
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

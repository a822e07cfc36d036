from vivamark.offtopic.corpus import FILES as OFFTOPIC_FILES, corpus_folders

OFFTOPIC = config["offtopic"]
TOPIC = WORK / "offtopic"
OFFTOPIC_TABLES = []

if GRADED:

    rule offtopic_data:
        input:
            responses=WORK / "corpus/train.tsv",
            nbest=nbest_table("train"),
            grammar=WORK / "corpus/grammar.tsv",
        output:
            training=TOPIC / "training.tsv",
            development=TOPIC / "development.tsv",
            test=TOPIC / "test.tsv",
        log:
            LOGS / "offtopic_data.log",
        benchmark:
            TIMES / "offtopic_data.tsv"
        resources:
            mem_mb=memory(2000),
            runtime=10,
        params:
            call=call("offtopic.spoken:prepare_spoken_corpus"),
            corpus=CORPUS,
            settings=OFFTOPIC["held_out"],
            seed=SEED,
        script:
            CALL

else:

    rule offtopic_data:
        input:
            files=[part / name for part in corpus_folders(DATA) for name in OFFTOPIC_FILES],
        output:
            training=TOPIC / "training.tsv",
            development=TOPIC / "development.tsv",
            test=TOPIC / "test.tsv",
        log:
            LOGS / "offtopic_data.log",
        benchmark:
            TIMES / "offtopic_data.tsv"
        resources:
            mem_mb=memory(2000),
            runtime=10,
        params:
            call=call("offtopic.corpus:prepare_text_corpus"),
            folder=str(DATA),
        script:
            CALL


rule train_detector:
    input:
        development=TOPIC / "development.tsv",
        model=pretrained("sentence-transformers/all-MiniLM-L6-v2"),
    output:
        detector=directory(TOPIC / "detector"),
    log:
        LOGS / "train_detector.log",
    benchmark:
        TIMES / "train_detector.tsv"
    resources:
        mem_mb=memory(4000),
        runtime=60,
    params:
        call=call("offtopic.training:train_detector"),
    script:
        CALL

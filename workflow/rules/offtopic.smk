from vivamark.offtopic.training.corpus import GENERAL_ANSWERS, corpus_files

OFFTOPIC = config["offtopic"]
TOPIC = WORK / "offtopic"
ROBUSTNESS = OFFTOPIC["robustness"]
COMMON_TRIALS = ["development", "test", *(f"{name}_meaning" for name in PRESENT_SETS)]
DEFAULT_TRIALS = [
    *COMMON_TRIALS,
    *(["misheard"] if ROBUSTNESS["word_error_rate"] else []),
    *(["foreign"] if ROBUSTNESS["other_corpora"] else []),
]
ENCODERS = [pretrained(each["model"]) for each in OFFTOPIC["default"]["encoders"]]
with plain_errors():
    TOPIC_FILES = [] if GRADED or CORPUS == "judge" else corpus_files(DATA)
    FOREIGN_FILES = [f for name in ROBUSTNESS["other_corpora"] for f in corpus_files(DATA / name)]


include: "offtopic_paper.smk"


OFFTOPIC_TABLES = [
    f"offtopic_{name}.tsv"
    for name in ["f05", "curves", "prompts", *(["grid", "attention"] if TOPIC_SYSTEMS else [])]
]

if GRADED:

    rule offtopic_data:
        input:
            responses=WORK / "corpus/train.tsv",
            nbest=nbest_table("train"),
            grammar=WORK / "corpus/grammar.tsv",
        output:
            training=TOPIC / "training.tsv",
            development=TOPIC / "trials/development.json",
            test=TOPIC / "trials/test.json",
        log:
            LOGS / "offtopic_data.log",
        benchmark:
            TIMES / "offtopic_data.tsv"
        localrule: True
        resources:
            mem_mb=memory(2000),
            runtime=10,
        params:
            call=call("offtopic.training.spoken:prepare_spoken_corpus"),
            corpus=CORPUS,
            settings=OFFTOPIC["held_out"],
            seed=SEED,
        script:
            CALL

else:

    rule offtopic_data:
        input:
            files=TOPIC_FILES,
        output:
            training=TOPIC / "training.tsv",
            development=TOPIC / "trials/development.json",
            test=TOPIC / "trials/test.json",
        log:
            LOGS / "offtopic_data.log",
        benchmark:
            TIMES / "offtopic_data.tsv"
        localrule: True
        resources:
            mem_mb=memory(2000),
            runtime=10,
        params:
            call=call("offtopic.training.corpus:prepare_text_corpus"),
            folder=str(DATA),
        script:
            CALL


rule meaning_trials:
    input:
        truth=WORK / "corpus/{test_set}.truth.tsv",
        nbest=nbest_table("{test_set}"),
        grammar=WORK / "corpus/grammar.tsv",
    output:
        trials=TOPIC / "trials/{test_set}_meaning.json",
    log:
        LOGS / "meaning_trials/{test_set}.log",
    benchmark:
        TIMES / "meaning_trials/{test_set}.tsv"
    localrule: True
    resources:
        mem_mb=memory(2000),
        runtime=10,
    params:
        call=call("evaluation.offtopic.meaning:meaning_trials"),
        corpus=CORPUS,
    script:
        CALL


rule misheard_trials:
    input:
        test=TOPIC / "trials/test.json",
    output:
        trials=TOPIC / "trials/misheard.json",
    log:
        LOGS / "misheard_trials.log",
    benchmark:
        TIMES / "misheard_trials.tsv"
    localrule: True
    resources:
        mem_mb=memory(2000),
        runtime=10,
    params:
        call=call("offtopic.training.noise:misheard_trials"),
        rate=ROBUSTNESS["word_error_rate"],
        seed=SEED,
    script:
        CALL


rule foreign_trials:
    input:
        files=FOREIGN_FILES,
    output:
        trials=TOPIC / "trials/foreign.json",
    log:
        LOGS / "foreign_trials.log",
    benchmark:
        TIMES / "foreign_trials.tsv"
    localrule: True
    resources:
        mem_mb=memory(2000),
        runtime=10,
    params:
        call=call("offtopic.training.corpus:foreign_trials"),
        folders=[str(DATA / name) for name in ROBUSTNESS["other_corpora"]],
    script:
        CALL


rule export_topic_encoder:
    input:
        model=lambda wildcards: {short_name(each): each for each in ENCODERS}[wildcards.encoder],
    output:
        folder=directory(PRETRAINED / "{encoder,[^/]+}.encoder"),
    log:
        PRETRAINED / "logs/{encoder}.encoder.log",
    resources:
        mem_mb=memory(3000),
        runtime=10,
    params:
        call=call("offtopic.training.export:export_encoder"),
    script:
        CALL


rule train_detector:
    input:
        training=TOPIC / "training.tsv",
        general=GENERAL_ANSWERS,
        encoders=[PRETRAINED / f"{short_name(each)}.encoder" for each in ENCODERS],
    output:
        detector=directory(TOPIC / "detector"),
    log:
        LOGS / "train_detector.log",
    benchmark:
        TIMES / "train_detector.tsv"
    threads: 4
    resources:
        mem_mb=memory(3000),
        runtime=30,
    params:
        call=call("offtopic.training.fitting:train_detector"),
        settings=OFFTOPIC["default"],
        seed=SEED,
    script:
        CALL


rule score_detector:
    input:
        detector=TOPIC / "detector",
        trials=TOPIC / "trials/{kind}.json",
    output:
        scores=TOPIC / "scores/default/{kind}.safetensors",
    log:
        LOGS / "score_detector/{kind}.log",
    benchmark:
        TIMES / "score_detector/{kind}.tsv"
    threads: 4
    resources:
        mem_mb=memory(3000),
        runtime=120,
    params:
        call=call("evaluation.offtopic.scoring:score_default"),
    script:
        CALL


rule detector_distances:
    input:
        detector=TOPIC / "detector",
        training=TOPIC / "training.tsv",
        test=TOPIC / "trials/test.json",
    output:
        distances=TOPIC / "distances/default.tsv",
    log:
        LOGS / "detector_distances.log",
    benchmark:
        TIMES / "detector_distances.tsv"
    localrule: True
    resources:
        mem_mb=memory(2000),
        runtime=10,
    params:
        call=call("evaluation.offtopic.scoring:default_distances"),
    script:
        CALL


rule offtopic_tables:
    input:
        trials=[TOPIC / f"trials/{name}.json" for name in DEFAULT_TRIALS],
        default_scores=[TOPIC / f"scores/default/{name}.safetensors" for name in DEFAULT_TRIALS],
        paper_scores=[TOPIC / "scores/paper.safetensors"] if TOPIC_SYSTEMS else [],
        distances=[
            TOPIC / "distances/default.tsv",
            *([TOPIC / "distances/paper.tsv"] if TOPIC_SYSTEMS else []),
        ],
    output:
        f05=TABLES / "offtopic_f05.tsv",
        curves=TABLES / "offtopic_curves.tsv",
        prompts=TABLES / "offtopic_prompts.tsv",
    log:
        LOGS / "offtopic_tables.log",
    benchmark:
        TIMES / "offtopic_tables.tsv"
    resources:
        mem_mb=memory(4000),
        runtime=10,
    params:
        call=call("evaluation.offtopic.tables:write_tables"),
        combinations=["hatm+msgm"] if {"hatm", "msgm"} <= set(TOPIC_SYSTEMS) else [],
    script:
        CALL

GRADING = WORK / "grading"
GRADING_TABLES = ["grammar_suggestions.tsv", "grader_ablation.tsv"]
PAPER = config["grading"]["paper"]
PAPER_EMBEDDINGS = PAPER["embeddings"]
# Without recordings the hypotheses are the files' own RecResult, however it was made.
OVERFITTED_SOURCES = [
    name for name, source in TRAINING_SOURCES.items() if not (SPEECH or source["trust_recognised"])
]
TRAINING_TABLES = {
    "responses": WORK / "corpus/train.tsv",
    "nbest": nbest_table("train"),
    "grammar": WORK / "corpus/grammar.tsv",
}
OTHER_TRAINING_TABLES = list(other_recognisers("train").values())


def system_scores(test_set):
    """The score tables of every system but `default`."""
    kinds = ["rules"]
    if PAPER_EMBEDDINGS:
        kinds.append("paper")
    if other_recognisers(test_set):
        kinds.insert(0, "recognisers")
    if config["grading"]["controls"]:
        kinds.append("controls")
    return [GRADING / f"{test_set}.{kind}.tsv" for kind in kinds]


def vector_file(wildcards):
    source = config["grading"]["vectors"][wildcards.embedding].get("source", "")
    return [source] if Path(source).is_file() else []


def development_tables(name):
    return [WORK / f"corpus/{name}.truth.tsv", nbest_table(name)] if name else []


rule score_rules:
    input:
        responses=WORK / "corpus/{test_set}.tsv",
        nbest=nbest_table("{test_set}"),
        grammar=WORK / "corpus/grammar.tsv",
    output:
        scores=GRADING / "{test_set}.rules.tsv",
    log:
        LOGS / "score_rules.{test_set}.log",
    benchmark:
        TIMES / "score_rules.{test_set}.tsv"
    localrule: True
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=10,
    params:
        call=call("grading.paper.rules:score_rules"),
    script:
        CALL


rule make_embedding:
    input:
        responses=WORK / "corpus/train.tsv",
        grammar=WORK / "corpus/grammar.tsv",
        source_file=vector_file,
    output:
        vectors=GRADING / "{embedding,[a-z0-9]+}.vectors.npz",
    log:
        LOGS / "make_embedding.{embedding}.log",
    benchmark:
        TIMES / "make_embedding.{embedding}.tsv"
    threads: 1
    resources:
        mem_mb=memory(6000),
        runtime=30,
    params:
        call=call("grading.paper.embeddings:make_embedding"),
        settings=lambda wildcards: config["grading"]["vectors"][wildcards.embedding],
        seed=SEED,
    script:
        CALL


rule train_paper_systems:
    input:
        vectors=GRADING / "{embedding}.vectors.npz",
        responses=WORK / "corpus/train.tsv",
        nbest=nbest_table("train"),
        grammar=WORK / "corpus/grammar.tsv",
        development=development_tables(PAPER["tune_on"]),
    output:
        networks=GRADING / "{embedding,[a-z0-9]+}.networks.pt",
    log:
        LOGS / "train_paper_systems.{embedding}.log",
    benchmark:
        TIMES / "train_paper_systems.{embedding}.tsv"
    threads: 1
    resources:
        mem_mb=memory(3000),
        runtime=30,
    params:
        call=call("grading.paper.systems:train_systems"),
        settings={key: value for key, value in PAPER.items() if key != "embeddings"},
        operating_point=config["grading"]["operating_point"],
        folds=config["grading"]["folds"],
        overfitted_sources=OVERFITTED_SOURCES,
        seed=SEED,
    script:
        CALL


rule score_paper_systems:
    input:
        vectors=[GRADING / f"{name}.vectors.npz" for name in PAPER_EMBEDDINGS],
        networks=[GRADING / f"{name}.networks.pt" for name in PAPER_EMBEDDINGS],
        responses=WORK / "corpus/{test_set}.tsv",
        nbest=nbest_table("{test_set}"),
        grammar=WORK / "corpus/grammar.tsv",
    output:
        scores=GRADING / "{test_set}.paper.tsv",
    log:
        LOGS / "score_paper_systems.{test_set}.log",
    benchmark:
        TIMES / "score_paper_systems.{test_set}.tsv"
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=20,
    params:
        call=call("grading.paper.systems:score_systems"),
        embeddings=PAPER_EMBEDDINGS,
    script:
        CALL


rule train_grader:
    input:
        **TRAINING_TABLES,
        others=OTHER_TRAINING_TABLES,
        judge=JUDGE,
    output:
        grader=directory(GRADING / "grader"),
    log:
        LOGS / "train_grader.log",
    benchmark:
        TIMES / "train_grader.tsv"
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=60,
    params:
        call=call("grading.training.fitting:train_grader"),
        sources=TRAINING_SOURCES,
        operating_point=config["grading"]["operating_point"],
        folds=config["grading"]["folds"],
        min_speakers=config["grading"]["min_speakers"],
        seed=SEED,
    script:
        CALL


rule score_recognisers:
    input:
        grader=GRADING / "grader",
        judge=JUDGE,
        test_responses=WORK / "corpus/{test_set}.tsv",
        test_nbest=nbest_table("{test_set}"),
        test_others=lambda wildcards: list(other_recognisers(wildcards.test_set).values()),
        grammar=WORK / "corpus/grammar.tsv",
    output:
        scores=GRADING / "{test_set}.recognisers.tsv",
    log:
        LOGS / "score_recognisers.{test_set}.log",
    benchmark:
        TIMES / "score_recognisers.{test_set}.tsv"
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=20,
    params:
        call=call("evaluation.variants:score_recognisers"),
        names=lambda wildcards: list(other_recognisers(wildcards.test_set)),
    script:
        CALL


rule score_controls:
    input:
        **TRAINING_TABLES,
        others=OTHER_TRAINING_TABLES,
        judge=JUDGE,
        test_responses=WORK / "corpus/{test_set}.tsv",
        test_nbest=nbest_table("{test_set}"),
    output:
        scores=GRADING / "{test_set}.controls.tsv",
    log:
        LOGS / "score_controls.{test_set}.log",
    benchmark:
        TIMES / "score_controls.{test_set}.tsv"
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=60,
    params:
        call=call("evaluation.variants:score_controls"),
        sources=TRAINING_SOURCES,
        operating_point=config["grading"]["operating_point"],
        folds=config["grading"]["folds"],
        min_speakers=config["grading"]["min_speakers"],
        seed=SEED,
        controls=config["grading"]["controls"],
    script:
        CALL


rule ablate_grader:
    input:
        **TRAINING_TABLES,
        others=OTHER_TRAINING_TABLES,
        judge=JUDGE,
    output:
        table=TABLES / "grader_ablation.tsv",
    log:
        LOGS / "ablate_grader.log",
    benchmark:
        TIMES / "ablate_grader.tsv"
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=60,
    params:
        call=call("evaluation.ablation:write_ablation"),
        sources=TRAINING_SOURCES,
        folds=config["grading"]["folds"],
        min_speakers=config["grading"]["min_speakers"],
        seed=SEED,
        corpus=CORPUS,
    script:
        CALL


rule suggest_responses:
    input:
        **TRAINING_TABLES,
    output:
        table=TABLES / "grammar_suggestions.tsv",
    log:
        LOGS / "suggest_responses.log",
    benchmark:
        TIMES / "suggest_responses.tsv"
    threads: 1
    resources:
        mem_mb=memory(1000),
        runtime=10,
    params:
        call=call("grading.training.suggestions:suggest_responses"),
        sources=TRAINING_SOURCES,
        corpus=CORPUS,
    script:
        CALL

GRADING = WORK / "grading"
GRADING_TABLES = []
PAPER = config["grading"]["paper"]
PAPER_EMBEDDINGS = PAPER["embeddings"]
# Without recordings the hypotheses are the files' own RecResult, however it was made.
OVERFITTED_SOURCES = [
    name for name, source in TRAINING_SOURCES.items() if not (SPEECH or source["trust_recognised"])
]


def system_scores(test_set):
    """The score tables of every system but `default`."""
    kinds = ["rules"]
    if PAPER_EMBEDDINGS:
        kinds.append("paper")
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
        responses=WORK / "corpus/train.tsv",
        nbest=nbest_table("train"),
        others=list(other_recognisers("train").values()),
        grammar=WORK / "corpus/grammar.tsv",
    output:
        grader=directory(GRADING / "grader"),
    log:
        LOGS / "train_grader.log",
    benchmark:
        TIMES / "train_grader.tsv"
    threads: 1
    resources:
        mem_mb=memory(4000),
        runtime=60,
    params:
        call=call("grading.training:train_grader"),
        sources=TRAINING_SOURCES,
        operating_point=config["grading"]["operating_point"],
        folds=config["grading"]["folds"],
        seed=SEED,
    script:
        CALL

from vivamark.grading.judge import BASE_MODEL, WEIGHTS

JUDGE = WORK / "grading/judge"
JUDGE_RECIPE = ROOT / "recipes/judge"


rule export_judge:
    input:
        pretrained=pretrained(BASE_MODEL),
        weights=config["grading"]["judge"]["weights"] or WEIGHTS,
    output:
        judge=directory(JUDGE),
    log:
        LOGS / "export_judge.log",
    benchmark:
        TIMES / "export_judge.tsv"
    threads: 1
    resources:
        mem_mb=memory(2500),
        runtime=15,
    params:
        call=call("grading.training.judge.export:export_judge"),
    script:
        CALL


rule train_judge:
    """Makes the weights that the package ships. No other rule needs it."""
    input:
        pretrained=pretrained(BASE_MODEL),
        exercises=sorted(JUDGE_RECIPE.glob("exercises/*.txt")),
        words=JUDGE_RECIPE / "words.yaml",
        learner_errors=DATA / "learner_errors.tsv",
    output:
        weights="work/_judge/weights.safetensors",
    log:
        "work/_judge/train_judge.log",
    benchmark:
        "work/_judge/train_judge.tsv"
    threads: 1
    resources:
        **GPU,
        mem_mb=memory(3000),
        runtime=120,
    params:
        call=call("grading.training.judge.fitting:train_judge"),
        settings=config["grading"]["judge"]["training"],
        seed=SEED,
    script:
        CALL


rule evaluate_unlisted:
    input:
        truth=WORK / "corpus/{test_set}.truth.tsv",
        responses=WORK / "corpus/train.tsv",
        grammar=WORK / "corpus/grammar.tsv",
        grader=WORK / "grading/grader",
        judge=JUDGE,
    output:
        table=TABLES / "{test_set}_unlisted.tsv",
    log:
        LOGS / "evaluate_unlisted/{test_set}.log",
    benchmark:
        TIMES / "evaluate_unlisted/{test_set}.tsv"
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=60,
    params:
        call=call("evaluation.unlisted:evaluate_unlisted"),
        sources=TRAINING_SOURCES,
        operating_point=config["grading"]["operating_point"],
        folds=config["grading"]["folds"],
        min_speakers=config["grading"]["min_speakers"],
        controls=config["grading"]["controls"],
        seed=SEED,
        corpus=CORPUS,
    script:
        CALL

EVALUATION = config["evaluation"]
SYSTEM_TABLES = [
    "dfull",
    "published",
    "paired",
    "groups",
    "referral",
    "curves",
    "calibration",
    "mistakes",
    "prompts",
    "left_out",
]
RECOGNISER_TABLES = ["wer", "wer_groups", "confusions"]
RUN_TABLES = ["run_config", "run_versions", "run_times", "run_left_out"]
REPORT_FILES = ["report.html", *(table + ".tsv" for table in RUN_TABLES)]


def evaluation_tables(test_set):
    """Names of the files under TABLES that measure one test set."""
    return [f"{test_set}_{table}.tsv" for table in SYSTEM_TABLES + RECOGNISER_TABLES]


def measured_recognitions(test_set):
    """N-best tables by system and condition; the one whose text is graded comes last."""
    if SPEECH:
        return recognitions(test_set)
    # Nothing says that a recogniser from elsewhere never saw these prompts' responses.
    tables = {**other_recognisers(test_set), "RecResult": nbest_table(test_set)}
    return {(system, "prompted"): table for system, table in tables.items()}


def published_figures(wildcards):
    return [figure for figure in EVALUATION["published"] if figure["set"] == wildcards.test_set]


if GRADED:

    rule evaluate_systems:
        input:
            truth=WORK / "corpus/{test_set}.truth.tsv",
            decisions=TABLES / "{test_set}_decisions.tsv",
            scores=lambda wildcards: system_scores(wildcards.test_set),
            grader=WORK / "grading/grader",
        output:
            **{table: TABLES / ("{test_set}_" + table + ".tsv") for table in SYSTEM_TABLES},
        log:
            LOGS / "evaluate_systems/{test_set}.log",
        benchmark:
            TIMES / "evaluate_systems/{test_set}.tsv"
        threads: 1
        resources:
            mem_mb=memory(4000),
            runtime=15,
        params:
            call=call("evaluation.systems:evaluate_systems"),
            corpus=CORPUS,
            resamples=EVALUATION["resamples"],
            seed=SEED,
            adult_age=EVALUATION["adult_age"],
            referral_shares=EVALUATION["referral_shares"],
            published_figures=published_figures,
        script:
            CALL

    rule evaluate_recognisers:
        input:
            truth=WORK / "corpus/{test_set}.truth.tsv",
            nbests=lambda wildcards: list(measured_recognitions(wildcards.test_set).values()),
        output:
            **{table: TABLES / ("{test_set}_" + table + ".tsv") for table in RECOGNISER_TABLES},
        log:
            LOGS / "evaluate_recognisers/{test_set}.log",
        benchmark:
            TIMES / "evaluate_recognisers/{test_set}.tsv"
        localrule: True
        threads: 1
        resources:
            mem_mb=memory(4000),
            runtime=15,
        params:
            call=call("evaluation.word_errors:evaluate_recognisers"),
            names=lambda wildcards: list(measured_recognitions(wildcards.test_set)),
            corpus=CORPUS,
            resamples=EVALUATION["resamples"],
            seed=SEED,
            adult_age=EVALUATION["adult_age"],
        script:
            CALL

from vivamark.workflow.fingerprint import PACKAGE

REPORTED_SETS = PRESENT_SETS if GRADED else []
CORPUS_TABLES = [*OFFTOPIC_TABLES, *(GRADING_TABLES if GRADED else [])]
RUN_SOURCES = [*MODEL_SOURCES, *([pretrained(TRANSLATION["model"])] if BACK_TRANSLATED else [])]
RUN_SOURCES += [PIPER / voice for voice in VOICES if SPEECH and voice != "espeak"]


rule write_report:
    input:
        set_tables=[TABLES / name for each in REPORTED_SETS for name in evaluation_tables(each)],
        corpus_tables=[TABLES / name for name in CORPUS_TABLES],
        responses=[WORK / f"corpus/{each}.tsv" for each in REPORTED_SETS],
        unused_in_training=[WORK / "asr/train.left_out.tsv"] if SPEECH else [],
        templates=sorted((PACKAGE / "report/page").iterdir()),
    output:
        **{table: TABLES / (table + ".tsv") for table in RUN_TABLES},
        page=TABLES / "report.html",
    log:
        LOGS / "write_report.log",
    benchmark:
        TIMES / "write_report.tsv"
    localrule: True
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=10,
    params:
        call=call("report.build:write_report"),
        corpus=CORPUS,
        test_sets=REPORTED_SETS,
        absent_sets=[each for each in TEST_SETS if GRADED and each not in PRESENT_SETS],
        embeddings=PAPER_EMBEDDINGS,
        pretrained=[str(each) for each in RUN_SOURCES],
        benchmarks=str(TIMES),
        settings=EVALUATION["report"],
        # The report lists every setting, so this one rule depends on them all.
        config=lambda wildcards: dict(config),
    script:
        CALL

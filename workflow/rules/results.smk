RESULTS = Path("results")
RECEIPTS = RESULTS / ".published" / CORPUS
CLAIM = RECEIPTS / ".claim"

MODEL_PARTS = {"detector": WORK / "offtopic/detector"}
if GRADED:
    MODEL_PARTS |= {
        "grammar": WORK / "corpus/grammar.tsv",
        "grader": WORK / "grading/grader",
        "judge": JUDGE,
    }
if SPEECH:
    MODEL_PARTS |= {"recogniser": WORK / "asr/recogniser"}
# A param, not an input: fetching a deleted download again would retrain all that was made from it.
MODEL_SOURCES = [
    *ENCODERS,
    *([pretrained(BASE_MODEL)] if GRADED else []),
    *([pretrained(ENCODER["model"])] if SPEECH and ENCODER else []),
]


def set_tables(test_set):
    """What the main job publishes for one test set."""
    own = [f"{test_set}_decisions.tsv", f"{test_set}_nbest.tsv"]
    return [*own, *evaluation_tables(test_set)]


def all_results():
    """The names of everything that the default target leaves in results/."""
    tables = [*OFFTOPIC_TABLES, *REPORT_FILES]
    if GRADED:
        tables += [*GRADING_TABLES, *(name for each in PRESENT_SETS for name in set_tables(each))]
        tables += [f"{each}_unlisted.tsv" for each in PRESENT_SETS]
    return [*dict.fromkeys(tables), "model"]


def published_first(name):
    """The claim on results/, and the files that come with the named one."""
    names = all_results() if name == "report.html" else []
    for test_set in TEST_SETS:
        if name == f"{test_set}_dfull.tsv":
            names = [*set_tables(test_set), "model"]
    paths = [CLAIM, *(RESULTS / other for other in names if other != name)]
    # Snakemake lets an input stay missing while the target exists, and the target may be another
    # corpus's. Forcing holds whatever the rerun triggers are, and without Snakemake's metadata.
    force(path for path in paths if not path.exists())
    return paths


rule main_job:
    """What `vivamark run` makes. If no set is present, asking for one names its missing files."""
    input:
        RESULTS / (f"{(PRESENT_SETS or TEST_SETS)[-1]}_dfull.tsv" if TEST_SETS else "model"),
        [] if GRADED else RESULTS / "offtopic_f05.tsv",
    localrule: True


rule assemble_model:
    input:
        **MODEL_PARTS,
    output:
        model=directory(WORK / "model"),
    log:
        LOGS / "assemble_model.log",
    benchmark:
        TIMES / "assemble_model.tsv"
    localrule: True
    resources:
        mem_mb=memory(500),
        runtime=10,
    params:
        call=call("model.folder:write_model"),
        corpus=CORPUS,
        pretrained=[str(each) for each in MODEL_SOURCES],
    script:
        CALL


rule decide:
    input:
        **({"problems": WORK / "asr/{test_set}.problems.tsv"} if SPEECH else {}),
        model=WORK / "model",
        responses=WORK / "corpus/{test_set}.tsv",
        nbest=nbest_table("{test_set}"),
    output:
        decisions=TABLES / "{test_set}_decisions.tsv",
        hypotheses=TABLES / "{test_set}_nbest.tsv",
    log:
        LOGS / "decide/{test_set}.log",
    benchmark:
        TIMES / "decide/{test_set}.tsv"
    threads: 2
    resources:
        mem_mb=memory(3000),
        runtime=30,
    params:
        call=call("workflow.deciding:decide"),
    script:
        CALL


rule claim_results:
    output:
        claim=CLAIM,
    log:
        LOGS / "claim_results.log",
    # First of all, so that a run that fails does not leave the last corpus's tables behind.
    priority: 100
    localrule: True
    resources:
        mem_mb=memory(500),
        runtime=10,
    params:
        call=call("workflow.publishing:claim_results"),
    script:
        CALL


rule publish_table:
    input:
        lambda wildcards: published_first(wildcards.name),
        source=TABLES / "{name}",
    output:
        receipt=RECEIPTS / "{name}",
        published=RESULTS / "{name}",
    log:
        LOGS / "publish/{name}.log",
    wildcard_constraints:
        name=r"[^/]+\.(tsv|html)",
    localrule: True
    resources:
        mem_mb=memory(500),
        runtime=10,
    shell:
        # Not a call into the package: starting Python for each of some forty tables takes long.
        "(touch {output.receipt:q} && rm -rf {output.receipt:q}.part"
        " && cp -R {input.source:q} {output.receipt:q}.part"
        " && mv {output.receipt:q}.part {output.published:q}) 2>&1 | tee {log:q} >&2"


use rule publish_table as publish_model with:
    input:
        lambda wildcards: published_first("model"),
        source=WORK / "model",
    output:
        receipt=RECEIPTS / "model",
        published=directory(RESULTS / "model"),
    log:
        LOGS / "publish/model.log",

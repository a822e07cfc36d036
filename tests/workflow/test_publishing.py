"""results.smk itself, above two corpora whose work is already done."""

import shutil
import subprocess
import sys

from vivamark.installation import WORKFLOW

SNAKEFILE = f"""
config.update(seed=1, gpu=False, corpus=dict(name=config["name"], test_sets=["exam"]))
include: "{WORKFLOW}/workflow/rules/internals.smk"
include: "{WORKFLOW}/workflow/rules/common.smk"
GRADED, SPEECH, PRESENT_SETS = True, False, TEST_SETS
JUDGE, BASE_MODEL, ENCODERS = WORK / "judge", "base/judge@main", []
OFFTOPIC_TABLES, GRADING_TABLES, REPORT_FILES = ["offtopic_f05.tsv"], [], ["report.html"]
nbest_table = lambda name: WORK / (name + ".nbest.tsv")
evaluation_tables = lambda name: [name + "_dfull.tsv", name + "_wer.tsv"]
include: "{WORKFLOW}/workflow/rules/results.smk"
"""
MAIN_JOB = ["exam_dfull.tsv", "exam_wer.tsv", "exam_decisions.tsv", "exam_nbest.tsv"]
EVERYTHING = [*MAIN_JOB, "exam_unlisted.tsv", "offtopic_f05.tsv", "report.html"]


def finish_work(folder, corpus):
    for name in ["model/manifest.json", *(f"results/{name}" for name in EVERYTHING)]:
        path = folder / "work" / corpus / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(corpus)


def snakemake(folder, corpus, *arguments):
    command = [sys.executable, "-m", "snakemake", *arguments, "-c1", "--config", f"name={corpus}"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stderr


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    named = ((file.relative_to(folder).as_posix(), file) for file in files)
    return {name: file.read_text() for name, file in named if "/." not in f"/{name}"}


def test_results_belong_to_one_corpus_and_nothing_is_lost(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    results = tmp_path / "results"
    finish_work(tmp_path, "second")  # older than anything that "first" publishes
    finish_work(tmp_path, "first")
    snakemake(tmp_path, "first", "results/report.html")
    assert contents(results) == dict.fromkeys([*EVERYTHING, "model/manifest.json"], "first")

    (results / "my_notes.tsv").write_text("mine")
    (results / "exam_decisions.tsv").write_text("corrected by a teacher")
    shutil.rmtree(tmp_path / ".snakemake")  # so only times could tell that the tables are stale
    snakemake(tmp_path, "second", "results/exam_dfull.tsv")
    expected = dict.fromkeys([*MAIN_JOB, "model/manifest.json"], "second")
    assert contents(results) == expected | {"my_notes.tsv": "mine"}
    kept = contents(tmp_path / "work/first")
    assert kept["withdrawn/exam_decisions.tsv"] == "corrected by a teacher"
    assert kept["withdrawn/model/manifest.json"] == kept["results/report.html"] == "first"
    assert "Nothing to be done" in snakemake(tmp_path, "second", "results/exam_dfull.tsv")

    snakemake(tmp_path, "first", "results/exam_wer.tsv")
    assert contents(results) == {"exam_wer.tsv": "first", "my_notes.tsv": "mine"}

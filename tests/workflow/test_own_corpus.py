"""A user's corpus through the corpus stage, with a recipe of their own."""

import os
import subprocess
import sys

import pytest
import yaml

from vivamark.corpus.prepared import load_responses

HEADER = "Id,Prompt,Wavfile,RecResult,Transcription,language,meaning\n"
ROW = "{0},Sag: Ja,{0}.wav,yes,yes,correct,correct\n"
RECIPE = {
    "data": "my data",
    "corpus": {
        "name": "mine",
        "source": "Ask the school.",
        "grammar": "grammar.csv",
        "audio": ".",
        "train": [{"table": "train.csv"}],
        "test_sets": {"spring": {"table": "spring.csv"}, "autumn": {"table": "autumn.csv"}},
    },
}
PREPARED = ["work/mine/corpus/train.tsv", "work/mine/corpus/spring.tsv"]


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "my data"
    folder.mkdir()
    (folder / "grammar.csv").write_text("Prompt,Response\nSag: Ja,yes\n")
    (folder / "train.csv").write_text(HEADER + ROW.format(1) + ROW.format(2))
    (folder / "spring.csv").write_text(HEADER + ROW.format(3))
    for name in ("1.wav", "3.wav"):
        (folder / name).touch()
    (tmp_path / "recipe.yaml").write_text(yaml.safe_dump(RECIPE))
    return folder


@pytest.fixture
def run(workflow, tmp_path, data):
    def run(*arguments, **options):
        printed = workflow.run(tmp_path, *arguments, recipe=tmp_path / "recipe.yaml", **options)
        assert "Traceback" not in printed
        return printed

    return run


def test_a_changed_recording_prepares_only_its_own_set_again(run, data):
    printed = run(*PREPARED, cores=999)
    assert "train.csv, row 3: the recording" in printed
    assert f"Provided cores: {len(os.sched_getaffinity(0))}" in printed

    (data / "3.wav").write_bytes(b"new")
    printed = run(*PREPARED, "--dry-run")
    assert "prepare_test_set" in printed
    assert "prepare_training" not in printed


def test_a_bad_test_set_stops_the_workflow_before_any_job(run, data, tmp_path):
    (data / "spring.csv").write_text(HEADER + ROW.format(3).replace("Ja", "Jo"))
    printed = run(PREPARED[0], succeeds=False)
    assert 'spring.csv, row 2: the prompt "Sag: Jo" is not in the grammar' in printed
    assert not (tmp_path / PREPARED[0]).exists()


def test_an_absent_set_names_its_files_and_their_source(run):
    printed = run("results/autumn_dfull.tsv", succeeds=False)
    assert "my data/autumn.csv\nAsk the school." in printed


def test_a_misspelt_setting_stops_the_workflow(run):
    assert "Did you mean seed?" in run("--config", "sead=2", succeeds=False)


def test_a_section_that_is_given_twice_stops_the_workflow(run, tmp_path):
    with (tmp_path / "recipe.yaml").open("a") as recipe:
        recipe.write("asr: {nbest: 3}\nasr: {shards: 3}\n")
    assert "`asr` is in lines" in run(succeeds=False)


def test_another_workflow_can_import_ours(workflow, data, tmp_path):
    (tmp_path / "Snakefile").write_text(
        f"module vivamark:\n"
        f"    snakefile: {str(workflow.root / 'Snakefile')!r}\n"
        f"    config: {RECIPE!r}\n"
        f"use rule * from vivamark as vivamark_*\n"
    )
    command = [sys.executable, "-m", "snakemake", "--cores", "1", PREPARED[1]]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert [row.id for row in load_responses(tmp_path / PREPARED[1])] == ["3"]
    subprocess.run([*command[:-1], "--dry-run", "vivamark_all"], cwd=tmp_path, check=True)


@pytest.mark.parametrize("name", ["Class #3", "2024_25"])
def test_a_data_folder_is_named_as_it_was_typed(run, data, name):
    folder = data.rename(data.with_name(name))
    run(PREPARED[1], "--config", f"data={name}", cores=1)
    (response,) = load_responses(folder.parent / PREPARED[1])
    assert response.recording == folder / "3.wav"

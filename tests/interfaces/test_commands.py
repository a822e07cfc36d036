"""The commands other than `grade` and `serve`."""

import shlex
from pathlib import Path

import pytest

from vivamark.commands.parser import parse_arguments
from vivamark.commands.recordings import find_recordings
from vivamark.commands.run import snakemake_arguments
from vivamark.installation import WORKFLOW

COMMANDS = ["grade", "offtopic", "transcribe", "check", "score", "run", "serve", "setup"]


@pytest.mark.parametrize("command", COMMANDS)
def test_each_example_in_the_help_parses(vivamark, command):
    status, text, _ = vivamark(command, "--help")
    examples = text.partition("examples:\n")[2].partition("\n\n")[0].splitlines()
    assert status == 0 and examples
    for example in examples:
        arguments = shlex.split(example.partition("vivamark ")[2], comments=True)
        assert parse_arguments(arguments).command == command


def test_check_lists_every_problem_by_kind_and_changes_nothing(vivamark, encode, tmp_path):
    (tmp_path / "grammar.csv").write_text("Prompt,Response\nGreet,hello\n")
    (tmp_path / "a.wav").write_bytes(encode([0.0] * 800))
    rows = ["1,Great,a.wav", "2,Greet,b.wav", "1,Greet,a.wav", "3,Greed,a.wav"]
    (tmp_path / "t.csv").write_text("\n".join(["Id,Prompt,Wavfile", *rows]))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    arguments = ["--grammar", tmp_path / "grammar.csv", "--audio", tmp_path, "--format", "jsonl"]

    outcome = vivamark("check", tmp_path / "t.csv", *arguments)
    assert [(row["Kind"], row["Row"]) for row in outcome.rows] == [
        ("repeated Id", 4),
        ("unknown prompt", 2),
        ("unknown prompt", 5),
        ("unusable recording", 3),
    ]
    assert outcome.status == 1 and "unknown prompt: 2" in outcome.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before

    (tmp_path / "t.csv").write_text("Id,Prompt,Wavfile\n1,Greet,a.wav\n")
    assert vivamark("check", tmp_path / "t.csv", *arguments) == (0, "", "No problems found.\n")


@pytest.mark.parametrize(
    ("recipe", "file"), [("read_aloud", "train.csv"), ("offtopic_text", "prompts.tsv")]
)
def test_check_names_the_files_that_a_recipe_lacks(vivamark, tmp_path, recipe, file):
    status, out, _ = vivamark("check", "--recipe", recipe, "--data", tmp_path)
    assert status == 1 and str(tmp_path / file) in out


def test_offtopic_hears_recordings(vivamark, assessor, tiny_model, spoken, tmp_path):
    (tmp_path / "t.csv").write_text(
        f"Id,Prompt,Wavfile\n1,Why?,gone.wav\n2,Why?,{spoken.path.name}"
    )
    arguments = ["--audio", spoken.path.parent, "--model", tiny_model, "--format", "jsonl"]
    outcome = vivamark("offtopic", tmp_path / "t.csv", *arguments)
    lost, heard = outcome.rows
    assert outcome.status == 1 and lost["OffTopic"] is None and "gone.wav" in lost["Reason"]
    assert heard["OffTopic"] == assessor.off_topic("Why?", assessor.transcribe(spoken.path)[0].text)


def test_no_two_recordings_share_an_id():
    for names in (["a.wav", "x/b.wav", "y/b.wav"], ["a.wav", "a.mp3", "a.wav.flac"]):
        assert list(find_recordings(map(Path, names)).values()) == list(map(Path, names))


def test_run_hands_recipe_data_and_the_rest_to_snakemake(tmp_path):
    typed = ["run", "all", "--recipe", "read_aloud", "--data", str(tmp_path), "--config", "seed=2"]
    line = " ".join(snakemake_arguments(parse_arguments([*typed, "--cores", "3", "--", "-k"])))
    assert line.startswith(f"all --snakefile {WORKFLOW}/Snakefile")
    assert line.endswith(
        f"--cores 3 --configfile {WORKFLOW}/recipes/read_aloud/config.yaml "
        f"--config data={tmp_path} seed=2 -k"
    )


def test_run_lists_the_recipes_after_a_misspelt_one(vivamark):
    status, _, err = vivamark("run", "--recipe", "readaloud")
    assert status == 2 and "read_aloud" in err

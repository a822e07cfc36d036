import shutil
import subprocess
import sys

import pytest

from vivamark.corpus.tables import read_table


@pytest.fixture
def table(tmp_path, spoken):
    path = tmp_path / "answers.csv"
    rows = [f'1,"{spoken.prompt}",{spoken.words},7b', f'2,"{spoken.prompt}",Purple Monday!,7c']
    path.write_text("\n".join(["Id,Prompt,RecResult,Class", *rows]), encoding="utf-8")
    return path


def test_the_command_gives_the_workflows_decisions(
    vivamark, tiny_run, tiny_model, corpus, tmp_path
):
    expected = (tiny_run / "results/st3_decisions.tsv").read_text("utf-8")
    arguments = ["grade", corpus / "st3.csv", "--model", tiny_model]
    assert vivamark(*arguments, "--nbest", tiny_run / "results/st3_nbest.tsv") == (0, expected, "")

    header, *rows = (corpus / "st3.csv").read_text("utf-8").splitlines()
    arguments[1] = tmp_path / "backwards.csv"
    arguments[1].write_text("\n".join([header, *rows[4::-1]]), "utf-8")
    heard = vivamark(*arguments, "--audio", corpus / "audio/st3").out.splitlines()
    assert heard[:0:-1] == expected.splitlines()[1:6]


def test_typed_answers_are_not_cleaned(grade, own_grammar, tmp_path):
    table = tmp_path / "typed.csv"
    table.write_text("Id,Prompt,RecResult\n1,Ask for two kites,I'd like two two kites please\n")
    heard, typed = (grade(table, "--grammar", own_grammar, *more) for more in ([], ["--typed"]))
    assert [one.rows[0]["Judgement"] for one in (heard, typed)] == ["accept", "reject"]


def test_a_submission_is_the_table_with_a_judgement_and_can_be_scored(
    grade, vivamark, table, tmp_path
):
    submission = tmp_path / "submission.csv"
    assert grade(table, "--format", "submission", "--output", submission) == (0, "", "")
    written = read_table(submission)
    assert written.columns == ["Id", "Prompt", "RecResult", "Class", "Judgement"]
    assert [row["Judgement"] for row in written] == ["accept", "reject"]
    assert written[1]["RecResult"] == "Purple Monday!"

    labels = tmp_path / "labels.csv"
    labels.write_text("Id,language,meaning\n2,incorrect,incorrect\n1,correct,correct\n")
    (row,) = vivamark("score", submission, labels, "--format", "jsonl").rows
    assert [row[name] for name in ("CA", "FR", "CR", "PFA", "GFA")] == [1, 0, 1, 0, 0]
    assert row["Dfull"] == "inf"

    labels.write_text("Id,language,meaning,Judgement\n1,incorrect,incorrect,accept\n")
    assert vivamark("score", labels, "--format", "jsonl").rows[0]["GFA"] == 1


def test_a_larger_share_refers_more(grade, tiny_run, corpus):
    def referred(share):
        hypotheses = tiny_run / "results/st3_nbest.tsv"
        rows = grade(corpus / "st3.csv", "--nbest", hypotheses, "--refer", share).rows
        return {row["Id"] for row in rows if row["Refer"] == "yes"}

    assert set() == referred("0") <= referred("20%") < referred("0.9")
    assert grade(corpus / "st3.csv", "--refer", "20").status == 2


def test_a_teacher_needs_only_recordings_and_two_columns(grade, spoken, tmp_path):
    grammar = tmp_path / "grammar.csv"
    grammar.write_text(f"Prompt,Response\nTask 1: well?,{spoken.words}\nTask 2,the owl is asleep\n")
    for name in ("task 1 well/Anna.wav", "Task 2/Ben.wav", "Task 9/Cem.wav"):
        (tmp_path / "class" / name).parent.mkdir(parents=True)
        shutil.copy(spoken.path, tmp_path / "class" / name)
    (tmp_path / "class/.DS_Store").touch()
    (tmp_path / "class/notes.txt").touch()

    rows = grade(tmp_path / "class", "--grammar", grammar).rows
    assert {row["Id"]: (row["Prompt"], row["Judgement"]) for row in rows} == {
        "Anna": ("Task 1: well?", "accept"),
        "Ben": ("Task 2", "reject"),
        "Cem": ("Task 9", "error"),
    }
    arguments = [tmp_path / "class/Task 9", "--grammar", grammar]
    assert "give --prompt" in grade(*arguments).err
    assert grade(*arguments, "--prompt", "Task 1: well?").rows[0]["Judgement"] == "accept"


def test_output_never_replaces_an_input_or_a_good_file_with_half_a_one(grade, table, tmp_path):
    before = table.read_bytes()
    status, _, err = grade(table, "--output", table)
    assert status == 2 and "would overwrite" in err and table.read_bytes() == before

    earlier = tmp_path / "marks.tsv"
    earlier.write_text("last week")
    assert grade(table, "--grammar", tmp_path / "absent.xml", "--output", earlier).status == 2
    assert earlier.read_text() == "last week"
    assert sorted(tmp_path.iterdir()) == [table, earlier]


def test_the_output_suffix_chooses_json_lines(vivamark, grade, tiny_model, table, tmp_path):
    vivamark("grade", table, "--model", tiny_model, "-o", tmp_path / "marks.jsonl")
    assert (tmp_path / "marks.jsonl").read_text("utf-8") == grade(table).out != ""


def test_a_table_with_no_words_says_how_to_use_its_recordings(grade, corpus):
    status, out, err = grade(corpus / "st3.csv")
    assert (status, out) == (2, "") and "RecResult" in err and "--audio" in err


@pytest.mark.parametrize("command", ["grade", "offtopic", "serve"])
def test_a_damaged_or_newer_model_is_refused_before_any_output(
    vivamark, tiny_model, table, tmp_path, command
):
    model = shutil.copytree(tiny_model, tmp_path / "copy", ignore=shutil.ignore_patterns("asr"))
    arguments = [command, "--port=0" if command == "serve" else table, "--model", model]
    file = model / "offtopic/detector.json"
    file.write_bytes(file.read_bytes()[::-1])
    status, out, err = vivamark(*arguments)
    assert (status, out) == (3, "") and f"{model} is damaged: offtopic/detector.json" in err

    (model / "manifest.json").write_text('{"format": 99}')
    status, out, err = vivamark(*arguments)
    assert (status, out) == (3, "") and f"{model} has format 99, which is newer" in err


def test_a_grammar_with_xml_entities_is_refused(grade, table, tmp_path):
    (tmp_path / "grammar.xml").write_text('<!DOCTYPE g [<!ENTITY a "aaaa">]><g>&a;</g>')
    status, out, err = grade(table, "--grammar", tmp_path / "grammar.xml")
    assert (status, out) == (2, "") and "grammar.xml" in err and "entities" in err


def test_an_id_cannot_command_the_terminal(grade, tmp_path):
    (tmp_path / "t.csv").write_text("Id,Prompt,RecResult\na\x1b[2Jb,no such prompt,hello\n")
    status, _, err = grade(tmp_path / "t.csv")
    assert status == 1 and r"a\x1b[2Jb" in err and "\x1b" not in err


def test_a_closed_pipe_ends_the_command_quietly(tiny_model, table):
    command = [sys.executable, "-m", "vivamark", "grade", table, "--model", tiny_model]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)

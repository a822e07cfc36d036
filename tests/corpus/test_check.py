import pytest

from vivamark.corpus.check import check_corpus, check_tables, require_sound
from vivamark.corpus.layout import Layout, Subset
from vivamark.errors import InputError

HEADER = "Id,Prompt,Wavfile,Transcription,language,meaning\n"
GOOD = "1,Sag: Ja,empty.wav,yes,correct,correct\n"


@pytest.fixture
def corpus(tmp_path):
    def corpus(train, test=GOOD, judged=GOOD):
        files = {"train.csv": train, "test.csv": test, "truth.csv": judged}
        for name, rows in files.items():
            (tmp_path / name).write_text(HEADER + rows)
        (tmp_path / "grammar.csv").write_text("Prompt,Response\nSag: Ja,yes\n")
        (tmp_path / "empty.wav").touch()
        (tmp_path / "damaged.wav").write_text("not audio")
        test_set = Subset(tmp_path / "test.csv", tmp_path, tmp_path / "truth.csv")
        train = Subset(tmp_path / "train.csv", tmp_path)
        return Layout(tmp_path / "grammar.csv", [train], {"test": test_set})

    return corpus


def places(problems):
    return {(each.kind, each.file.name, each.row, each.fatal) for each in problems}


def test_a_sound_corpus_has_no_problem(corpus):
    assert check_corpus(corpus(GOOD)) == []


def test_lists_every_problem_and_changes_nothing(corpus, tmp_path):
    layout = corpus(
        GOOD
        + GOOD
        + "2,Sag: Jo,empty.wav,yes,correct,correct\n"
        + "3,Sag: Ja,empty.wav,yes,maybe,correct\n"
        + "4,Sag: Ja,absent.wav,yes,correct,correct\n"
        + "5,Sag: Ja,damaged.wav,yes,correct,correct\n"
        + "6,Sag: Ja,empty.wav,yes, please,correct,correct\n"
        + "7,,empty.wav,yes,correct,correct\n",
        test=GOOD + "9,Sag: Ja,empty.wav\n",
    )
    before = {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()}
    assert places(check_corpus(layout)) == {
        ("repeated Id", "train.csv", 3, True),
        ("unknown prompt", "train.csv", 4, True),
        ("bad label", "train.csv", 5, True),
        ("unusable recording", "train.csv", 6, False),
        ("unusable recording", "train.csv", 7, False),
        ("malformed row", "train.csv", 8, True),
        ("unknown prompt", "train.csv", 9, True),
        ("bad label", "test.csv", 3, True),
    }
    assert before == {path: path.stat().st_mtime_ns for path in tmp_path.iterdir()}


def test_one_missing_recording_is_a_warning_and_all_missing_is_an_error(corpus):
    absent = "2,Sag: Ja,absent.wav,yes,correct,correct\n"
    [warning] = require_sound(corpus(GOOD + absent))
    assert "row 3" in warning
    with pytest.raises(InputError, match="none of its recordings"):
        require_sound(corpus(absent))


def test_an_unreadable_file_does_not_hide_the_next_ones_problems(corpus, tmp_path):
    layout = corpus(GOOD + GOOD)
    problems = check_tables([tmp_path / "absent.csv", layout.train[0].table], audio=tmp_path)
    assert places(problems) == {
        ("unreadable file", "absent.csv", None, True),
        ("repeated Id", "train.csv", 3, True),
    }

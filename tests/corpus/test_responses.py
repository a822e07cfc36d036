import pytest

from vivamark.corpus.records import Labels
from vivamark.corpus.responses import read_responses
from vivamark.errors import InputError


@pytest.fixture
def read(tmp_path):
    def read(content, audio=None):
        (tmp_path / "answers.csv").write_text(content, encoding="utf-8")
        return read_responses(tmp_path / "answers.csv", audio)

    return read


def test_ids_and_words_stay_text(read):
    rows = read("Id,Prompt,RecResult\n007,p,nan\n7,p,NULL\n1_10,p,None\n1_2,p,\n")
    pairs = [("007", "nan"), ("7", "null"), ("1_10", "none"), ("1_2", "")]
    assert [(row.id, row.recognised) for row in rows] == pairs


def test_a_repeated_id_names_both_rows(read):
    with pytest.raises(InputError, match='row 4: the Id "1" is also in row 2'):
        read("Id,Prompt\n1,p\n2,p\n1,p\n")


@pytest.mark.parametrize("header", ["language,meaning", "FullyAcceptable,MeaningAcceptable"])
def test_reads_labels_under_either_name(read, header):
    [row] = read(f"Id,Prompt,{header}\n1,p,Incorrect,CORRECT\n")
    assert row.labels == Labels(language=False, meaning=True)


def test_absent_columns_are_none(read):
    [row] = read("Id,Prompt,Wavfile\n1,p,a.wav\n")
    assert (row.recognised, row.transcription, row.labels, row.recording) == (None,) * 4


def test_one_base_name_in_two_folders_is_two_recordings(read, tmp_path):
    rows = read("Id,Prompt,Wavfile\n1,p,anna/1.wav\n2,p,ben\\1.wav\n", tmp_path)
    assert [row.recording for row in rows] == [tmp_path / "anna/1.wav", tmp_path / "ben/1.wav"]

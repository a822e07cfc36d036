from vivamark.corpus.nbest import read_nbest
from vivamark.corpus.prepare import (
    prepare_other_recogniser,
    prepare_test_set,
    prepare_training,
    prepare_truth,
)
from vivamark.corpus.prepared import load_responses
from vivamark.corpus.records import Hypothesis, Labels

HEADER = "Id,Prompt,Wavfile,RecResult,Transcription,language,meaning\n"
SPEAKER = r"^user-\d+"


def write(path, content):
    path.write_text(content, encoding="utf-8")
    return path


def test_training_files_that_share_an_id_stay_apart(tmp_path):
    tables = [
        write(tmp_path / "a.csv", HEADER + "1,p,1.wav,a cap,a map*z,correct,correct"),
        write(tmp_path / "b.csv", HEADER + "1,p,user-4_1.wav,,*silence,incorrect,incorrect"),
    ]
    prepare_training(tables, [None, None], SPEAKER, tmp_path / "train", tmp_path / "given")
    rows = load_responses(tmp_path / "train")
    assert [(row.id, row.source, row.speaker, row.transcription) for row in rows] == [
        ("a/1", "a", "a/1", "a map"),
        ("b/1", "b", "user-4", ""),
    ]
    assert read_nbest(tmp_path / "given") == {"a/1": [Hypothesis("a cap")], "b/1": [Hypothesis("")]}

    heard = write(tmp_path / "heard.txt", "1 HELLO\n2 UNUSED\n")
    prepare_other_recogniser(tables[1:], [heard], True, tmp_path / "other")
    assert read_nbest(tmp_path / "other") == {"b/1": [Hypothesis("hello")]}


def test_a_test_set_loses_its_labels_and_transcriptions(tmp_path):
    table = write(tmp_path / "a.csv", HEADER + "007,p,1.wav,a cap,a map,correct,correct")
    prepare_test_set(table, str(tmp_path), SPEAKER, tmp_path / "set", tmp_path / "given")
    [row] = load_responses(tmp_path / "set")
    assert (row.id, row.labels, row.transcription) == ("007", None, None)
    assert row.recording == tmp_path / "1.wav"


def test_truth_is_joined_by_id_in_the_sets_order(tmp_path):
    table = write(tmp_path / "a.csv", "Id,Prompt,RecResult\n7,p,a\n007,p,b\n")
    labels = write(tmp_path / "b.csv", "Id,language,meaning\n007,no,yes\n7,yes,yes\n")
    prepare_truth(table, labels, None, SPEAKER, tmp_path / "truth")
    assert [(row.id, row.labels) for row in load_responses(tmp_path / "truth")] == [
        ("7", Labels(True, True)),
        ("007", Labels(False, True)),
    ]

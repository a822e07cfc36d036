from pathlib import Path

import pytest
from rapidfuzz.distance import Levenshtein

from vivamark.asr.training.data.made import read_made
from vivamark.asr.training.data.ratings import misread_ids
from vivamark.asr.training.data.selection import list_recorded
from vivamark.asr.training.data.synthesis import speak_sentences
from vivamark.asr.training.data.utterances import read_utterances
from vivamark.corpus.audio import read_audio
from vivamark.errors import InputError

SENTENCES = """Split\tSaid\tCorrected
train\tHe go home.\tHe goes home.
train\tshe eated it\tshe ate it
test\ta secret sentence\ta secret sentence
"""


def speak(tmp_path, name, model=None, voice="espeak", voices=("espeak",)):
    (tmp_path / "sentences").write_text(SENTENCES)
    speak_sentences(tmp_path / "sentences", model, tmp_path / name, voice, voices, 10, 1, 1)
    return read_made(tmp_path / name)


def test_errors_are_spoken_as_written_and_test_rows_are_not(tmp_path):
    pairs = {(each.text, each.intended) for each in speak(tmp_path, "made")}
    assert pairs == {("he go home", "he goes home"), ("she eated it", "she ate it")}


def test_a_neural_voice_speaks_its_own_share_and_the_same_twice(tmp_path, piper_voice):
    voices = ("en_US-john-medium", "espeak")
    (one,), (again,) = (speak(tmp_path, n, piper_voice, voices[0], voices) for n in "ab")
    assert one.text != speak(tmp_path, "c", voices=voices)[0].text
    assert 0.4 < len(read_audio(Path(one.recording))) / 16000 < 3
    assert Path(one.recording).read_bytes() == Path(again.recording).read_bytes()


def test_spliced_speech_is_one_word_from_its_sentence_and_still_aligns(asr):
    spliced = read_made(asr / "made/spliced")
    changes = {
        len(each.text.split()) - len(each.intended.split()) for each in spliced if each.intended
    }
    assert changes == {-1, 0, 1}
    for each in spliced:
        assert Levenshtein.distance(each.text.split(), (each.intended or each.text).split()) <= 1


def test_no_copy_of_a_held_out_speaker_has_another_name(asr):
    listed = read_utterances(asr / "train/utterances.jsonl")
    real = {each.speaker for each in listed if each.origin == "response"}
    assert {each.speaker for each in listed if each.origin in ("copy", "spliced")} <= real


def test_ratings_mark_the_recordings_that_were_misread(asr, tmp_path):
    first, second, *_ = (u.id for u in read_utterances(asr / "recorded/utterances.jsonl"))
    rows = (first.partition("/")[2], "10 3,0 9"), (second.partition("/")[2], "3.2 10")
    (tmp_path / "ratings").write_text("id;wordaccuracy\n" + "\n".join(map(";".join, rows)))
    list_recorded(asr.parent / "corpus/train.tsv", tmp_path / "all", ratings=tmp_path / "ratings")
    assert [u.id for u in read_utterances(tmp_path / "all") if u.misread] == [first]


def test_a_rating_that_is_no_number_is_named(tmp_path):
    (tmp_path / "ratings").write_text("Id\tWordAccuracy\n1\t10 good\n")
    with pytest.raises(InputError, match=r"row 2: WordAccuracy is '10 good'"):
        misread_ids(tmp_path / "ratings", [])


def test_a_rating_of_an_id_that_two_files_have_must_name_its_file(tmp_path):
    ids, ratings = ["may/7", "june/7"], tmp_path / "ratings"
    ratings.write_text("Id\tWordAccuracy\njune/7\t2\n")
    assert misread_ids(ratings, ids) == {"june/7"}
    ratings.write_text("Id\tWordAccuracy\n7\t2\n")
    with pytest.raises(InputError, match=r"row 2: .* Write may/7 or june/7"):
        misread_ids(ratings, ids)

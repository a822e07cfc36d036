import pytest

from vivamark.corpus.records import Exercise
from vivamark.grading.postprocess import postprocess
from vivamark.offtopic.text import spoken_words

EXERCISE = Exercise("Say when", ("at five",))


@pytest.mark.parametrize("sound", ["um", "errm", "uhh", "mhm", "äh", "ähm", "aeh", "hah", "ohh"])
def test_the_grader_and_the_detector_overlook_the_same_hesitations(sound):
    assert postprocess(f"at {sound} five", EXERCISE) == "at five"
    assert spoken_words(f"at {sound} five") == ["at", "five"]


@pytest.mark.parametrize("text", ["at five oh five", "at five p m", "at the urn", "at five mum"])
def test_a_word_that_looks_like_one_still_counts(text):
    assert postprocess(text, EXERCISE) == text

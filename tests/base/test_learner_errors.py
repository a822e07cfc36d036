import random

import pytest
from rapidfuzz.distance import Levenshtein

from vivamark.base.learner_errors import draw_error, heard_edits, one_word_errors


@pytest.mark.parametrize(
    ("right", "error"),
    [
        ("a room for two nights", "a room for two night"),
        ("a room for two nights", "room for two nights"),
        ("a room for two nights", "a room to two nights"),
        ("a room for two nights", "a room for the two nights"),
        ("we brought it", "we bringed it"),
        ("my feet hurt", "my foots hurt"),
        ("he can drive", "he can't drive"),
        ("room fifteen", "room fifty"),
    ],
)
def test_a_learners_usual_slips_are_foreseen(right, error):
    assert tuple(error.split()) in set(one_word_errors(tuple(right.split())))


def test_any_other_slip_comes_from_open_decoding_one_at_a_time():
    sentence = ("a", "red", "car", "here")
    edits = heard_edits(sentence, [("a", "blue", "car", "over", "there")])
    found = {" ".join(edit.applied_to(sentence)) for edit in edits}
    assert {"a blue car here", "a red car over there"} <= found
    assert not any("blue" in each and "there" in each for each in found)


@pytest.mark.parametrize("sentence", [("yes",), ("she", "bought", "the", "shoes")])
def test_a_drawn_error_is_one_word_away_and_never_empty(sentence):
    chance = random.Random(0)
    drawn = [draw_error(sentence, chance) for _ in range(100)]
    assert all(error and Levenshtein.distance(error, sentence) == 1 for error in drawn)

import random

import pytest

from vivamark.asr.decoding.ranking import USUAL_WEIGHTS, Candidate, rank
from vivamark.asr.training.ranking_weights import learn_weights
from vivamark.base.learner_errors import heard_errors, one_word_errors


def candidate(text, acoustic=0.0, language=0.0, errors=None):
    times = [(n, n + 1) for n, _ in enumerate(text.split())]
    return Candidate(text, times, acoustic, language, errors=errors)


def test_a_words_confidence_is_the_posterior_of_the_sentences_that_have_it():
    found = rank([candidate("two night", 10), candidate("two nights")], USUAL_WEIGHTS, 5)
    assert [each.text for each in found] == ["two nights", "two night"]
    assert sum(each.posterior for each in found) == pytest.approx(1)
    assert found[0].confidences == pytest.approx((1, found[0].posterior), abs=1e-4)


def test_the_best_correct_response_stays_in_a_short_list_as_evidence():
    wrong = [candidate(f"wrong {n}", n, errors=1) for n in range(5)]
    found = rank([candidate("right", 1000, errors=0), *wrong], USUAL_WEIGHTS, 3)
    assert [each.text for each in found] == ["wrong 0", "wrong 1", "right"]


def test_learning_trusts_the_cost_that_tells_right_from_wrong():
    chance = random.Random(0)

    def example():
        right = candidate("right", chance.gauss(0, 5), chance.gauss(0, 5))
        return [right, candidate("wrong", chance.gauss(10, 5), chance.gauss(0, 5))], "right"

    weights = learn_weights([example() for _ in range(400)])
    assert weights["acoustic"] + weights["log_acoustic"] > 5
    assert weights["language"] < 0.15


@pytest.mark.parametrize(
    "error",
    [
        "a room for two night",
        "room for two nights",
        "a room to two nights",
        "a room for the two nights",
    ],
)
def test_a_learners_usual_slips_are_foreseen(error):
    assert tuple(error.split()) in set(one_word_errors(("a", "room", "for", "two", "nights")))


def test_any_other_slip_comes_from_open_decoding_one_at_a_time():
    found = set(heard_errors(("a", "red", "car", "here"), [("a", "blue", "car", "there")]))
    assert found == {("a", "blue", "car", "here"), ("a", "red", "car", "there")}

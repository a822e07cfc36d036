import random

import pytest

from vivamark.asr.decoding.evidence import CONDITIONS, USUAL_WEIGHTS, Candidate, conditions
from vivamark.asr.decoding.ranking import rank
from vivamark.asr.training.ranking_weights import RankingExample, learn_weights

WEIGHTS = {name: [weight] * len(CONDITIONS) for name, weight in USUAL_WEIGHTS.items()}


def candidate(text, acoustic=0.0, language=0.0, errors=None, neural=0.0):
    times = [(n, n + 1) for n, _ in enumerate(text.split())]
    return Candidate(text, times, acoustic, language, neural, ctc=neural, errors=errors)


def test_a_words_confidence_is_the_posterior_of_the_sentences_that_have_it():
    found = rank([candidate("two night", 10), candidate("two nights")], WEIGHTS, 5)
    assert [each.text for each in found] == ["two nights", "two night"]
    assert sum(each.posterior for each in found) == pytest.approx(1)
    assert found[0].confidences == pytest.approx((1, found[0].posterior), abs=1e-4)


def test_the_best_correct_response_stays_in_a_short_list_as_evidence():
    wrong = [candidate(f"wrong {n}", n, errors=1) for n in range(5)]
    found = rank([candidate("right", 1000, errors=0), *wrong], WEIGHTS, 3)
    assert [each.text for each in found] == ["wrong 0", "wrong 1", "right"]


def test_learning_trusts_the_cost_that_tells_right_from_wrong():
    chance = random.Random(0)

    def example():
        right = candidate("right", chance.gauss(0, 5), chance.gauss(0, 5))
        wrong = candidate("wrong", chance.gauss(10, 5), chance.gauss(0, 5))
        return RankingExample([right, wrong], "right")

    learnt = learn_weights([example() for _ in range(400)])
    shares = conditions(example().candidates)
    weights = {name: shares @ each for name, each in learnt.items()}
    assert weights["acoustic"] + weights["log_acoustic"] > 5
    assert weights["language"] < 0.15


def test_the_same_misfit_is_an_error_in_clear_speech_and_an_accent_in_unclear_speech():
    chance = random.Random(0)

    def heard(gap, blur):
        return [
            candidate("two nights", gap, errors=0, neural=blur),
            candidate("two night", errors=1, neural=blur),
        ]

    examples = [
        RankingExample(heard(chance.gauss(accent + error, 10), blur), said)
        for blur, accent in ((0, 0), (12, 60))
        for said, error in (("two nights", -30), ("two night", 30))
        for _ in range(100)
    ]
    weights = learn_weights(examples)
    assert rank(heard(30, 0), weights, 2)[0].text == "two night"
    assert rank(heard(30, 12), weights, 2)[0].text == "two nights"

"""Reading aloud, where the wrong prompts are the ungrammatical ones and only sound may decide."""

from random import Random

import pytest
from scipy.special import expit

from vivamark.corpus.records import Exercise, Hypothesis, Labels
from vivamark.grading import reasons
from vivamark.grading.grader import Grader
from vivamark.grading.training.examples import TrainingExample
from vivamark.grading.training.fitting import train
from vivamark.grading.training.prompt_only import score_prompts
from vivamark.grading.training.thresholds import OperatingPoint

NOUNS = ["dog", "cat", "boy", "girl", "man", "bird", "horse", "child"]


def scored(shown):
    return Exercise(f"Read: {shown}", (shown,), exact=True)


def ranked(shown, rival, lead, noise=0.0):
    """The shown sentence fits the sound better than its rival by `lead`."""
    posterior = float(expit(lead / 10 + noise))
    both = [Hypothesis(shown, -lead, 9.0, posterior), Hypothesis(rival, 0.0, 9.0, 1 - posterior)]
    return tuple(sorted(both, key=lambda one: -one.posterior))


@pytest.fixture(scope="module")
def examples():
    random, examples = Random(1), []
    for number in range(300):
        first, second = random.sample(NOUNS, 2)
        said, other = f"the {first} is with a {second}", f"the {first} are with a {second}"
        right = random.random() < 0.7
        shown, rival = (said, other) if right else (other, said)
        nbest = ranked(shown, rival, random.gauss(30 if right else -30, 15), random.gauss(0, 3))
        labels = Labels(right, True)
        examples.append(
            TrainingExample(scored(shown), f"s{number % 9}", labels, 1.0, said, nbest=nbest)
        )
    return examples


@pytest.fixture(scope="module")
def judge(examples, general_judge, tmp_path_factory):
    folder = tmp_path_factory.mktemp("acoustic") / "grader"
    train(examples, general_judge, folder, OperatingPoint(0.8, 0.8), folds=3, seed=1)
    grader = Grader(folder, general_judge)
    return lambda shown, nbest: grader.judge([scored(shown)], [nbest])[0]


def test_how_grammatical_the_prompt_looks_plays_no_part(judge):
    good, bad = "the fox is with a hen", "the fox are with a hen"
    for lead in (-30, 5, 30):
        scores = (
            judge(good, ranked(good, bad, lead)).score,
            judge(bad, ranked(bad, good, lead)).score,
        )
        assert scores[0] == pytest.approx(scores[1], abs=0.01)
    assert judge(bad, ranked(bad, good, 30)).accept
    assert judge(good, ranked(good, bad, -30)).reason == 'agreement: "is", not "are"'


def test_the_prompt_only_control_does_see_it(examples):
    shown = ["the woman is with a cat", "the woman are with a cat"]
    good, bad = score_prompts(examples, [scored(one) for one in shown])
    assert good > 0.5 > bad


@pytest.mark.parametrize(("lead", "noise"), [(30, -4), (-30, 4)])
def test_conflicting_evidence_is_called_unclear_and_the_likeliest_words_shown(judge, lead, noise):
    shown = "the fox is with a hen"
    nbest = ranked(shown, "the fox is with a pen", lead, noise)
    verdict = judge(shown, nbest)
    assert (verdict.accept, verdict.reason) == (False, reasons.UNCLEAR)
    assert verdict.hypothesis == nbest[0].text


def test_only_what_the_list_agrees_on_is_corrected(judge):
    shown = "the fox is with a hen"
    rivals = {"a fox are with a hen": 0.55, "the fox are with a hen": 0.449, shown: 0.001}
    nbest = [Hypothesis(text, 90.0 * (text == shown), 9.0, p) for text, p in rivals.items()]
    verdict = judge(shown, nbest)
    assert verdict.hypothesis == "a fox are with a hen"
    assert "are" in verdict.reason
    assert '"the' not in verdict.reason


@pytest.mark.parametrize("heard", ["the folks ease wither hem", "a box sees which and then"])
def test_a_heavy_accent_is_doubted_and_not_called_off_topic(judge, heard):
    shown = "the fox is with a hen"
    assert judge(shown, ranked(shown, heard, -90)).reason == reasons.UNCLEAR


def test_another_sentence_and_silence_are_rejected(judge):
    shown = "the fox is with a hen"
    assert judge(shown, ranked(shown, "a child sang all day", -400)).reason == reasons.OFF_TOPIC
    assert judge(shown, ranked(shown, "", -5)).reason == reasons.NO_SPEECH


def test_a_posterior_cannot_put_the_response_into_other_speech(judge):
    shown = "the fox is with a hen"
    assert judge(shown, ranked(shown, "the box is in a pen", -5, noise=5)).accept
    assert not judge(shown, ranked(shown, "go my purple car", -5, noise=5)).accept


def test_a_typed_transcript_is_taken_at_its_word(judge):
    shown = "the fox is with a hen"
    assert judge(shown, [Hypothesis(shown)]).accept
    assert not judge(shown, [Hypothesis("the fox is with hen")]).accept

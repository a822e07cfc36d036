import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vivamark.base.metrics.curves import expected_calibration_error
from vivamark.corpus.grammar import read_grammar
from vivamark.corpus.records import Exercise, Hypothesis
from vivamark.errors import InputError
from vivamark.grading import reasons
from vivamark.grading.evidence import fuse
from vivamark.grading.features import pronunciations
from vivamark.grading.features.knowledge import Knowledge
from vivamark.grading.grader import Grader
from vivamark.grading.training.examples import load_examples
from vivamark.grading.training.fitting import train, train_grader
from vivamark.grading.training.recognised import load_recognised
from vivamark.grading.training.thresholds import OperatingPoint


@pytest.fixture(scope="module")
def judge(corpus, grader):
    def judge(*texts, exercise=None):
        nbest = [Hypothesis(text) for text in texts]
        return grader.judge([exercise or corpus.asking_for("kite")], [nbest])[0]

    return judge


@pytest.fixture(scope="module")
def answers(corpus):
    examples = load_recognised(*corpus.test.values(), read_grammar(corpus.train["grammar"]))
    return [one.exercise for one in examples], [one.nbest for one in examples]


@pytest.fixture(scope="module")
def training_examples(corpus):
    return load_examples(**corpus.train, others=[], sources=corpus.settings["sources"])


def test_a_recognisers_usual_error_is_forgiven_and_a_learners_is_not(judge):
    assert judge("i want a bread kite").accept
    verdict = judge("i want a red kites")
    assert (verdict.accept, verdict.nearest) == (False, "i want a red kite")
    assert verdict.reason == 'agreement: "kite", not "kites"'


def test_labels_outweigh_the_grammar(corpus, judge):
    assert judge("may i have a red drum", exercise=corpus.asking_for("drum")).accept
    verdict = judge("give me a red kite")
    assert not verdict.accept
    assert verdict.nearest != "give me a red kite" and "give me" in verdict.reason


def test_a_changed_exercise_forgets_its_old_answers(corpus, judge):
    changed = replace(corpus.asking_for("kite"), responses=("where is the harbour",))
    assert not judge("i want a red kite", exercise=changed).accept
    assert judge("where is the harbour", exercise=changed).accept


def test_a_new_prompt_needs_only_its_responses(corpus, judge):
    new = corpus.asking_for("wheelbarrow")
    assert judge("um can i have a red wheelbarrow", exercise=new).accept
    assert judge("can i have red wheelbarrow", exercise=new).reason == 'article: "a" is missing'
    assert not judge("can i have a red kite", exercise=new).accept


@pytest.mark.parametrize(
    ("texts", "reason"),
    [
        ((), reasons.NO_SPEECH),
        (("",), reasons.NO_SPEECH),
        (("um uh", ""), reasons.NO_SPEECH),
        (("i want a red kite " * 5000,), reasons.TOO_LONG),
        (("i want a red " + "k" * 100_000,), reasons.TOO_LONG),
    ],
)
def test_hopeless_responses_are_rejected_with_a_reason(corpus, judge, texts, reason):
    verdict = judge(*texts)
    assert (verdict.accept, verdict.score, verdict.reason) == (False, 0, reason)
    assert verdict.nearest in corpus.asking_for("kite").responses


@pytest.mark.parametrize("text", ["nan", "null none 気球"])
def test_unknown_words_are_words_and_are_rejected(corpus, judge, text):
    exact = replace(corpus.asking_for("kite"), exact=True)
    assert judge(text, exercise=exact).reason == reasons.UNKNOWN_WORDS
    assert not judge(text).accept and judge(text).reason != reasons.NO_SPEECH


texts = st.lists(st.sampled_from(["i", "a", "red", "kite", "um", "ß", "o'er"]), max_size=6)


@settings(max_examples=60)
@given(st.lists(texts.map(" ".join), max_size=4), texts.filter(bool).map(" ".join))
def test_any_list_gets_a_probability_and_a_rejection_a_reason(grader, judge, heard, response):
    verdict = judge(*heard, exercise=Exercise("New", (response,)))
    assert 0 <= verdict.score <= 1 and verdict.accept == (verdict.score >= grader.threshold)
    assert verdict.nearest == response and bool(verdict.reason) != verdict.accept


def test_a_second_recogniser_settles_a_doubt(judge):
    right, wrong = "i want a red kite", "i want a red kites"
    assert judge(right, right).score > judge(right).score > judge(right, wrong, wrong).score
    verdict = judge(right, wrong, wrong)
    assert (verdict.accept, verdict.hypothesis) == (False, right)


def test_a_ranked_list_goes_by_its_first_entries_and_a_fused_one_by_all(corpus, grader, judge):
    right, wrong = (
        "i want a red kite",
        ["i want red kite", "want a red kites", "i want a blue kite"],
    )
    assert judge(right, *wrong).accept and not judge(*wrong, right).accept
    assert not grader.judge([corpus.asking_for("kite")], [fuse([right, *wrong])])[0].accept


def test_scores_are_calibrated_on_other_responses(corpus, grader, answers):
    scores = np.array([verdict.score for verdict in grader.judge(*answers)])
    assert expected_calibration_error(scores, np.array(corpus.correct)) < 0.05


def test_a_verdict_is_the_same_alone_and_in_any_order(
    grader_folder, general_judge, grader, answers
):
    together = grader.judge(*answers)
    fresh = Grader(grader_folder, general_judge)
    alone = [fresh.judge([e], [nbest])[0] for e, nbest in reversed([*zip(*answers, strict=True)])]
    assert alone[::-1] == together


def test_another_dictionary_changes_no_verdict_on_known_words(
    grader_folder, general_judge, grader, answers, monkeypatch
):
    expected = grader.judge(*answers)
    monkeypatch.setattr(pronunciations, "pronunciations", lambda word: ((2, 3),))
    assert Grader(grader_folder, general_judge).judge(*answers) == expected


def test_features_are_found_by_name(grader_folder, general_judge, grader, answers, monkeypatch):
    expected, features = grader.judge(*answers), Knowledge.features
    monkeypatch.setattr(
        Knowledge, "features", lambda *given: {"new": 1} | dict(reversed(features(*given).items()))
    )
    assert Grader(grader_folder, general_judge).judge(*answers) == expected


def test_the_least_sure_share_is_referred(grader, answers):
    scores = np.array([verdict.score for verdict in grader.judge(*answers)])
    none, few, more, everyone = (np.array(grader.refer(scores, s)) for s in (0, 0.2, 0.5, 1))
    assert not none.any() and everyone.all() and more[few].all()
    assert few.mean() == pytest.approx(0.2, abs=0.15)
    assert not more[scores == 0].any()


def test_training_again_gives_the_same_files(corpus, grader_folder, tmp_path):
    train_grader(**corpus.train, others=corpus.others, grader=tmp_path / "again", **corpus.settings)
    for file in grader_folder.iterdir():
        assert (tmp_path / "again" / file.name).read_bytes() == file.read_bytes()


def test_a_handful_of_one_speakers_responses_still_gives_the_rule(
    corpus, training_examples, general_judge, tmp_path
):
    few = [replace(one, speaker="one") for one in training_examples[:14]]
    train(few, general_judge, tmp_path / "grader", OperatingPoint(0.8, 0.7), folds=5, seed=1)
    lists = [[Hypothesis("i want a red kite")], [Hypothesis("i want red kite")]]
    verdicts = Grader(tmp_path / "grader", general_judge).judge(
        [corpus.asking_for("kite")] * 2, lists
    )
    assert [verdict.accept for verdict in verdicts] == [True, False]


def test_labels_of_one_kind_are_refused(training_examples, general_judge, tmp_path):
    correct = [one for one in training_examples if one.labels.correct]
    with pytest.raises(InputError, match="both correct and incorrect"):
        train(
            correct, general_judge, tmp_path / "grader", OperatingPoint(0.8, 0.7), folds=3, seed=1
        )


def test_grading_imports_no_training_library(grader_folder, judge_folder):
    script = """
import sys, pathlib
from vivamark.corpus.records import Exercise, Hypothesis
from vivamark.grading.grader import Grader
from vivamark.grading.judge.judge import Judge
grader = Grader(pathlib.Path(sys.argv[1]), Judge(pathlib.Path(sys.argv[2])))
grader.judge([Exercise("", ("a kite",))], [[Hypothesis("a kites")]])
sys.exit(str({"lightgbm", "sklearn", "torch", "numba", "gensim", "_kalpy"} & set(sys.modules)))
"""
    done = subprocess.run(
        [sys.executable, "-c", script, grader_folder, judge_folder], capture_output=True
    )
    assert done.stderr.strip() == b"set()"

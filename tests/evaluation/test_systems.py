from types import SimpleNamespace

import numpy as np
import pytest

from vivamark.corpus.records import Labels, Response
from vivamark.evaluation.bootstrap import Bootstrap
from vivamark.evaluation.mistakes import left_out_rows, mistake_rows, prompt_rows
from vivamark.evaluation.scoring import measure
from vivamark.evaluation.submissions import read_scores
from vivamark.evaluation.systems import curve_rows, group_rows, paired_rows, referral_row
from vivamark.evaluation.truth import Judgements, Truth
from vivamark.grading.scores import SystemScores, write_scores


def labelled(correct, speakers=20):
    return Truth(
        [
            Response(
                str(row),
                f"Sag: {row % 2}",
                speaker=f"s{row % speakers}" if speakers else "",
                labels=Labels(bool(good), True),
                age="8" if row % 4 == 0 else "40",
            )
            for row, good in enumerate(correct)
        ]
    )


def judging(name, scores):
    scores = np.array(scores)
    return Judgements(name, scores >= 0.5, scores, ~np.isnan(scores), 0.5)


@pytest.fixture
def noisy():
    """A test set, and a system that is wrong on about a fifth of it."""
    random = np.random.default_rng(0)
    correct = random.random(1000) < 0.7
    return labelled(correct), judging("rule", correct + random.normal(0, 0.6, 1000))


def test_pairing_finds_a_gain_that_overlapping_intervals_hide(noisy):
    truth, rule = noisy
    scores = rule.scores.copy()
    scores[np.flatnonzero(truth.correct & ~rule.accepted)[:20]] = 1
    better, same = judging("better", scores), judging("same", rule.scores)
    ours, theirs = (measure(one, truth, Bootstrap()) for one in (better, rule))
    assert ours["Dfull_low"] < theirs["Dfull"]

    gain, tie = paired_rows([better, rule, same], truth, Bootstrap())
    assert gain["difference"] == pytest.approx(ours["Dfull"] - theirs["Dfull"])
    assert 0 < gain["difference_low"] < gain["difference"] < gain["difference_high"]
    assert gain["p"] < 0.01
    assert (tie["difference_low"], tie["difference_high"], tie["p"]) == (0, 0, 1)


@pytest.mark.filterwarnings("error")
def test_two_faultless_systems_have_no_defined_difference():
    truth = labelled([1, 0] * 30, speakers=5)
    systems = [judging(name, truth.correct * 1.0) for name in ("default", "rule")]
    (row,) = paired_rows(systems, truth, Bootstrap())
    assert np.isnan([row["difference"], row["p"]]).all()
    assert measure(systems[0], truth, Bootstrap())["Dfull"] == np.inf


def test_groups_share_out_the_counts(noisy):
    truth, rule = noisy
    adults, children = group_rows([rule], truth, Bootstrap(), adult_age=18)
    assert (children["group"], children["speakers"], children["responses"]) == ("children", 5, 250)
    assert children["CA"] == np.sum((truth.correct & rule.accepted)[::4])
    assert adults["FR"] + children["FR"] == truth.outcomes(rule.accepted).FR
    assert adults["resampled"] == "speakers"


@pytest.mark.parametrize(
    ("margin", "referred", "counts"), [(0.15, 2, (1, 1, 1, 0)), (1, 4, (0, 1, 0, 0))]
)
def test_referred_responses_leave_the_counts(margin, referred, counts):
    system = judging("default", [0.9, 0.45, 0.6, 0.1, np.nan])
    grader = SimpleNamespace(refer=lambda scores, _: [abs(one - 0.5) < margin for one in scores])
    row = referral_row(system, grader, 0.2, labelled([1, 1, 0, 0, 1]), Bootstrap())
    assert (row["referred"], row["share_referred"]) == (referred, referred / 5)
    assert (row["CA"], row["FR"], row["CR"], row["PFA"]) == counts


def test_curve_points_have_the_rates_of_their_threshold():
    rows = curve_rows([judging("default", [0.9, 0.4, 0.6, 0.1])], labelled([1, 1, 0, 0]))
    names = ("threshold", "correct_accepted", "incorrect_accepted", "precision")
    assert [tuple(row[name] for name in names) for row in rows] == [
        (0.1, 1, 1, 0.5),
        (0.4, 1, 0.5, 2 / 3),
        (0.6, 0.5, 0.5, 0.5),
        (0.9, 0.5, 0, 1),
    ]


def test_a_response_without_a_score_is_rejected_and_listed(tmp_path):
    truth = labelled([1, 1, 1])
    write_scores(
        tmp_path / "scores.tsv",
        [SystemScores("rule", ["2", "0"], [0.3, 0.2], 0.3), SystemScores("other", ["0"], [1])],
    )
    rule, other = read_scores(tmp_path / "scores.tsv", truth)
    assert rule.accepted.tolist() == [False, False, True]
    decisions = {
        "1": {"Id": "1", "Judgement": "error", "Reason": "damaged"},
        "2": {"Id": "2", "Judgement": "reject", "Reason": "no speech"},
    }
    rows = left_out_rows([rule, other], truth, decisions)
    assert [(row["Id"], row["systems"], row["cause"]) for row in rows] == [
        ("1", "all", "damaged"),
        ("2", "other", "no hypothesis"),
    ]


def test_the_surest_mistakes_and_the_hardest_prompts_come_first():
    truth, system = labelled([1, 1, 0, 0]), judging("default", [0.9, 0.4, 0.2, 0.95])
    rows = mistake_rows(system, truth, {id: {"Id": id} for id in "0123"})
    assert [(row["Id"], row["outcome"]) for row in rows] == [("3", "PFA"), ("1", "FR")]
    assert [(row["Prompt"], row["mistakes"], row["CR"]) for row in prompt_rows(system, truth)] == [
        ("Sag: 1", 2, 0),
        ("Sag: 0", 0, 1),
    ]

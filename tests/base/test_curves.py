import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from vivamark.base.metrics.curves import SWEEP_POINTS, auc, expected_calibration_error, sweep


def test_auc_counts_pairs_with_ties_as_halves_and_no_score_last():
    random = np.random.default_rng(0)
    scores, correct = random.integers(0, 8, 80) / 8, random.random(80) < 0.6
    gaps = scores[correct][:, None] - scores[~correct]
    expected = np.mean((gaps > 0) + (gaps == 0) / 2)
    assert auc(scores, correct) == pytest.approx(expected)
    assert auc(np.where(scores == 0, np.nan, scores), correct) == pytest.approx(expected)


@given(st.lists(st.tuples(st.floats(0, 1, width=16), st.booleans())))
def test_auc_agrees_with_scikit_learn(pairs):
    scores, correct = map(np.array, zip(*pairs, (0.5, True), (0.5, False), strict=True))
    assert auc(scores, correct) == pytest.approx(roc_auc_score(correct, scores))
    assert 0 <= expected_calibration_error(scores, correct) <= 1


def test_auc_is_undefined_with_one_class_or_no_scores():
    assert np.isnan(auc(np.array([0.1, 0.9]), np.array([True, True])))
    assert np.isnan(auc(np.full(2, np.nan), np.array([True, False])))


def test_calibration_error_weights_bins_by_size_and_includes_both_ends():
    scores, correct = np.array([0, 0.9, 1, 0.95]), np.array([False, True, False, True])
    assert expected_calibration_error(scores, correct) == pytest.approx(0.75 * (0.95 - 2 / 3))


def test_scores_that_are_not_probabilities_have_no_calibration_error():
    assert np.isnan(expected_calibration_error(np.array([-3, 0.5]), np.array([False, True])))


def test_a_sweep_is_bounded_and_each_point_is_what_its_threshold_gives():
    random = np.random.default_rng(1)
    scores, correct = random.beta(0.3, 0.3, 5000), random.random(5000) < 0.7
    thresholds, counts = sweep(scores, correct, correct)
    assert SWEEP_POINTS < len(thresholds) <= 2 * SWEEP_POINTS
    assert (counts.FR[0], counts.CR[0]) == (0, 0)
    assert counts.CA.tolist() == [np.sum(scores[correct] >= one) for one in thresholds]

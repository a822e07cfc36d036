"""What scores say apart from any one threshold: ranking, calibration and trade-offs."""

from typing import NamedTuple

import numpy as np

from vivamark.base.metrics.outcomes import Outcomes, count_outcomes

CALIBRATION_BINS = 10
SWEEP_POINTS = 101


class CalibrationBin(NamedTuple):
    low: float
    high: float
    responses: int
    mean_score: float
    share_correct: float


def auc(scores: np.ndarray, correct: np.ndarray) -> float:
    """Chance that a correct response outscores an incorrect one. No score (nan) ranks last."""
    unscored = np.isnan(scores)
    if correct.all() or not correct.any() or unscored.all():
        return np.nan
    ranked = np.where(unscored, -np.inf, scores)
    rivals = np.sort(ranked[~correct])
    beaten = [np.searchsorted(rivals, ranked[correct], side) for side in ("left", "right")]
    return float(np.mean(beaten) / len(rivals))


def calibration(scores: np.ndarray, correct: np.ndarray) -> list[CalibrationBin]:
    """The occupied ones of ten bins of equal width; none if the scores are not probabilities."""
    if np.any((scores < 0) | (scores > 1)):
        return []
    numbers = np.minimum(np.floor(scores * CALIBRATION_BINS), CALIBRATION_BINS - 1)
    return [
        CalibrationBin(
            low=number / CALIBRATION_BINS,
            high=(number + 1) / CALIBRATION_BINS,
            responses=int(inside.sum()),
            mean_score=float(scores[inside].mean()),
            share_correct=float(correct[inside].mean()),
        )
        for number in range(CALIBRATION_BINS)
        if (inside := numbers == number).any()
    ]


def expected_calibration_error(scores: np.ndarray, correct: np.ndarray) -> float:
    """Mean, over responses, of |mean score - share correct| in the response's bin."""
    bins = calibration(scores, correct)
    if not bins:
        return np.nan
    gaps = [abs(one.mean_score - one.share_correct) for one in bins]
    return float(np.average(gaps, weights=[one.responses for one in bins]))


def sweep(
    scores: np.ndarray, correct: np.ndarray, meaningful: np.ndarray
) -> tuple[np.ndarray, Outcomes]:
    """Rising thresholds, each one a score that occurs, and the outcomes at each.

    Quantiles give an ROC curve its shape, and even steps cover the sparse middle scores.
    """
    known = np.sort(scores[~np.isnan(scores)])
    if len(known):
        quantiles = np.linspace(0, len(known) - 1, SWEEP_POINTS).astype(int)
        steps = np.searchsorted(known, np.linspace(known[0], known[-1], SWEEP_POINTS))
        known = np.unique(known[np.concatenate([quantiles, steps])])
    return known, count_outcomes(scores >= known[:, None], correct, meaningful)

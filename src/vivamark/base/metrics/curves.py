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
    if not _are_probabilities(scores):
        return []
    numbers = _bin_numbers(scores)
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


def expected_calibration_error(
    scores: np.ndarray, correct: np.ndarray, weights: np.ndarray | None = None
) -> float:
    """Mean, over responses, of |mean score - share correct| in the response's bin."""
    if not _are_probabilities(scores):
        return np.nan
    weights = np.ones(len(scores)) if weights is None else weights
    gaps = np.bincount(_bin_numbers(scores), weights * (scores - correct))
    return float(np.abs(gaps).sum() / weights.sum())


def _are_probabilities(scores: np.ndarray) -> bool:
    return len(scores) > 0 and bool(np.all((scores >= 0) & (scores <= 1)))


def _bin_numbers(scores: np.ndarray) -> np.ndarray:
    return np.minimum(scores * CALIBRATION_BINS, CALIBRATION_BINS - 1).astype(int)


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

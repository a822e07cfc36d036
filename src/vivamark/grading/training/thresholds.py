"""Chooses the score from which responses are accepted."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from vivamark.base.metrics.outcomes import (
    Outcomes,
    correct_accepted,
    dfull,
    incorrect_rejected,
    outcome_masks,
)

CANDIDATES = np.round(np.arange(0.1, 0.951, 0.01), 2)
# In log odds. Counting a response near the threshold partly on each side smooths Dfull's jumps.
BLUR = 0.15


@dataclass(frozen=True)
class OperatingPoint:
    """The least shares of correct responses to accept, and of incorrect ones to reject."""

    min_accepted: float
    min_rejected: float


def choose_threshold(
    scores: np.ndarray, correct: np.ndarray, meaningful: np.ndarray, point: OperatingPoint
) -> tuple[float, float]:
    """The threshold with the best smoothed Dfull at the operating point, and that Dfull.

    Dfull alone would reward an extreme threshold. If none meets the operating point, the one
    that misses it least is taken. One below 0.5 accepts responses that are probably wrong, and is
    a last resort. Of thresholds that the data cannot tell apart, the one nearest to 0.5 wins.
    """
    accept = expit((logit(scores.clip(1e-6, 1 - 1e-6)) - logit(CANDIDATES)[:, None]) / BLUR)
    if_accepted = outcome_masks(np.ones(len(scores)), correct, meaningful)
    if_rejected = outcome_masks(np.zeros(len(scores)), correct, meaningful)
    counts = Outcomes(
        *(
            accept @ yes + (1 - accept) @ no + 0.5
            for yes, no in zip(if_accepted, if_rejected, strict=True)
        )
    )
    slack = np.minimum(
        _surely(correct_accepted(counts), correct.sum()) - point.min_accepted,
        _surely(incorrect_rejected(counts), (~correct).sum()) - point.min_rejected,
    )
    allowed = slack >= min(0, slack.max() - 0.002)
    if allowed[CANDIDATES >= 0.5].any():
        allowed &= CANDIDATES >= 0.5
    merit = np.where(allowed, dfull(counts), 0)
    best = merit.argmax()
    error = 0.5 * np.sqrt(1 / counts.FR[best] + 1 / counts.FA[best])  # of log Dfull
    as_good = merit >= merit[best] * np.exp(-error / 4)
    chosen = np.where(as_good, abs(CANDIDATES - 0.5), np.inf).argmin()
    return float(CANDIDATES[chosen]), float(merit[chosen])


def _surely(share: np.ndarray, count: int) -> np.ndarray:
    """A share less two standard errors, so that it still holds on other speakers."""
    return share - 2 * np.sqrt(share * (1 - share) / max(count, 1))

"""The Spoken CALL Shared Task's outcome counts and its metrics D, Da and Dfull.

A ratio x/0 is infinite and 0/0 is undefined (nan). Counts may be arrays, as they are in a
bootstrap or a sweep of thresholds; the metrics then work element by element.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

GROSS_WEIGHT = 3

Number = Any
"""One number, or an array of them."""


class Outcomes(NamedTuple):
    """Correct accepts, false rejects, correct rejects, plain and gross false accepts."""

    CA: Number
    FR: Number
    CR: Number
    PFA: Number
    GFA: Number

    @property
    def FA(self) -> Number:
        """False accepts, of which one that is wrong in meaning counts three times."""
        return self.PFA + GROSS_WEIGHT * self.GFA


def outcome_masks(accepted: ArrayLike, correct: ArrayLike, meaningful: ArrayLike) -> Outcomes:
    """For each outcome, which responses have it."""
    accept, good, meant = (np.asarray(a, dtype=bool) for a in (accepted, correct, meaningful))
    return Outcomes(
        CA=accept & good,
        FR=~accept & good,
        CR=~accept & ~good,
        PFA=accept & ~good & meant,
        GFA=accept & ~good & ~meant,
    )


def count_outcomes(accepted: ArrayLike, correct: ArrayLike, meaningful: ArrayLike) -> Outcomes:
    """Counts over the last axis: integers, or arrays if `accepted` has a row for each threshold."""
    counts = (mask.sum(axis=-1) for mask in outcome_masks(accepted, correct, meaningful))
    return Outcomes(*(count if count.ndim else int(count) for count in counts))


def ratio(numerator: Number, denominator: Number) -> Number:
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.true_divide(numerator, denominator, dtype=float)


def d(counts: Outcomes) -> Number:
    """Rejection rate on incorrect responses over that on correct ones."""
    return ratio(counts.CR * (counts.FR + counts.CA), counts.FR * (counts.CR + counts.FA))


def da(counts: Outcomes) -> Number:
    """Acceptance rate on correct responses over that on incorrect ones."""
    return ratio(counts.CA * (counts.CR + counts.FA), counts.FA * (counts.FR + counts.CA))


def dfull(counts: Outcomes) -> Number:
    """Geometric mean of D and Da, which reduces to sqrt(CA * CR / (FR * FA))."""
    return np.sqrt(ratio(counts.CA * counts.CR, counts.FR * counts.FA))


def correct_accepted(counts: Outcomes) -> Number:
    """Share of the correct responses that are accepted."""
    return ratio(counts.CA, counts.CA + counts.FR)


def incorrect_rejected(counts: Outcomes) -> Number:
    """Share of the incorrect responses that are rejected, each counting once."""
    return ratio(counts.CR, counts.CR + counts.PFA + counts.GFA)

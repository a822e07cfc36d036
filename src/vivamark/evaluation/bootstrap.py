"""Percentile bootstrap of any metric that is a function of summed counts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

TAIL = 0.025
# Resamples are drawn in blocks of about this many numbers, which bounds memory.
_BLOCK = 2_000_000


def number_speakers(speakers: Sequence[str] | np.ndarray) -> np.ndarray:
    """The unit that each response is resampled with: its speaker, or itself if that is unknown.

    One speaker alone cannot be resampled, so then too each response is a unit.
    """
    names = np.asarray(speakers, dtype=object)
    numbers: dict[str | int, int] = {}
    units = [numbers.setdefault(name or row, len(numbers)) for row, name in enumerate(names)]
    return np.array(units) if len(numbers) > 1 else np.arange(len(names))


@dataclass(frozen=True)
class Bootstrap:
    resamples: int = 2000
    seed: int = 1

    def totals(self, counts: np.ndarray, units: np.ndarray) -> np.ndarray:
        """Sums of `counts` (kinds x responses) in each resample of units: kinds x resamples.

        Units with equal counts are interchangeable, so one multinomial draw over the distinct
        ones is a resample. That is fast, and does not depend on the order of the rows.
        """
        if not len(units):
            return np.zeros((len(counts), self.resamples))
        units = np.unique(units, return_inverse=True)[1]
        by_unit = np.column_stack([np.bincount(units, weights=kind) for kind in counts])
        distinct, repeats = np.unique(by_unit, axis=0, return_counts=True)
        random = np.random.default_rng(self.seed)
        step = max(1, _BLOCK // len(distinct))
        sizes = [min(step, self.resamples - done) for done in range(0, self.resamples, step)]
        shares = repeats / len(by_unit)
        blocks = [random.multinomial(len(by_unit), shares, size) @ distinct for size in sizes]
        return np.concatenate(blocks).T


def interval(values: np.ndarray) -> tuple[float, float]:
    """The central 95% of resampled values, without interpolation, as some may be infinite.

    An undefined value could lie on either side, so it counts towards both tails.
    """
    rank = int(TAIL * len(values)) - int(np.isnan(values).sum())
    if rank < 0:
        return np.nan, np.nan
    ordered = np.sort(values[~np.isnan(values)])
    return float(ordered[rank]), float(ordered[-1 - rank])


def p_value(differences: np.ndarray) -> float:
    """Two-sided: twice the share of resampled differences on the less common side of zero."""
    against = min(np.sum(~(differences > 0)), np.sum(~(differences < 0)))
    return min(1.0, float(2 * (against + 1) / (len(differences) + 1)))

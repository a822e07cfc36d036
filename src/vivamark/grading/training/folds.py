"""Splits rows for cross-validation."""

import logging
from collections.abc import Sequence

import numpy as np
from sklearn.model_selection import GroupKFold

log = logging.getLogger(__name__)


def fold_numbers(groups: Sequence[str], count: int, seed: int) -> np.ndarray:
    """A fold for each row. Rows of one group stay together, if there are groups enough."""
    if len(set(groups)) < count:
        log.warning("With fewer speakers than folds, one speaker's responses are in several.")
        return np.random.default_rng(seed).permutation(len(groups)) % count
    numbers = np.empty(len(groups), np.intp)
    # Unshuffled, its folds are about equal in rows, however unequal the speakers.
    folds = GroupKFold(count).split(groups, groups=groups)
    for number, (_, inside) in enumerate(folds):
        numbers[inside] = number
    return numbers

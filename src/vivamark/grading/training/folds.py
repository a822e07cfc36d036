"""Splits rows for cross-validation."""

from collections import Counter
from collections.abc import Sequence

import numpy as np


def folds_by(groups: Sequence[str], count: int, seed: int) -> np.ndarray:
    """A fold for each row. Rows of one group stay together, and folds are about equal in size."""
    sizes = Counter(groups)
    names = sorted(sizes)
    np.random.default_rng(seed).shuffle(names)
    filled = [0] * count
    fold_of = {}
    for name in sorted(names, key=sizes.__getitem__, reverse=True):
        fold_of[name] = filled.index(min(filled))
        filled[fold_of[name]] += sizes[name]
    return np.array([fold_of[group] for group in groups], dtype=np.intp)

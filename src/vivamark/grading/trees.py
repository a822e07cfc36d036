"""Gradient-boosted trees: grown by LightGBM, kept as arrays, so that grading never imports it."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Trees:
    """All nodes in one table. A leaf is its own child on both sides.

    The trees correct `start`, the log odds of a text that is not and that is in the grammar. With
    little to learn from, that rule is what remains.
    """

    start: np.ndarray
    roots: np.ndarray
    feature: np.ndarray
    bound: np.ndarray
    children: np.ndarray
    value: np.ndarray

    def log_odds(self, table: np.ndarray, listed: np.ndarray) -> np.ndarray:
        nodes = np.tile(self.roots, len(table))
        moving = np.arange(len(nodes))
        while len(moving):
            here = nodes[moving]
            above = table[moving // len(self.roots), self.feature[here]] > self.bound[here]
            nodes[moving] = self.children[here, above.astype(np.intp)]
            moving = moving[nodes[moving] != here]
        leaves = self.value[nodes].reshape(len(table), len(self.roots))
        return self.start[listed.astype(int)] + leaves.sum(1)

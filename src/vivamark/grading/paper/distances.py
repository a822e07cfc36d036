"""Distances from a response to the references of its prompt, and the K lowest as features."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import accumulate

import numpy as np
from scipy.spatial.distance import cdist

from vivamark.corpus.records import Exercise
from vivamark.grading.paper.embeddings import Embedding
from vivamark.grading.paper.transport import lowest_wmds
from vivamark.grading.paper.warping import warp


class EmbeddedReferences:
    """An exercise's responses, end to end, as places in a small vocabulary of their own."""

    def __init__(self, embedding: Embedding, exercise: Exercise) -> None:
        encoded = [rows for text in exercise.responses if (rows := embedding.encode(text))]
        self.place: dict[int, int] = {}
        places = [self.place.setdefault(row, len(self.place)) for rows in encoded for row in rows]
        self.words = np.array(places, dtype=np.int64)
        self.starts = np.array([0, *accumulate(map(len, encoded))], dtype=np.int64)
        self.vectors = embedding.vectors[list(self.place)].astype(np.float64)


class WordCosts:
    """One text against an exercise's references."""

    def __init__(self, embedding: Embedding, rows: list[int], references: EmbeddedReferences):
        self.references = references
        self.heard = np.array([references.place.get(row, -1) for row in rows], dtype=np.int64)
        self.cost = cdist(embedding.vectors[rows], references.vectors)

    @cached_property
    def _paths(self) -> tuple[np.ndarray, np.ndarray]:
        return warp(self.cost, self.references.words, self.references.starts)

    def wmd(self, count: int) -> np.ndarray:
        references = self.references
        return lowest_wmds(self.cost, self.heard, references.words, references.starts, count)

    def dp(self, by_length: bool, by_spread: bool) -> np.ndarray:
        """Accumulated distances, over their path's length, then over their standard deviation."""
        distances, lengths = self._paths
        if by_length:
            distances = distances / lengths
        # One reference, or several equally far, have no spread to divide by.
        if by_spread and (spread := distances.std()) > 1e-6:
            distances = distances / spread
        return distances


DISTANCES: dict[str, Callable[[WordCosts, int], np.ndarray]] = {
    "wmd": lambda comparison, count: comparison.wmd(count),
    "dp0": lambda comparison, _: comparison.dp(by_length=False, by_spread=False),
    "dp1": lambda comparison, _: comparison.dp(by_length=True, by_spread=False),
    "dp2": lambda comparison, _: comparison.dp(by_length=False, by_spread=True),
    "dp3": lambda comparison, _: comparison.dp(by_length=True, by_spread=True),
}
"""Each gives distances to the references, in any order, among them the `count` lowest."""

LONGEST_TEXT = 100
"""Words of a text that are compared; the time for WMD grows with the cube of their number."""

FARTHEST = 2.0
"""The diameter of the unit sphere: the features of a text that cannot be compared."""


def lowest_distances(
    embedding: Embedding,
    exercises: Sequence[Exercise],
    texts: Sequence[str],
    names: Sequence[str],
    count: int,
) -> tuple[np.ndarray, np.ndarray]:
    """The `count` lowest distances by name and text, and which texts had any word to compare.

    Where there are fewer references than that, the highest distance is repeated.
    """
    rows_of: dict[Exercise, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for row, (exercise, text) in enumerate(zip(exercises, texts, strict=True)):
        rows_of[exercise][text].append(row)

    lowest = np.full((len(names), len(texts), count), FARTHEST)
    compared = np.zeros(len(texts), dtype=bool)
    ranks = np.arange(count)
    for exercise, by_text in rows_of.items():
        references = EmbeddedReferences(embedding, exercise)
        for text, rows in by_text.items():
            if references.place and (encoded := embedding.encode(text)[:LONGEST_TEXT]):
                comparison = WordCosts(embedding, encoded, references)
                compared[rows] = True
                for table, name in zip(lowest, names, strict=True):
                    table[rows] = np.sort(DISTANCES[name](comparison, count)).take(
                        ranks, mode="clip"
                    )
    return lowest, compared

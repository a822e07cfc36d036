"""Dynamic-programming alignment of a text with references, in word order."""

import numpy as np
from numba import njit


@njit(cache=True)
def warp(cost: np.ndarray, words: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each reference, the cost and the length of the cheapest path from first words to last.

    A step advances in the text, in the reference or in both, and pays the distance between the
    two words that it reaches. Of equally cheap paths the shortest counts. The arguments are
    those of `lowest_wmds`.
    """
    total = len(starts) - 1
    distances, lengths = np.empty(total), np.empty(total)
    paid, steps = np.empty(len(words) + 1), np.empty(len(words) + 1)
    for r in range(total):
        size = starts[r + 1] - starts[r]
        for j in range(size + 1):
            paid[j], steps[j] = np.inf, 0.0
        for i in range(len(cost)):
            diagonal = (np.inf if i else 0.0, 0.0)
            for j in range(1, size + 1):
                above = (paid[j], steps[j])
                best = diagonal if diagonal < above else above
                if (paid[j - 1], steps[j - 1]) < best:
                    best = (paid[j - 1], steps[j - 1])
                paid[j], steps[j] = best[0] + cost[i, words[starts[r] + j - 1]], best[1] + 1
                diagonal = above
        distances[r], lengths[r] = paid[size], steps[size]
    return distances, lengths

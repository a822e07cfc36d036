"""Word alignment between what was heard and a correct response."""

from dataclasses import dataclass
from typing import Literal

from rapidfuzz.distance import Levenshtein, Postfix, Prefix

Kind = Literal["same", "replaced", "missing", "extra"]


@dataclass(frozen=True, slots=True)
class Difference:
    """One step of an alignment. `heard` is empty for a missing word, `expected` for an extra."""

    kind: Kind
    heard: str
    expected: str


def word_differences(heard: str, nearest: str) -> list[Difference]:
    """Every word of both texts in order, with the fewest edits.

    Among alignments with equally few edits, words that are spelt alike are paired, so that
    "night" stands against "nights" and not against its neighbour.
    """
    said, wanted = heard.split(), nearest.split()
    start = Prefix.similarity(said, wanted)
    end = Postfix.similarity(said[start:], wanted[start:])
    same = [Difference("same", word, word) for word in said]
    middle = _aligned(said[start : len(said) - end], wanted[start : len(wanted) - end])
    return same[:start] + middle + same[len(said) - end :]


def _aligned(said: list[str], wanted: list[str]) -> list[Difference]:
    cost = [[float(i + j) for j in range(len(wanted) + 1)] for i in range(len(said) + 1)]
    for i, word in enumerate(said):
        above, row = cost[i], cost[i + 1]
        for j, other in enumerate(wanted):
            row[j + 1] = min(above[j] + _replacing(word, other), above[j + 1] + 1, row[j] + 1)

    steps = []
    i, j = len(said), len(wanted)
    while i or j:
        if i and cost[i][j] == cost[i - 1][j] + 1:
            i -= 1
            steps.append(Difference("extra", said[i], ""))
        elif j and cost[i][j] == cost[i][j - 1] + 1:
            j -= 1
            steps.append(Difference("missing", "", wanted[j]))
        else:
            i, j = i - 1, j - 1
            kind: Kind = "same" if said[i] == wanted[j] else "replaced"
            steps.append(Difference(kind, said[i], wanted[j]))
    return steps[::-1]


def _replacing(word: str, other: str) -> float:
    return 0.0 if word == other else 1 + Levenshtein.normalized_distance(word, other) / 1024

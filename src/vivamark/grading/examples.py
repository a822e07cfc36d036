"""Responses joined with their exercise and hypotheses, and their split into folds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vivamark.corpus.grammar import find_exercise
from vivamark.corpus.nbest import read_nbest
from vivamark.corpus.prepared import load_responses
from vivamark.corpus.records import Exercise, Grammar, Hypothesis, Response

CROSS_VALIDATED = "train-cv"
"""The `tuned_on` of a system whose choices were made by cross-validation."""


@dataclass(frozen=True, slots=True)
class Example:
    response: Response
    exercise: Exercise
    nbest: Sequence[Hypothesis]

    @property
    def correct(self) -> bool:
        return self.response.labels is not None and self.response.labels.correct

    def text(self, rank: int = 1) -> str:
        """The hypothesis of that rank, or the last one of a shorter list."""
        return self.nbest[min(rank, len(self.nbest)) - 1].text


def load_examples(responses: Path, nbest: Path, grammar: Grammar) -> list[Example]:
    """The responses that have hypotheses, in the table's order."""
    hypotheses = read_nbest(nbest)
    return [
        Example(response, find_exercise(grammar, response.prompt), hypotheses[response.id])
        for response in load_responses(responses)
        if hypotheses.get(response.id)
    ]


def labels(examples: Sequence[Example]) -> tuple[np.ndarray, np.ndarray]:
    """Which responses are correct, and which are right in meaning."""
    meaningful = [bool(e.response.labels and e.response.labels.meaning) for e in examples]
    return np.array([e.correct for e in examples], dtype=bool), np.array(meaningful, dtype=bool)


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

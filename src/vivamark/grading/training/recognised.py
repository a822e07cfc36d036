"""Responses joined with their exercise and hypotheses."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vivamark.corpus.grammar import find_exercise
from vivamark.corpus.nbest import read_nbest
from vivamark.corpus.prepared import load_responses
from vivamark.corpus.records import Exercise, Grammar, Hypothesis, Response


@dataclass(frozen=True, slots=True)
class RecognisedResponse:
    response: Response
    exercise: Exercise
    nbest: Sequence[Hypothesis]

    @property
    def correct(self) -> bool:
        return self.response.labels is not None and self.response.labels.correct

    def text(self, rank: int = 1) -> str:
        """The hypothesis of that rank, or the last one of a shorter list."""
        return self.nbest[min(rank, len(self.nbest)) - 1].text


def load_recognised(responses: Path, nbest: Path, grammar: Grammar) -> list[RecognisedResponse]:
    """The responses that have hypotheses, in the table's order."""
    hypotheses = read_nbest(nbest)
    return [
        RecognisedResponse(
            response, find_exercise(grammar, response.prompt), hypotheses[response.id]
        )
        for response in load_responses(responses)
        if hypotheses.get(response.id)
    ]


def labels(recognised: Sequence[RecognisedResponse]) -> tuple[np.ndarray, np.ndarray]:
    """Which responses are correct, and which are right in meaning."""
    meaningful = [bool(e.response.labels and e.response.labels.meaning) for e in recognised]
    return np.array([e.correct for e in recognised], dtype=bool), np.array(meaningful, dtype=bool)

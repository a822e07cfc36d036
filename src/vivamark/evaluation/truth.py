"""The labelled responses of a test set, and what each system made of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from vivamark.base.metrics.outcomes import Outcomes, count_outcomes, outcome_masks
from vivamark.corpus.records import Response
from vivamark.evaluation.bootstrap import number_speakers

DEFAULT = "default"
BASELINE = "rule"


@dataclass(frozen=True)
class Judgements:
    """One system's verdicts, in the order of `Truth.responses`. No score is nan.

    A response that was not judged is not accepted: all systems are measured on the same rows,
    and none can gain by failing on the hard ones.
    """

    system: str
    accepted: np.ndarray
    scores: np.ndarray
    judged: np.ndarray
    threshold: float | None = None
    tuned_on: str = ""

    def subset(self, chosen: np.ndarray) -> "Judgements":
        return replace(
            self,
            accepted=self.accepted[chosen],
            scores=self.scores[chosen],
            judged=self.judged[chosen],
        )


class Truth:
    """The responses that have labels, as arrays."""

    def __init__(self, responses: Sequence[Response]) -> None:
        self.responses = [response for response in responses if response.labels]
        labels = [response.labels for response in responses if response.labels]
        self.correct = np.array([label.correct for label in labels], dtype=bool)
        self.meaningful = np.array([label.meaning for label in labels], dtype=bool)
        self.units = number_speakers([response.speaker for response in self.responses])

    def subset(self, chosen: np.ndarray) -> "Truth":
        return Truth(list(compress(self.responses, chosen)))

    def outcomes(self, accepted: np.ndarray) -> Outcomes:
        return count_outcomes(accepted, self.correct, self.meaningful)

    def masks(self, accepted: np.ndarray) -> np.ndarray:
        """Outcomes x responses, true where the response has that outcome."""
        return np.array(outcome_masks(accepted, self.correct, self.meaningful))

"""What the judge makes of one answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from scipy.special import logit

SURELY_WRONG = 0.05
"""Above this the judge finds no fault that is worth telling a learner."""


class Meaning(IntEnum):
    """How an answer stands to the listed ones, in the order of the network's outputs."""

    SAME = 0
    OTHER = 1
    INCOMPLETE = 2
    ADDED = 3
    UNRELATED = 4


@dataclass(frozen=True, slots=True)
class Opinion:
    """P(good English), the chance of each `Meaning`, and the likeliest edits by word and tag.

    `correction` is the answer put right, if that was asked for and the judge is sure of it.
    `good_alone` says that its English seems wrong only beside the listed answers.
    """

    language: float
    meanings: tuple[float, ...]
    edits: tuple[tuple[int, str], ...] = ()
    correction: str = ""
    good_alone: bool = False

    @property
    def meaning(self) -> float:
        return self.meanings[Meaning.SAME]

    @property
    def right(self) -> float:
        return self.language * self.meaning

    @property
    def log_odds(self) -> float:
        return float(logit(min(max(self.right, 1e-5), 1 - 1e-5)))

    @property
    def likeliest(self) -> Meaning:
        return max(Meaning, key=self.meanings.__getitem__)

    @property
    def correctable(self) -> bool:
        near = self.likeliest not in (Meaning.UNRELATED, Meaning.ADDED)
        return near and min(self.language, self.meaning) < SURELY_WRONG


Reader = Callable[[Sequence[str]], list[Opinion]]
"""Judges answers to one exercise in one pass."""

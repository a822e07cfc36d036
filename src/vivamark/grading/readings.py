"""What the grader makes of one text, taken on its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from vivamark.corpus.records import Exercise
from vivamark.grading import reasons
from vivamark.grading.comparison import Comparison, compare
from vivamark.grading.knowledge import Knowledge
from vivamark.grading.postprocess import references_of
from vivamark.grading.trees import Trees

# Room for saying the longest response twice, and for this many words more.
SPARE_WORDS = 20
HOPELESS = -8.0

Text = tuple[Exercise, str]


@dataclass(frozen=True, slots=True)
class Reading:
    """A text with a `fault` is wrong whatever the trees would say, and is not compared."""

    fault: str = ""
    comparison: Comparison | None = None
    log_odds: float = HOPELESS


@dataclass(frozen=True)
class FeatureTable:
    """A row for each text that has no fault."""

    faults: dict[Text, str]
    comparisons: dict[Text, Comparison]
    names: list[str]
    values: np.ndarray

    @classmethod
    def describe(cls, knowledge: Knowledge, texts: Iterable[Text]) -> "FeatureTable":
        faults, comparisons, rows = {}, {}, []
        for exercise, text in dict.fromkeys(texts):
            if fault := _fault(text, exercise, knowledge):
                faults[exercise, text] = fault
            else:
                comparisons[exercise, text] = compare(text, exercise)
                rows.append(knowledge.features(text, exercise))
        values = np.array([list(row.values()) for row in rows], dtype=float)
        return cls(faults, comparisons, list(rows[0]) if rows else [], values)

    @property
    def listed(self) -> np.ndarray:
        return np.array([found.listed for found in self.comparisons.values()], dtype=bool)

    def read(self, trees: Trees) -> dict[Text, Reading]:
        odds: Sequence[float] = trees.log_odds(self.values, self.listed).tolist()
        return {text: Reading(fault) for text, fault in self.faults.items()} | {
            text: Reading("", found, value)
            for (text, found), value in zip(self.comparisons.items(), odds, strict=True)
        }


def _fault(text: str, exercise: Exercise, knowledge: Knowledge) -> str:
    references, words = references_of(exercise), text.split()
    if len(words) > 2 * references.longest + SPARE_WORDS or len(text) > 40 * (len(words) + 1):
        return reasons.TOO_LONG
    if not compare(text, exercise).text:
        return reasons.NO_SPEECH
    if not any(word in references.words or knowledge.knows(word) for word in words):
        return reasons.UNKNOWN_WORDS
    return ""

"""What the grader makes of one text, taken on its own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from vivamark.corpus.records import Exercise
from vivamark.grading import reasons
from vivamark.grading.features.comparison import Comparison, compare
from vivamark.grading.features.knowledge import Knowledge
from vivamark.grading.postprocess import references_of, too_long

# The log odds of a faulty text in a list. A recogniser may hear nothing in a correct response.
FAULTY = -3.0

ExerciseText = tuple[Exercise, str]


@dataclass(frozen=True, slots=True)
class TextScore:
    """A text with a `fault` is wrong whatever the trees would say, and is not compared."""

    fault: str = ""
    comparison: Comparison | None = None
    log_odds: float = FAULTY


@dataclass(frozen=True)
class FeatureTable:
    """A row for each text that has no fault. `patterns` are the pattern model's log odds."""

    faults: dict[ExerciseText, str]
    comparisons: dict[ExerciseText, Comparison]
    names: list[str]
    values: np.ndarray
    patterns: np.ndarray

    @classmethod
    def describe(cls, knowledge: Knowledge, texts: Iterable[ExerciseText]) -> "FeatureTable":
        faults, comparisons, rows = {}, {}, []
        for exercise, text in dict.fromkeys(texts):
            if fault := _fault(text, exercise, knowledge):
                faults[exercise, text] = fault
            else:
                comparisons[exercise, text] = compare(text, exercise)
                rows.append(knowledge.features(text, exercise))
        values = np.array([list(row.values()) for row in rows], dtype=float)
        patterns = np.array([knowledge.patterns.log_odds(text, one) for one, text in comparisons])
        return cls(faults, comparisons, list(rows[0]) if rows else [], values, patterns)

    @property
    def listed(self) -> np.ndarray:
        return np.array([found.listed for found in self.comparisons.values()], dtype=bool)

    def columns(self, names: Sequence[str]) -> np.ndarray:
        if not self.comparisons:
            return np.empty((0, len(names)))
        return self.values[:, [self.names.index(name) for name in names]]

    def read(self, by_trees: np.ndarray, pattern_share: float) -> dict[ExerciseText, TextScore]:
        odds = blend(by_trees, self.patterns, pattern_share).tolist()
        return {text: TextScore(fault) for text, fault in self.faults.items()} | {
            text: TextScore("", found, value)
            for (text, found), value in zip(self.comparisons.items(), odds, strict=True)
        }


def blend(by_trees: np.ndarray, by_patterns: np.ndarray, pattern_share: float) -> np.ndarray:
    return (1 - pattern_share) * by_trees + pattern_share * by_patterns


def _fault(text: str, exercise: Exercise, knowledge: Knowledge) -> str:
    if too_long(text, exercise):
        return reasons.TOO_LONG
    if not compare(text, exercise).text:
        return reasons.NO_SPEECH
    expected = references_of(exercise).words
    if not any(word in expected or knowledge.knows(word) for word in text.split()):
        return reasons.UNKNOWN_WORDS
    return ""

"""Logistic models of which words differ from the nearest response, and in which company."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from vivamark.corpus.records import Exercise
from vivamark.grading.comparison import compare, exercise_key
from vivamark.grading.lessons import Lesson

HEADS = ("correct", "meaning", "misheard")
INVERSE_PENALTY = 0.07


@lru_cache(maxsize=30_000)
def patterns(text: str, exercise: Exercise) -> tuple[str, ...]:
    return tuple(sorted(set(_patterns(text, exercise))))


def _patterns(text: str, exercise: Exercise) -> Iterator[str]:
    found, key = compare(text, exercise), exercise_key(exercise)
    side = "listed" if found.listed else "unlisted"
    words = ["/", *found.text.split(), "/"]
    yield from ("always", side, f"{side} {key}", f"edits {min(found.measures['edits'], 5)}")
    for word in words[1:-1]:
        yield from (f"{side} {word}", f"{key} {word}")
    for first, second in pairwise(words):
        yield from (f"{side} {first} {second}", f"pair {first} {second}")
    for first, second, third in zip(words, words[1:], words[2:], strict=False):
        yield f"triple {first} {second} {third}"
    context = ["/", *(step.expected or step.heard for step in found.steps), "/"]
    for place, step in enumerate(found.steps):
        if step.kind != "same":
            edit = f"{step.expected}>{step.heard}"
            yield from (step.kind, edit, f"{step.expected}>*", f"*>{step.heard}")
            yield from (f"{context[place]} {edit}", f"{edit} {context[place + 2]}", f"{key} {edit}")


@dataclass
class PatternModels:
    """For each pattern, its weight in each of HEADS."""

    weights: dict[str, list[float]]

    @classmethod
    def learn(cls, lessons: Sequence[Lesson]) -> "PatternModels":
        from scipy.sparse import csr_array
        from sklearn.linear_model import LogisticRegression

        tallies: dict[tuple[str, ...], np.ndarray] = {}
        for lesson in lessons:
            said = compare(lesson.said, lesson.exercise).text
            for text, weight in lesson.read:
                misheard = compare(text, lesson.exercise).text != said
                tally = tallies.setdefault(patterns(text, lesson.exercise), np.zeros((2, 3)))
                answers = [int(lesson.labels.correct), int(lesson.labels.meaning), int(misheard)]
                tally[answers, (0, 1, 2)] += weight
        place: dict[str, int] = {}
        columns = [place.setdefault(name, len(place)) for row in tallies for name in row]
        starts = np.cumsum([0, *map(len, tallies)], dtype=np.int32)
        table = csr_array((np.ones(len(columns)), np.array(columns, np.int32), starts))
        weights = np.zeros((len(place), len(HEADS)))
        for head, counts in enumerate(np.array(list(tallies.values())).transpose(2, 1, 0)):
            answers, rows = np.nonzero(counts)
            if answers.min() != answers.max():
                model = LogisticRegression(C=INVERSE_PENALTY, solver="liblinear", tol=1e-3)
                model.fit(table[rows], answers, sample_weight=counts[answers, rows])
                weights[:, head] = model.coef_[0]
                weights[place["always"], head] += model.intercept_[0]
        return cls(dict(zip(place, weights.round(3).tolist(), strict=True)))

    def measures(self, text: str, exercise: Exercise) -> dict[str, float]:
        """Log odds by each head."""
        found = [self.weights[name] for name in patterns(text, exercise) if name in self.weights]
        return {f"pattern_{h}": odds for h, odds in zip(HEADS, np.sum(found, 0), strict=True)}

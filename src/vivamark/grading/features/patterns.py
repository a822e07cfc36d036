"""A logistic model of which words differ from the nearest response, and in which company."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from vivamark.corpus.records import Exercise
from vivamark.grading.features.comparison import compare, exercise_key


@lru_cache(maxsize=30_000)
def patterns(text: str, exercise: Exercise) -> tuple[str, ...]:
    return tuple(sorted(set(_patterns(text, exercise))))


def _patterns(text: str, exercise: Exercise) -> Iterator[str]:
    found, key = compare(text, exercise), exercise_key(exercise)
    side = "listed" if found.listed else "unlisted"
    words = ["/", *found.text.split(), "/"]
    yield from ("always", side, f"{side} {key}", f"edits {min(found.edits, 5)}")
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
class PatternModel:
    weights: dict[str, float]

    def log_odds(self, text: str, exercise: Exercise) -> float:
        return sum(self.weights.get(name, 0.0) for name in patterns(text, exercise))

"""How the responses to each exercise were labelled in training."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from vivamark.corpus.records import Labels
from vivamark.grading.comparison import compare, exercise_key
from vivamark.grading.lessons import Lesson

CORRECT, WRONG_LANGUAGE, WRONG_MEANING = range(3)

Tallies = dict[str, dict[str, list[float]]]
"""By exercise key and text, the weight of responses in each of the three classes."""


def label_class(labels: Labels) -> int:
    if not labels.meaning:
        return WRONG_MEANING
    return CORRECT if labels.language else WRONG_LANGUAGE


@dataclass
class Memory:
    said: Tallies
    heard: Tallies

    @classmethod
    def learn(cls, lessons: list[Lesson]) -> "Memory":
        return cls(
            _tally((lesson, lesson.said, lesson.weight) for lesson in lessons),
            _tally(
                (lesson, text, lesson.weight / len(lesson.heard))
                for lesson in lessons
                for text in lesson.heard
            ),
        )


def _tally(texts: Iterable[tuple[Lesson, str, float]]) -> Tallies:
    """A speaker who gives one answer n times counts as the root of n."""
    repeats: Counter[tuple[str, str, int, str]] = Counter()
    for lesson, text, weight in texts:
        cleaned = compare(text, lesson.exercise).text
        key = exercise_key(lesson.exercise), cleaned, label_class(lesson.labels), lesson.speaker
        repeats[key] += weight  # type: ignore[assignment]
    tallies: Tallies = defaultdict(lambda: defaultdict(lambda: [0.0, 0.0, 0.0]))
    for (exercise, text, label, _), count in repeats.items():
        tallies[exercise][text][label] += min(count, count**0.5)
    return {exercise: dict(texts) for exercise, texts in tallies.items()}

"""What learners said to each exercise in training, and how it was labelled."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from vivamark.corpus.records import Exercise, Labels
from vivamark.grading.comparison import compare, exercise_key
from vivamark.grading.lessons import Lesson

CLASSES = ("correct", "wrong_language", "wrong_meaning")


@dataclass
class Memory:
    """By exercise key and text, the weight of the responses in each of CLASSES."""

    tallies: dict[str, dict[str, list[float]]]

    @classmethod
    def learn(cls, lessons: Sequence[Lesson]) -> "Memory":
        """A speaker who gives one answer n times counts as the root of n."""
        repeats: dict[tuple[str, str, int, str], float] = defaultdict(float)
        for one in lessons:
            if text := compare(one.said, one.exercise).text:
                key = exercise_key(one.exercise), text, _class_of(one.labels), one.speaker
                repeats[key] += one.weight
        tallies: dict[str, dict[str, list[float]]] = {}
        for (exercise, text, number, _), count in repeats.items():
            tally = tallies.setdefault(exercise, {}).setdefault(text, [0.0] * len(CLASSES))
            tally[number] += min(count, count**0.5)
        return cls(tallies)

    def said_to(self, exercise: Exercise) -> dict[str, list[float]]:
        return self.tallies.get(exercise_key(exercise), {})

    def sound_responses(self, exercise: Exercise) -> tuple[str, ...]:
        """The responses, less those that the labels clearly go against, if any others remain."""
        said = self.said_to(exercise)
        unsound = {text for text, (right, *wrong) in said.items() if sum(wrong) > right + 1}
        return (
            tuple(text for text in exercise.responses if text not in unsound) or exercise.responses
        )


def _class_of(labels: Labels) -> int:
    return (0 if labels.language else 1) if labels.meaning else 2

"""What learners said to each exercise in training, and how it was labelled."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from vivamark.corpus.records import Exercise, Labels
from vivamark.grading.comparison import compare, exercise_key, nearest_response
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

    def model_answer(self, text: str, exercise: Exercise) -> str:
        """The nearest response that the labels do not go against, at best one that they back."""
        leads = {
            said: right - sum(wrong) for said, (right, *wrong) in self.said_to(exercise).items()
        }
        sound = [response for response in exercise.responses if leads.get(response, 0) >= -1]
        backed = {said for said, lead in leads.items() if lead > 0}
        return nearest_response(text, sound or exercise.responses, backed)


def _class_of(labels: Labels) -> int:
    return (0 if labels.language else 1) if labels.meaning else 2

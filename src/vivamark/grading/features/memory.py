"""What learners said to each exercise in training, and how it was labelled."""

from dataclasses import dataclass

from vivamark.corpus.records import Exercise
from vivamark.grading.features.comparison import exercise_key, nearest_response

CLASSES = ("correct", "wrong_language", "wrong_meaning")


@dataclass
class Memory:
    """By exercise key and text, the weight of the responses in each of CLASSES."""

    tallies: dict[str, dict[str, list[float]]]

    def said_to(self, exercise: Exercise) -> dict[str, list[float]]:
        return self.tallies.get(exercise_key(exercise), {})

    def words(self) -> set[str]:
        return {word for texts in self.tallies.values() for text in texts for word in text.split()}

    def model_answer(self, text: str, exercise: Exercise) -> str:
        """The nearest response that the labels do not go against, at best one that they back."""
        leads = {
            said: right - sum(wrong) for said, (right, *wrong) in self.said_to(exercise).items()
        }
        sound = [response for response in exercise.responses if leads.get(response, 0) >= -1]
        backed = {said for said, lead in leads.items() if lead > 0}
        return nearest_response(text, sound or exercise.responses, backed)

"""What learners said to each exercise in training, and how it was labelled."""

from dataclasses import dataclass

from vivamark.corpus.records import Exercise
from vivamark.grading.features.comparison import exercise_key, nearest_response

CLASSES = ("correct", "wrong_language", "wrong_meaning")


@dataclass
class Memory:
    """By exercise key and text, the weight of the responses in each of CLASSES.

    If the corpus had enough right answers that were not listed to learn what those look like,
    `fewest_responses` is the lower quartile of how many responses its exercises listed.
    """

    tallies: dict[str, dict[str, list[float]]]
    fewest_responses: int | None = None

    def covers(self, exercise: Exercise) -> bool:
        """Whether the corpus can tell which unlisted answers to this exercise are right.

        Being unlisted says much beside a hundred listed responses, and little beside three.
        """
        if self.fewest_responses is None:
            return False
        return bool(self.said_to(exercise)) or len(exercise.responses) >= self.fewest_responses

    def lead(self, text: str, exercise: Exercise) -> float:
        """By how much the labels of this very answer say "correct" more than "incorrect"."""
        right, *wrong = self.said_to(exercise).get(text, [0.0])
        return right - sum(wrong)

    def said_to(self, exercise: Exercise) -> dict[str, list[float]]:
        return self.tallies.get(exercise_key(exercise), {})

    def words(self) -> set[str]:
        return {word for texts in self.tallies.values() for text in texts for word in text.split()}

    def model_answer(self, text: str, exercise: Exercise) -> str:
        """The nearest response that the labels do not go against, at best one that they back."""
        leads = {said: self.lead(said, exercise) for said in self.said_to(exercise)}
        sound = [response for response in exercise.responses if leads.get(response, 0) >= -1]
        backed = {said for said, lead in leads.items() if lead > 0}
        return nearest_response(text, sound or exercise.responses, backed)

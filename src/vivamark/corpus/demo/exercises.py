"""The demo's exercises, and the answers that its learners give."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import yaml

from vivamark.corpus.answer_cells import Pattern
from vivamark.corpus.records import Exercise, Labels

_CORRECT, _WRONG_LANGUAGE, _WRONG = Labels(True, True), Labels(False, True), Labels(False, False)


@dataclass(frozen=True)
class Task:
    """An exercise, with the answers that are not in its grammar. Variants share a `family`."""

    exercise: Exercise
    family: int
    unlisted: list[str]
    errors: list[str]


@dataclass(frozen=True)
class Attempt:
    words: str
    labels: Labels
    german: bool = False


class Course:
    """The first `prompts` exercises of a file like recipes/demo/exercises.yaml."""

    def __init__(self, path: Path, prompts: int | None = None) -> None:
        self._content = yaml.safe_load(path.read_text(encoding="utf-8"))
        self.tasks = [
            _task(family, entry, slots)
            for family, entry in enumerate(self._content["exercises"])
            for slots in entry["variants"]
        ][:prompts]

    def answer(self, task: Task, random: Random) -> Attempt:
        """What a learner says to a task."""
        shares = self._content["shares"]
        kind = random.choices(list(shares), list(shares.values()))[0]
        if kind == "silence":
            return Attempt("", _WRONG)
        if kind == "german":
            return Attempt(task.exercise.prompt.partition(": ")[2], _WRONG, german=True)
        others = [other for other in self.tasks if other is not task]
        variants = [other for other in others if other.family == task.family] or others
        choices, labels = {
            "listed": (task.exercise.responses, _CORRECT),
            "unlisted": (task.unlisted, _CORRECT),
            "language_error": (task.errors, _WRONG_LANGUAGE),
            "other_variant": (random.choice(variants).exercise.responses, _WRONG),
            "other_exercise": (random.choice(others).exercise.responses, _WRONG),
            "giving_up": (expand(self._content["giving_up"]), _WRONG),
        }[kind]
        words = random.choice(choices)
        if random.random() < self._content["disfluent"]:
            words = f"{random.choice([*self._content['hesitations'], words.split()[0]])} {words}"
        return Attempt(words, labels)


def expand(patterns: list[str]) -> list[str]:
    return list(dict.fromkeys(each for text in patterns for each in Pattern(text).sentences()))


def _task(family: int, entry: dict, slots: dict[str, str]) -> Task:
    def sentences(key: str) -> list[str]:
        return expand([pattern.format(**slots) for pattern in entry[key]])

    exercise = Exercise(
        entry["prompt"].format(**slots),
        tuple(sentences("responses")),
        entry["translation"].format(**slots),
    )
    return Task(exercise, family, sentences("unlisted"), sentences("errors"))

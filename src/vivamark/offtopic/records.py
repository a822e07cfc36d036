"""What off-topic detectors learn from and are tested on, and the tables that hold it."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from vivamark.corpus.tables import read_table, write_table

DEVELOPMENT = "dev_unseen"
UNSEEN = "test_unseen"


class Answer(NamedTuple):
    """An on-topic response. Prompts of one `group` are paraphrases of each other."""

    prompt: str
    group: str
    response: str


class Trial(NamedTuple):
    """A prompt of some `group`, and a response that was or was not given to it."""

    corpus: str
    split: str
    prompt: str
    group: str
    response: str
    off_topic: bool


def save_answers(path: Path, answers: Iterable[Answer]) -> None:
    write_table(path, Answer._fields, (answer._asdict() for answer in answers))


def load_answers(path: Path) -> list[Answer]:
    return [Answer(**row) for row in read_table(path, Answer._fields)]


def save_trials(path: Path, trials: Iterable[Trial]) -> None:
    rows = (trial._asdict() | {"off_topic": int(trial.off_topic)} for trial in trials)
    write_table(path, Trial._fields, rows)


def load_trials(*paths: Path) -> list[Trial]:
    return [
        Trial(
            r["corpus"], r["split"], r["prompt"], r["group"], r["response"], r["off_topic"] == "1"
        )
        for path in paths
        for r in read_table(path, Trial._fields)
    ]

"""What off-topic detectors learn from and are tested on, and the files that hold it."""

import json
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
    """As JSON: each distinct value once, and rows of their numbers. A response has 11 trials."""
    numbers: dict[str | bool, int] = {}
    cells = [numbers.setdefault(value, len(numbers)) for trial in trials for value in trial]
    path.write_text(json.dumps({"values": list(numbers), "cells": cells}), encoding="utf-8")


def load_trials(*paths: Path) -> list[Trial]:
    trials: list[Trial] = []
    for path in paths:
        stored = json.loads(path.read_bytes())
        cells = map(stored["values"].__getitem__, stored["cells"])
        trials += map(Trial, *[cells] * len(Trial._fields))
    return trials

"""Labelled answers, and those that real learners gave."""

import re
from pathlib import Path
from typing import NamedTuple

from vivamark.corpus.tables import read_table
from vivamark.corpus.text import normalise
from vivamark.grading.judge.opinion import Meaning

LONGEST_LEARNER_SENTENCE = 13  # words


class LabelledAnswer(NamedTuple):
    """None is a label that is not known. `corrected` is the text without its errors."""

    text: str
    language: bool | None
    meaning: Meaning | None
    corrected: str | None = None


def read_learner_errors(path: Path) -> list[LabelledAnswer]:
    """The training split, without the corrections that only the context can explain."""
    answers = []
    for row in read_table(path, ["Split", "Said", "Corrected", "Errors"]):
        said, corrected = normalise(row["Said"]), normalise(row["Corrected"])
        kinds = set(row["Errors"].split())
        other_article = "at" in kinds and len(said.split()) >= len(corrected.split())
        doubtful = other_article or any(re.match("v_tns|v_asp|.*_lxc$|o_", one) for one in kinds)
        if row["Split"] == "train" and len(said.split()) <= LONGEST_LEARNER_SENTENCE:
            if not doubtful:
                answers.append(
                    LabelledAnswer(said, said == corrected, Meaning.UNRELATED, corrected)
                )
            if said != corrected:
                answers.append(LabelledAnswer(corrected, True, Meaning.UNRELATED, corrected))
    return answers

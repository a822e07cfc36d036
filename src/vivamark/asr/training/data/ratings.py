"""Raters' scores for each word, which show where a transcription is not what was said."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from vivamark.corpus.tables import read_table
from vivamark.errors import InputError

_MISREAD = 3.0  # of 10: mostly wrong, or another word


def misread_ids(ratings: Path, ids: Iterable[str]) -> set[str]:
    """Of the training `ids`, each `file/Id`. A rating needs the file only if files share its Id."""
    named = defaultdict(list)
    for each in ids:
        for name in (each, each.partition("/")[2]):
            named[name].append(each)
    misread = set()
    for row in read_table(ratings, ["Id", "WordAccuracy"]):
        try:
            scores = [float(score.replace(",", ".")) for score in row["WordAccuracy"].split()]
        except ValueError:
            raise InputError(
                f"{ratings}, row {row.number}: WordAccuracy is {row['WordAccuracy']!r}. "
                "Write a number from 0 to 10 for each word, with spaces between them."
            ) from None
        if len(meant := named[row["Id"]]) > 1:
            raise InputError(
                f"{ratings}, row {row.number}: several training files have the Id {row['Id']!r}. "
                f"Write {' or '.join(meant)}."
            )
        if any(score <= _MISREAD for score in scores):
            misread.update(meant)
    return misread

"""The n-best table, which joins speech to text."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TextIO

from vivamark.corpus.problems import Problem, ProblemError
from vivamark.corpus.records import Hypothesis, NBest
from vivamark.corpus.tables import Row, read_table, write_table

COLUMNS = (
    *("Id", "Rank", "Text"),
    *("AcousticCost", "LanguageCost", "Posterior", "Confidences", "Times"),
)
_ROUNDING = 1e-3


def read_nbest(path: Path) -> NBest:
    """Hypotheses by Id, in the order of their ranks. Texts are taken as they stand."""
    ranked: dict[str, list[tuple[float, Hypothesis]]] = {}
    last_rows = {}
    for row in read_table(path, COLUMNS[:3], COLUMNS[3:]):
        try:
            rank, hypothesis = _number(row["Rank"]), _hypothesis(row)
        except ValueError as error:
            cause = f"a rank, cost or time is not a number ({error}). Write it as in 1234.5."
            raise ProblemError(Problem("malformed row", path, row.number, cause)) from None
        if not 0 <= (hypothesis.posterior or 0) <= 1 + _ROUNDING:
            raise _no_probability(path, row)
        ranked.setdefault(row["Id"], []).append((rank, hypothesis))
        last_rows[row["Id"]] = row
    for key, entries in ranked.items():
        if all(hypothesis.posterior == 0 for _, hypothesis in entries):  # the log of 1
            raise _no_probability(path, last_rows[key])
    return {
        key: [hypothesis for _, hypothesis in sorted(entries, key=lambda entry: entry[0])]
        for key, entries in ranked.items()
    }


def write_nbest(destination: Path | TextIO, nbest: NBest) -> None:
    write_table(destination, COLUMNS, nbest_rows(nbest))


def nbest_rows(nbest: NBest) -> Iterator[dict[str, Any]]:
    """Confidences are separated by spaces, and so are times, each written `start-end`."""
    return (
        {
            "Id": key,
            "Rank": rank,
            "Text": hypothesis.text,
            "AcousticCost": hypothesis.acoustic_cost,
            "LanguageCost": hypothesis.language_cost,
            "Posterior": hypothesis.posterior,
            "Confidences": " ".join(map(str, hypothesis.confidences)),
            "Times": " ".join(f"{start:.3f}-{end:.3f}" for start, end in hypothesis.times),
        }
        for key, hypotheses in nbest.items()
        for rank, hypothesis in enumerate(hypotheses, 1)
    )


def one_best(texts: Iterable[tuple[str, str]]) -> NBest:
    """Pairs of Id and text, such as a RecResult column, as lists of one hypothesis."""
    return {key: [Hypothesis(text)] for key, text in texts}


def _no_probability(path: Path, row: Row) -> ProblemError:
    cause = (
        f"the Posterior is {row['Posterior']}. Write probabilities from 0 to 1, not all of them 0 "
        "and not their logarithms, or leave the column out."
    )
    return ProblemError(Problem("malformed row", path, row.number, cause))


def _number(cell: str) -> float:
    if math.isnan(number := float(cell)):
        raise ValueError(cell)
    return number


def _hypothesis(row: Row) -> Hypothesis:
    def number(column: str) -> float | None:
        return _number(row[column]) if row.get(column) else None

    spans = (span.split("-") for span in row.get("Times", "").split())
    return Hypothesis(
        text=row["Text"],
        acoustic_cost=number("AcousticCost"),
        language_cost=number("LanguageCost"),
        posterior=number("Posterior"),
        confidences=tuple(map(_number, row.get("Confidences", "").split())),
        times=tuple((float(start), float(end)) for start, end in spans),
    )

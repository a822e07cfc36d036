"""Writes tables of results, rounded for reading."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from vivamark.corpus.tables import write_table

DECIMALS = 4

Figures = dict[str, Any]
"""One row of results, by column."""


def rounded(row: Mapping[str, Any]) -> Figures:
    """A threshold keeps every digit, so that it gives the same decisions again."""
    return {
        name: round(float(cell), DECIMALS)
        if isinstance(cell, float) and name != "threshold"
        else cell
        for name, cell in row.items()
    }


def write_results(
    path: Path,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, Any]],
    corpus: str,
    test_set: str,
) -> None:
    """Every row starts with its corpus and set, so that it is never taken for another's."""
    origin = {"corpus": corpus, "set": test_set}
    write_table(path, [*origin, *columns], (origin | rounded(row) for row in rows))

"""Rearranges rows of the result tables for the page. No figure is computed here."""

import math
from collections.abc import Mapping, Sequence

from vivamark.report.cells import finite
from vivamark.report.charts import Rows


def side_by_side(systems: Rows, paired: Rows) -> list[dict[str, str]]:
    """Each system's row with its comparison to the baseline, and the places on its bar in %."""
    comparisons = {row["system"]: row for row in paired}
    marks = ("Dfull_low", "Dfull", "Dfull_high", "published_Dfull")
    values = [finite(row[mark]) for row in systems for mark in marks]
    scale = 1.03 * max((value for value in values if value > 0), default=1)
    return [
        {
            **comparisons.get(row["system"], {}),
            **row,
            **{
                f"{mark}_place": f"{min(100, 100 * float(row[mark]) / scale):.1f}"
                for mark in marks
                if not math.isnan(float(row[mark] or "nan"))
            },
        }
        for row in systems
    ]


def by_distance(systems: Rows, embeddings: Sequence[str]) -> list[Mapping[str, str]]:
    """The rows of the systems named `{embedding}-{distance}`, with those two as columns."""
    named = ((row, *row["system"].partition("-")[::2]) for row in systems)
    return [
        {**row, "embedding": embedding, "distance": distance}
        for row, embedding, distance in named
        if embedding in embeddings and "-" not in distance
    ]


def shaded(rows: Rows, name: str) -> list[Mapping[str, str]]:
    """The rows with a `shade` from 0 to 1: the column's value as a share of the greatest."""
    values = [max(0.0, finite(row[name])) for row in rows]
    greatest = max(values, default=0) or 1
    return [
        {**row, "shade": f"{value / greatest:.2f}"} for row, value in zip(rows, values, strict=True)
    ]

"""How the columns of the result tables are headed and shown."""

import math
from collections.abc import Mapping
from typing import NamedTuple


class Column(NamedTuple):
    """`style` is a format specification; a column without one is text."""

    heading: str
    style: str = ""


_COUNTS = (
    *("CA", "FR", "CR", "PFA", "GFA", "responses", "speakers", "mistakes", "referred", "count"),
    *("substitutions", "deletions", "insertions", "words", "missing", "jobs"),
)
_COLUMNS = {
    **{name: Column(name[0].upper() + name[1:], ",.0f") for name in _COUNTS},
    **{name: Column(name, ".2f") for name in ("D", "Da", "Dfull")},
    **{name: Column(name, ".3f") for name in ("AUC", "ECE", "p")},
    **{name: Column(name.title(), ".3f") for name in ("threshold", "precision", "recall")},
    "Score": Column("Score", ".2f"),
    "Dfull_at_0.5": Column("Dfull at 0.5", ".2f"),
    "published_Dfull": Column("Published", ".2f"),
    "difference": Column("Gain over the rule", "+.2f"),
    "correct_accepted": Column("Correct accepted", ".1%"),
    "incorrect_rejected": Column("Incorrect rejected", ".1%"),
    "share": Column("Share asked for", ".0%"),
    "share_referred": Column("Share referred", ".1%"),
    "share_mistaken": Column("Share", ".0%"),
    "not_judged": Column("Not judged", ",.0f"),
    "WER": Column("WER, %", ".1f"),
    "F05": Column("F0.5", ".3f"),
    "F05_best": Column("F0.5 at best", ".3f"),
    "seconds": Column("Seconds", ",.1f"),
    "memory_mb": Column("Memory, MB", ",.0f"),
}


def column(name: str) -> Column:
    return _COLUMNS.get(name) or Column(name[:1].upper() + name[1:].replace("_", " "))


def cell(row: Mapping[str, str], name: str, suffix: str = "") -> str:
    """The row's `name`, or with a suffix such as `_low` a bound of it, in that column's style."""
    text, style = row.get(name + suffix, ""), column(name).style
    if not style:
        return text
    if not text:
        return "–"
    value = float(text)
    if math.isnan(value):
        return "undefined"
    return str(value).replace("inf", "∞") if math.isinf(value) else format(value, style)


def finite(text: str) -> float:
    """A cell as a number to draw: nan, which leaves a gap, unless it is finite."""
    value = float(text or "nan")
    return value if math.isfinite(value) else math.nan

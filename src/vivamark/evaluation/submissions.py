"""Reads systems' verdicts from their tables and lines them up with the labelled responses."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vivamark.corpus.problems import Problem, ProblemError
from vivamark.corpus.responses import rows_with_ids
from vivamark.corpus.tables import Row, read_table
from vivamark.evaluation.truth import Judgements, Truth
from vivamark.grading.scores import COLUMNS as SCORE_COLUMNS

JUDGEMENTS = ("accept", "reject", "error")
_IDS_NAMED = 5


def read_decisions(path: Path, expected_ids: Sequence[str]) -> dict[str, Row]:
    """Rows by Id, of our decisions table or a Shared Task submission: one for each expected Id."""
    table = read_table(path, ["Id", "Judgement"], ["Score"], {"Judgment": "Judgement"})
    rows = {row["Id"]: row for row in rows_with_ids(path, table)}
    for row in rows.values():
        if row["Judgement"].casefold() not in JUDGEMENTS:
            cause = f'the Judgement is "{row["Judgement"]}". Write accept or reject.'
            raise ProblemError(Problem("bad judgement", path, row.number, cause))
        row["Judgement"] = row["Judgement"].casefold()

    expected = set(expected_ids)
    missing = [id for id in expected_ids if id not in rows]
    extra = [id for id in rows if id not in expected]
    causes = []
    if extra:
        causes.append(f"no labels for {len(extra)} of its Ids ({_some(extra)})")
    if missing:
        causes.append(f"no row for {len(missing)} of the labelled Ids ({_some(missing)})")
    if causes:
        cause = (
            f"the table has {' and '.join(causes)}. "
            "Give each Id of the test set one row, written exactly as it is there."
        )
        place = rows[extra[0]].number if extra else None
        raise ProblemError(Problem("wrong Ids", path, place, cause))
    return rows


def decided(system: str, path: Path, decisions: dict[str, Row], truth: Truth) -> Judgements:
    """The verdicts in `read_decisions`' rows. Their Judgement counts, whatever their Score."""
    rows = [decisions[response.id] for response in truth.responses]
    verdicts = np.array([row["Judgement"] for row in rows])
    scores = [np.nan if row["Judgement"] == "error" else _score(path, row) for row in rows]
    return Judgements(system, verdicts == "accept", np.array(scores), verdicts != "error")


def read_scores(path: Path, truth: Truth) -> list[Judgements]:
    """The systems of a table of scores, each accepting where its threshold is reached."""
    systems: dict[str, dict[str, Row]] = {}
    for row in read_table(path, SCORE_COLUMNS):
        systems.setdefault(row["system"], {})[row["Id"]] = row

    found = []
    for system, rows in systems.items():
        first = next(iter(rows.values()))
        threshold = float(first["threshold"])
        scores = np.array(
            [_score(path, rows[one.id]) if one.id in rows else np.nan for one in truth.responses]
        )
        accepted, judged = scores >= threshold, ~np.isnan(scores)
        found.append(Judgements(system, accepted, scores, judged, threshold, first["tuned_on"]))
    return found


def _score(path: Path, row: Row) -> float:
    if "Score" not in row:
        return np.nan
    try:
        # A spreadsheet may have saved the table with decimal commas.
        score = float(row["Score"].replace(",", "."))
    except ValueError:
        score = np.nan
    if not math.isfinite(score):
        cause = f'the Score is "{row["Score"]}". Give a finite number, or remove the column.'
        raise ProblemError(Problem("bad score", path, row.number, cause))
    return score


def _some(ids: Sequence[str]) -> str:
    named = ", ".join(f'"{id}"' for id in ids[:_IDS_NAMED])
    return named + (", ..." if len(ids) > _IDS_NAMED else "")

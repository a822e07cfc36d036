"""The decisions on a test set, made the way users' responses are judged."""

from dataclasses import replace
from pathlib import Path

from vivamark.assessor import Assessor
from vivamark.corpus.nbest import read_nbest, write_nbest
from vivamark.corpus.prepared import load_responses
from vivamark.corpus.tables import read_table, write_table
from vivamark.decisions import COLUMNS


def decide(
    model: Path,
    responses: Path,
    nbest: Path,
    decisions: Path,
    hypotheses: Path,
    threads: int,
    problems: Path | None = None,
) -> None:
    """Write a decision for every response; `problems` says why a recording was not decoded."""
    rows, lists = load_responses(responses), read_nbest(nbest)
    causes = {row["Id"]: row["Cause"] for row in read_table(problems, ["Id"])} if problems else {}
    judged = (
        replace(each, reason=causes.get(each.id, each.reason))
        if each.judgement == "error"
        else each
        for each in Assessor(model, threads=threads).grade_all(rows, lists)
    )
    write_table(decisions, COLUMNS, (decision.row() for decision in judged))
    write_nbest(hypotheses, {row.id: lists[row.id] for row in rows if row.id in lists})

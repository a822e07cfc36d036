"""Transcripts that other recognisers made of a corpus's recordings."""

from dataclasses import replace
from pathlib import Path

from vivamark.corpus.nbest import one_best, read_nbest
from vivamark.corpus.problems import ProblemError
from vivamark.corpus.records import NBest
from vivamark.corpus.responses import rows_with_ids
from vivamark.corpus.tables import Row, Table, read_table, read_text
from vivamark.corpus.text import normalise


def read_hypotheses(path: Path) -> NBest:
    """Normalised hypotheses from a table of Id and RecResult, an n-best table or Kaldi text."""
    try:
        table = read_table(path, ["Id", "RecResult"], ["Rank"], {"Text": "RecResult"})
    except ProblemError as error:
        if error.problem.kind != "missing column" or path.suffix.lower() in {".csv", ".tsv"}:
            raise
        table = _kaldi_text(path)
    if "Rank" not in table.columns:
        return one_best(
            (row["Id"], normalise(row["RecResult"])) for row in rows_with_ids(path, table)
        )
    return {
        key: [replace(each, text=normalise(each.text)) for each in hypotheses]
        for key, hypotheses in read_nbest(path).items()
    }


def _kaldi_text(path: Path) -> Table:
    """Each line is an Id and then its words."""
    table = Table(["Id", "RecResult"])
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if words := line.split():
            row = Row(Id=words[0], RecResult=" ".join(words[1:]))
            row.number = number
            table.append(row)
    return table

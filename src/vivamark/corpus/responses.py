"""Users' tables of responses, in the Shared Task's layout."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from vivamark.corpus.problems import Problem, Report, stop
from vivamark.corpus.records import Labels, Response
from vivamark.corpus.tables import Row, Table, read_table
from vivamark.corpus.text import normalise, tidy

LABELS = ("language", "meaning")
COLUMNS = (
    *("Id", "Prompt", "Wavfile", "RecResult", "Transcription"),
    *LABELS,
    *("Speaker", "Age", "Gender"),
)
_ALIASES = {"FullyAcceptable": "language", "MeaningAcceptable": "meaning"}
_VERDICTS = dict.fromkeys(["correct", "true", "yes", "1"], True) | dict.fromkeys(
    ["incorrect", "false", "no", "0"], False
)


def read_responses(path: Path, audio: Path | None = None) -> list[Response]:
    """The rows in their order, with texts normalised. Recordings are named only with `audio`."""
    required = ["Id", "Prompt", *(["Wavfile"] if audio else [])]
    return [response for _, response in numbered_responses(path, audio, required)]


def numbered_responses(
    path: Path, audio: Path | None, required: Sequence[str], report: Report = stop
) -> Iterator[tuple[int, Response]]:
    """Each usable row's number and response. Labels that are `required` may not be left empty."""
    path = Path(path)
    table = read_table(path, required, COLUMNS, _ALIASES, report)
    for row in rows_with_ids(path, table, report):
        if "Prompt" in required and not tidy(row["Prompt"]):
            report(Problem("empty cell", path, row.number, "the Prompt is empty."))
            continue
        response = Response(
            id=row["Id"],
            prompt=tidy(row.get("Prompt", "")),
            speaker=row.get("Speaker", ""),
            recording=Path(audio) / row["Wavfile"].replace("\\", "/") if audio else None,
            recognised=normalise(row["RecResult"]) if "RecResult" in row else None,
            transcription=normalise(row["Transcription"]) if "Transcription" in row else None,
            labels=_labels(path, row, report if "language" in required else lambda _: None),
            source=path.stem,
            age=row.get("Age", ""),
            gender=row.get("Gender", ""),
        )
        yield row.number, response


def rows_with_ids(path: Path, table: Table, report: Report = stop) -> Iterator[Row]:
    """The rows whose Id is neither empty nor a repeat; the others are reported."""
    first_rows: dict[str, int] = {}
    for row in table:
        if not row["Id"]:
            report(Problem("empty cell", path, row.number, "the Id is empty."))
        elif (first := first_rows.setdefault(row["Id"], row.number)) != row.number:
            cause = f'the Id "{row["Id"]}" is also in row {first}. Give each row its own Id.'
            report(Problem("repeated Id", path, row.number, cause))
        else:
            yield row


def _labels(path: Path, row: Row, report: Report) -> Labels | None:
    verdicts = []
    for column in LABELS:
        cell = row.get(column, "")
        if cell.casefold() not in _VERDICTS:
            cause = f'the {column} label is "{cell}". Write correct or incorrect.'
            report(Problem("bad label", path, row.number, cause))
            return None
        verdicts.append(_VERDICTS[cell.casefold()])
    return Labels(*verdicts)

"""Users' tables of responses, in the Shared Task's layout."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from vivamark.corpus.problems import Problem, Report, ignore, stop
from vivamark.corpus.records import Labels, Response
from vivamark.corpus.tables import Row, Table, read_table
from vivamark.corpus.text import normalise, tidy

LABELS = ("language", "meaning")
COLUMNS = (
    *("Id", "Prompt", "Wavfile", "RecResult", "Transcription"),
    *LABELS,
    *("Speaker", "Age", "Gender"),
)
ALIASES = {"FullyAcceptable": "language", "MeaningAcceptable": "meaning", "Response": "RecResult"}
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
    table = read_table(path, required, COLUMNS, ALIASES, report)
    for row in rows_with_ids(path, table, report):
        response = Response(
            id=row["Id"],
            prompt=tidy(row.get("Prompt", "")),
            speaker=row.get("Speaker", ""),
            recording=recording_path(audio, row["Wavfile"]) if audio else None,
            recognised=normalise(row["RecResult"]) if "RecResult" in row else None,
            transcription=normalise(row["Transcription"]) if "Transcription" in row else None,
            labels=_labels(path, row, report if "language" in required else ignore),
            source=path.stem,
            age=row.get("Age", ""),
            gender=row.get("Gender", ""),
        )
        yield row.number, response


def recording_path(audio: Path, name: str) -> Path:
    """The file that a Wavfile cell names; Windows writes its folders with backslashes."""
    return Path(audio) / name.replace("\\", "/")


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

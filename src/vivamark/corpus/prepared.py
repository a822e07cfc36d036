"""The checked tables that the corpus stage hands to all later ones."""

from collections.abc import Iterable
from pathlib import Path

from vivamark.corpus.records import Labels, Response
from vivamark.corpus.tables import Row, read_table, write_table


def load_responses(path: Path) -> list[Response]:
    """Read what `save_responses` wrote."""
    return [_response(row) for row in read_table(path, ["Id", "Prompt"])]


def save_responses(path: Path, responses: Iterable[Response]) -> None:
    """A column is left out unless every response has it."""
    rows = [_row(response) for response in responses]
    columns = [name for name in _row(Response("", "")) if all(r[name] is not None for r in rows)]
    write_table(path, columns, rows)


def recording_stamp(recording: Path) -> str:
    """Changes when the file does, and with it the table, so that later stages run again."""
    try:
        status = recording.stat()
    except (OSError, ValueError):
        return "missing"
    return f"{status.st_size}@{status.st_mtime_ns}"


def _row(response: Response) -> dict[str, object]:
    labels, recording = response.labels, response.recording
    words = {True: "correct", False: "incorrect"}
    return {
        "Id": response.id,
        "Prompt": response.prompt,
        "Speaker": response.speaker,
        "Wavfile": recording,
        "Stamp": recording and recording_stamp(recording),
        "RecResult": response.recognised,
        "Transcription": response.transcription,
        "language": labels and words[labels.language],
        "meaning": labels and words[labels.meaning],
        "Source": response.source,
        "Age": response.age,
        "Gender": response.gender,
    }


def _response(row: Row) -> Response:
    labelled = "language" in row
    return Response(
        id=row["Id"],
        prompt=row["Prompt"],
        speaker=row["Speaker"],
        recording=Path(row["Wavfile"]) if "Wavfile" in row else None,
        recognised=row.get("RecResult"),
        transcription=row.get("Transcription"),
        labels=Labels(row["language"] == "correct", row["meaning"] == "correct")
        if labelled
        else None,
        source=row["Source"],
        age=row["Age"],
        gender=row["Gender"],
    )

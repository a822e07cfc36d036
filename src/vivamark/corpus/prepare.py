"""Turns a corpus's own files into the tables that later stages read."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from vivamark.corpus.nbest import one_best, write_nbest
from vivamark.corpus.prepared import save_responses
from vivamark.corpus.problems import Problem, ProblemError
from vivamark.corpus.recognisers import read_hypotheses
from vivamark.corpus.records import NBest, Response
from vivamark.corpus.responses import LABELS, numbered_responses
from vivamark.corpus.tables import read_table

TRUTH_COLUMNS = ["Id", *LABELS]


def needed_columns(training: bool, speech: bool) -> list[str]:
    """What a training table or a test table must have."""
    columns = ["Id", "Prompt", "Wavfile" if speech else "RecResult"]
    return [*columns, *(["Transcription"] if speech else []), *LABELS] if training else columns


def prepare_training(
    tables: Sequence[Path],
    audio: Sequence[str | None],
    speaker_pattern: str,
    responses: Path,
    given: Path,
    **rerun_triggers: object,
) -> None:
    """Join the training files. Each Id gets its file's name, since files may share Ids."""
    joined = []
    for table, folder in zip(tables, audio, strict=True):
        for response in _read(table, folder, speaker_pattern, training=True):
            key = _training_id(table, response.id)
            joined.append(replace(response, id=key, speaker=response.speaker or key))
    _save(joined, responses, given)


def prepare_test_set(
    table: Path,
    audio: str | None,
    speaker_pattern: str,
    responses: Path,
    given: Path,
    **rerun_triggers: object,
) -> None:
    """The set as systems may see it, without labels or transcriptions."""
    rows = _read(table, audio, speaker_pattern, training=False)
    _save([replace(row, labels=None, transcription=None) for row in rows], responses, given)


def prepare_truth(
    table: Path, judgements: Path, audio: str | None, speaker_pattern: str, truth: Path
) -> None:
    """The set with the labels and transcriptions that `judgements` has for its Ids."""
    judged = {row.id: row for _, row in numbered_responses(judgements, None, TRUTH_COLUMNS)}
    rows = []
    for row in _read(table, audio, speaker_pattern, training=False):
        if (known := judged.get(row.id)) is None:
            raise ProblemError(unjudged(table, None, row.id, judgements))
        rows.append(
            replace(
                row,
                labels=known.labels,
                transcription=known.transcription,
                speaker=row.speaker or known.speaker,
                age=row.age or known.age,
                gender=row.gender or known.gender,
            )
        )
    save_responses(truth, rows)


def unjudged(table: Path, row: int | None, key: str, judgements: Path) -> Problem:
    cause = f'the Id "{key}" has no labels in {judgements}. Add them, or remove the row.'
    return Problem("bad label", table, row, cause)


def prepare_other_recogniser(
    tables: Sequence[Path], hypotheses: Sequence[Path], training: bool, nbest: Path
) -> None:
    """One recogniser's hypotheses for the Ids of the tables, with one file for each table."""
    found: NBest = {}
    for table, file in zip(tables, hypotheses, strict=True):
        heard = read_hypotheses(file)
        for row in read_table(table, ["Id"]):
            if row["Id"] in heard:
                found[_training_id(table, row["Id"]) if training else row["Id"]] = heard[row["Id"]]
    write_nbest(nbest, found)


def _training_id(table: Path, key: str) -> str:
    return f"{table.stem}/{key}"


def _read(table: Path, audio: str | None, speaker_pattern: str, training: bool) -> list[Response]:
    folder = Path(audio).absolute() if audio else None
    names = {row["Id"]: row.get("Wavfile", "") for row in read_table(table, ["Id"], ["Wavfile"])}
    responses = []
    for _, row in numbered_responses(table, folder, needed_columns(training, bool(audio))):
        named = re.search(speaker_pattern, names[row.id])
        responses.append(replace(row, speaker=row.speaker or (named[0] if named else "")))
    return responses


def _save(rows: Sequence[Response], responses: Path, given: Path) -> None:
    save_responses(responses, rows)
    texts = ((row.id, row.recognised) for row in rows if row.recognised is not None)
    write_nbest(given, one_best(texts))

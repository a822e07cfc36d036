"""Tells Snakemake when a recording has changed, without making each one an input."""

import hashlib
from functools import cache
from pathlib import Path

from vivamark.corpus.prepared import recording_stamp
from vivamark.corpus.responses import recording_path
from vivamark.corpus.tables import read_table
from vivamark.errors import InputError


@cache
def recordings_digest(table: Path, audio: Path | None, generated: bool = False) -> str:
    """A digest of the sizes and dates of the table's recordings.

    Recordings that the workflow has `generated` count only if changed after their table was
    written, so that the digest is the same before and after the job that makes them.
    """
    try:
        rows = read_table(table, ["Wavfile"]) if audio else []
    except InputError:
        rows = []  # the corpus check has the message for this
    files = [recording_path(audio, row["Wavfile"]) for row in rows if audio]
    if generated and files:
        written = table.stat().st_mtime
        files = [file for file in files if not file.exists() or file.stat().st_mtime > written]
    return hashlib.sha256(" ".join(map(recording_stamp, files)).encode()).hexdigest()[:12]

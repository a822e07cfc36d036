"""Recordings that are named by their paths and not by a table."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from vivamark.errors import InputError

# Chosen by what it is not, so that a recording in an odd format is reported and not passed over.
_NOT_AUDIO = {".csv", ".tsv", ".txt", ".xml", ".json", ".jsonl", ".md", ".xls", ".xlsx", ".ods"}
_NOT_AUDIO |= {".doc", ".docx", ".odt", ".pdf", ".jpg", ".jpeg", ".png", ".db", ".ini", ".zip"}


def find_recordings(paths: Iterable[Path]) -> dict[str, Path]:
    """The files, and those below the folders, by Id: the stem, or the path if stems clash."""
    files = dict.fromkeys(
        file for path in paths for file in (_below(path) if path.is_dir() else [path])
    )
    stems = Counter(file.stem for file in files)
    found = {file: file.stem if stems[file.stem] == 1 else str(file) for file in files}
    if len(set(found.values())) < len(found):  # such as a.wav, a.mp3 and a.wav.flac
        return {str(file): file for file in files}
    return {id: file for file, id in found.items()}


def _below(folder: Path) -> list[Path]:
    files = [
        file
        for file in sorted(folder.rglob("*"))
        if not file.is_dir()
        and file.suffix.lower() not in _NOT_AUDIO
        and not any(part.startswith(".") for part in file.relative_to(folder).parts)
    ]
    if not files:
        raise InputError(f"The folder {folder} holds no recordings.")
    return files

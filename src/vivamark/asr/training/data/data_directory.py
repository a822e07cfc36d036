"""Reads an extra training corpus from a Kaldi data directory."""

import math
from collections.abc import Sequence
from pathlib import Path

from vivamark.asr.training.data.utterances import Utterance, within_words, write_utterances
from vivamark.corpus.text import normalise
from vivamark.errors import InputError


def read_data_directory(
    files: Sequence[Path], utterances: Path, most_words: int | None = None
) -> None:
    """`text`, `wav.scp` and `utt2spk`, and `segments` if it is there.

    A speaker's utterances are taken at random, until they have `most_words`.
    """
    folder = files[0].parent
    recordings = {
        key: _recording(folder / "wav.scp", line, entry)
        for key, (line, entry) in _table(folder / "wav.scp").items()
    }
    speakers = _table(folder / "utt2spk")
    segments = _table(folder / "segments") if (folder / "segments").exists() else None
    listed = []
    for key, (line, text) in _table(folder / "text").items():
        try:
            recording, segment = key, None
            if segments is not None:
                recording, start, end = segments[key][1].split()[:3]
                segment = (float(start), float(end))
            speaker = f"{folder}/{speakers[key][1]}"
            words = normalise(" ".join(word for word in text.split() if word[0] not in "<["))
            listed.append(
                Utterance(recordings[recording], speaker, words, segment=segment, origin="extra")
            )
        except (KeyError, ValueError):
            raise InputError(
                f"{folder / 'text'}, row {line}: {key} lacks a sound entry in wav.scp, utt2spk or "
                "segments. Kaldi's utils/fix_data_dir.sh removes such utterances."
            ) from None
    write_utterances(
        utterances, within_words(listed, lambda u: u.speaker, most_words or math.inf, 0)
    )


def _table(path: Path) -> dict[str, tuple[int, str]]:
    """The line number and the rest of the line, by key."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path} cannot be read as part of a data directory: {error}") from None
    table: dict[str, tuple[int, str]] = {}
    for number, line in enumerate(lines, start=1):
        if line.strip():
            key, *rest = line.split(maxsplit=1)
            if key in table:
                raise InputError(f"{path}, rows {table[key][0]} and {number}: both are {key}.")
            table[key] = (number, "".join(rest).strip())
    return table


def _recording(listing: Path, line: int, entry: str) -> str:
    """Kaldi reads relative paths from the recipe's folder, which is above the data directory."""
    folder = listing.resolve().parent
    for base in (folder, *folder.parents):
        if (base / entry).is_file():
            return str(base / entry)
    cause = "is a command, and commands are not run" if entry.endswith("|") else "is not a file"
    raise InputError(f'{listing}, row {line}: "{entry}" {cause}. Give the path of the recording.')

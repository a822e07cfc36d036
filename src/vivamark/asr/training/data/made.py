"""A folder of recordings that the workflow has made: spoken by synthesis, spliced, or noise."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from vivamark.asr.frontend.activity import RATE
from vivamark.asr.training.data.utterances import Utterance, read_utterances, write_utterances

_LISTING = "utterances.jsonl"


def write_made(folder: Path, made: Iterable[tuple[Utterance, np.ndarray]]) -> None:
    from scipy.io import wavfile

    folder.mkdir()
    listed = []
    for number, (utterance, samples) in enumerate(made):
        listed.append(replace(utterance, recording=f"{number}.wav"))
        loudest = max(float(np.abs(samples).max()), 1.0)
        wavfile.write(folder / f"{number}.wav", RATE, (samples / loudest * 32767).astype(np.int16))
    write_utterances(folder / _LISTING, listed)


def read_made(folder: Path) -> list[Utterance]:
    listed = read_utterances(folder / _LISTING)
    return [replace(u, recording=str(folder / u.recording)) for u in listed]

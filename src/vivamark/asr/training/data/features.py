"""Computes a shard's features once, and gives them back without holding them in memory."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from vivamark.asr.archives import read_matrices, write_matrices
from vivamark.asr.frontend.activity import RATE, active_span
from vivamark.asr.frontend.front_end import FrontEnd, Speech, frames_a_second, gmm_frames
from vivamark.asr.training.data.utterances import Utterance, read_utterances
from vivamark.corpus.audio import read_audio
from vivamark.errors import InputError

_LONGEST_MEETING_SECONDS = 3 * 3600


class _Place(NamedTuple):
    """An utterance's first frame in its shard's file, and the rest of its `Speech`."""

    first: int
    start: float
    edges: list[int]


def extract_features(
    utterances: Path,
    front_end: Path,
    folder: Path,
    shard: str,
    shards: int,
    threads: int,
    for_network: bool = True,
) -> None:
    """Unreadable recordings are noted with the cause. Those without speech get no frames."""
    # Imported here: scipy.signal takes half a second, and most jobs only read features.
    from vivamark.asr.training.data.perturbation import perturb

    compute = FrontEnd(front_end, threads) if for_network else None
    rate = frames_a_second(front_end)
    folder.mkdir()
    places: dict[str, _Place] = {}
    problems: dict[str, str] = {}
    frame_shape: list[int] = []

    def computed() -> Iterator[tuple[str, np.ndarray]]:
        written = 0
        # In order of file, so that a long recording is read once for all its segments.
        listed = read_utterances(utterances)[int(shard) :: shards]
        with (folder / "network.f16").open("wb") as file:
            for utterance in sorted(listed, key=lambda u: u.recording):
                try:
                    clean = degraded = utterance_samples(utterance)
                except InputError as error:
                    problems[utterance.key] = str(error)
                    continue
                if utterance.perturbation is not None and active_span(clean):
                    clean, degraded = perturb(clean, utterance.perturbation)
                if not (span := active_span(degraded)) or not clean[span].any():
                    continue
                mfcc = gmm_frames(clean[span], rate)
                edges = [0, len(mfcc)]
                if compute:
                    speech = compute.for_network(degraded, span)
                    file.write(speech.frames.tobytes())
                    frame_shape[:], edges = speech.frames.shape[1:], speech.edges
                places[utterance.key] = _Place(written, span.start / RATE, edges)
                written += len(mfcc)
                yield utterance.key, mfcc

    write_matrices(folder / "mfcc.ark", computed())
    index = {"shape": frame_shape, "places": places, "problems": problems}
    (folder / "index.json").write_text(json.dumps(index), encoding="utf-8")


def utterance_samples(utterance: Utterance) -> np.ndarray:
    if utterance.segment is None:
        return read_audio(Path(utterance.recording), RATE)
    start, end = (round(seconds * RATE) for seconds in utterance.segment)
    return _long_recording(utterance.recording)[start : end if end > 0 else None]


@lru_cache(maxsize=1)
def _long_recording(path: str) -> np.ndarray:
    return read_audio(Path(path), RATE, max_seconds=_LONGEST_MEETING_SECONDS)


class FeatureStore:
    """The features of one or more shards, by utterance key."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self.problems: dict[str, str] = {}
        self._folders = list(folders)
        self._places: dict[str, tuple[Path, _Place]] = {}
        self.frame_shape: tuple[int, ...] = ()
        for folder in self._folders:
            index = json.loads((folder / "index.json").read_text(encoding="utf-8"))
            self.problems |= index["problems"]
            self.frame_shape = tuple(index["shape"]) or self.frame_shape
            for key, place in index["places"].items():
                self._places[key] = (folder / "network.f16", _Place(*place))

    def __contains__(self, key: str) -> bool:
        return key in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def length(self, key: str) -> int:
        return self._places[key][1].edges[-1]

    def start(self, key: str) -> float:
        return self._places[key][1].start

    def for_network(self, key: str) -> Speech:
        path, place = self._places[key]
        size = int(np.prod(self.frame_shape))
        values = np.fromfile(
            path, np.float16, place.edges[-1] * size, offset=2 * size * place.first
        )
        return Speech(values.reshape(-1, *self.frame_shape), place.start, place.edges)

    def for_gmm(self) -> Iterator[tuple[str, np.ndarray]]:
        for folder in self._folders:
            yield from read_matrices(folder / "mfcc.ark")

"""Computes a shard's features once, and gives them back without holding them in memory."""

import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import numpy as np

from vivamark.asr.archives import read_matrices, write_matrices
from vivamark.asr.frontend.front_end import RATE, FrontEnd, may_hold_speech
from vivamark.asr.training.data.utterances import Utterance, read_utterances
from vivamark.corpus.audio import read_audio
from vivamark.errors import InputError

_LONGEST_MEETING_SECONDS = 3 * 3600


def extract_features(
    utterances: Path, front_end: Path, folder: Path, shard: str, shards: int, threads: int
) -> None:
    """Unreadable recordings are noted with the cause. Those without speech get no frames."""
    # Imported here: scipy.signal takes half a second, and most jobs only read features.
    from vivamark.asr.training.data.perturbation import perturb

    compute = FrontEnd(front_end, threads)
    folder.mkdir()
    spans: dict[str, tuple[int, int]] = {}
    problems: dict[str, str] = {}
    frame_shape: list[int] = []

    def gmm_frames() -> Iterator[tuple[str, np.ndarray]]:
        start = 0
        # In order of file, so that a long recording is read once for all its segments.
        listed = read_utterances(utterances)[int(shard) :: shards]
        with (folder / "network.f16").open("wb") as file:
            for utterance in sorted(listed, key=lambda u: u.recording):
                try:
                    clean = degraded = _samples(utterance)
                except InputError as error:
                    problems[utterance.key] = str(error)
                    continue
                if not may_hold_speech(clean):
                    continue
                if utterance.perturbation is not None:
                    clean, degraded = perturb(clean, utterance.perturbation)
                frames = compute.for_network(degraded)
                file.write(frames.tobytes())
                frame_shape[:] = frames.shape[1:]
                spans[utterance.key] = (start, start := start + len(frames))
                yield utterance.key, compute.for_gmm(clean)

    write_matrices(folder / "mfcc.ark", gmm_frames())
    index = {"shape": frame_shape, "spans": spans, "problems": problems}
    (folder / "index.json").write_text(json.dumps(index), encoding="utf-8")


def _samples(utterance: Utterance) -> np.ndarray:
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
        self._places: dict[str, tuple[Path, int, int]] = {}
        self.frame_shape: tuple[int, ...] = ()
        for folder in self._folders:
            index = json.loads((folder / "index.json").read_text(encoding="utf-8"))
            self.problems |= index["problems"]
            self.frame_shape = tuple(index["shape"]) or self.frame_shape
            for key, (start, end) in index["spans"].items():
                self._places[key] = (folder / "network.f16", start, end)

    def __contains__(self, key: str) -> bool:
        return key in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def length(self, key: str) -> int:
        _, start, end = self._places[key]
        return end - start

    def for_network(self, key: str, first: int = 0, count: int | None = None) -> np.ndarray:
        """An utterance's frames, or `count` of them from `first`."""
        path, start, end = self._places[key]
        size = int(np.prod(self.frame_shape))
        frames = min(count or end - start, end - start - first)
        values = np.fromfile(path, np.float16, frames * size, offset=2 * size * (start + first))
        return values.reshape(frames, *self.frame_shape)

    def for_gmm(self) -> Iterator[tuple[str, np.ndarray]]:
        for folder in self._folders:
            yield from read_matrices(folder / "mfcc.ark")

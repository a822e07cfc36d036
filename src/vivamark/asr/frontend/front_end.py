"""From samples to the frames that the GMMs and the network read."""

import json
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from _kalpy.feat import Mfcc, MfccOptions

from vivamark.asr.frontend.activity import BLOCK, RATE, window_edges
from vivamark.asr.frontend.encoder import FRAMES_A_SECOND, SpeechEncoder

_LEVEL = 0.05


@dataclass(frozen=True)
class Speech:
    """The part of a recording from `start` seconds, as frames x layers x width.

    The encoder has read the frames between each two `edges` on their own.
    """

    frames: np.ndarray
    start: float
    edges: list[int]


class FrontEnd:
    """Every statistic is the recording's own, so no other recording can change its result."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self.frames_a_second = frames_a_second(folder)
        pretrained = _kind(folder) == "encoder"
        self._encoder = SpeechEncoder(folder / "encoder", threads) if pretrained else None

    def for_network(self, samples: np.ndarray, span: slice) -> Speech:
        """As many frames as `gmm_frames` gives for that span."""
        samples, start = samples[span], span.start / RATE
        if self._encoder is None:
            frames = _mfcc(samples, self.frames_a_second, filters=40, coefficients=40)
            return Speech(frames[:, None].astype(np.float16), start, [0, len(frames)])
        edges, levelled = window_edges(samples), _levelled(samples)
        windows = [self._encoder(levelled[a * BLOCK : b * BLOCK]) for a, b in pairwise(edges)]
        return Speech(np.concatenate(windows), start, edges)


def gmm_frames(samples: np.ndarray, frames_a_second: int) -> np.ndarray:
    """Frames x 13 MFCCs, after CMVN."""
    return _mfcc(samples, frames_a_second, filters=23, coefficients=13)


def frames_a_second(folder: Path) -> int:
    return {"encoder": FRAMES_A_SECOND, "mfcc": 100}[_kind(folder)]


def _mfcc(samples: np.ndarray, rate: int, filters: int, coefficients: int) -> np.ndarray:
    options = MfccOptions()
    options.frame_opts.frame_shift_ms = 1000 / rate
    options.frame_opts.snip_edges = False
    options.frame_opts.dither = 0.0  # Kaldi's is unseeded
    options.mel_opts.num_bins = filters
    options.num_ceps = coefficients
    options.use_energy = False
    dither = np.random.default_rng(0).standard_normal(len(samples), dtype=np.float32)
    matrix = Mfcc(options).compute(_levelled(samples) * 32768 + dither)
    frames = matrix.numpy()[: len(samples) * rate // RATE]
    return (frames - frames.mean(axis=0)) / frames.std(axis=0)


def _kind(folder: Path) -> str:
    return json.loads((folder / "front_end.json").read_text(encoding="utf-8"))["kind"]


def _levelled(samples: np.ndarray) -> np.ndarray:
    return (samples - samples.mean()) * np.float32(_LEVEL / samples.std())

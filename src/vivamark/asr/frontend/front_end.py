"""From samples to the frames that the GMMs and the network read."""

import json
from pathlib import Path

import numpy as np
from _kalpy.feat import Mfcc, MfccOptions

from vivamark.asr.frontend.encoder import FRAMES_A_SECOND, SpeechEncoder

RATE = 16000

_LEVEL = 0.05
_BLOCK = RATE // 50
_SHORTEST_BLOCKS = 8
_QUIETEST = 3e-5  # one step of 16-bit audio
_LEAST_SWING_DB = 4.0


def may_hold_speech(samples: np.ndarray) -> bool:
    """False for a click, silence, a hum or a hiss: speech lasts, and its loudness swings."""
    blocks = samples[: len(samples) // _BLOCK * _BLOCK].reshape(-1, _BLOCK)
    if len(blocks) < _SHORTEST_BLOCKS:
        return False
    # Differencing flattens the spectrum, so that rumble does not pass for a swing.
    loudness = np.sort(np.diff(blocks).std(axis=1))
    quiet, loud = loudness[len(loudness) // 10], loudness[-3]
    return bool(loud > _QUIETEST and loud > quiet * 10 ** (_LEAST_SWING_DB / 20))


class FrontEnd:
    """Every statistic is the recording's own, so no other recording can change its result."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self.frames_a_second = frames_a_second(folder)
        pretrained = _kind(folder) == "encoder"
        self._encoder = SpeechEncoder(folder / "encoder", threads) if pretrained else None

    def for_gmm(self, samples: np.ndarray) -> np.ndarray:
        """Frames x 13 MFCCs, after CMVN."""
        return self._mfcc(samples, filters=23, coefficients=13)

    def for_network(self, samples: np.ndarray) -> np.ndarray:
        """Frames x layers x width, with as many frames as `for_gmm` gives."""
        if self._encoder:
            return self._encoder(_levelled(samples))
        return self._mfcc(samples, filters=40, coefficients=40)[:, None].astype(np.float16)

    def _mfcc(self, samples: np.ndarray, filters: int, coefficients: int) -> np.ndarray:
        options = MfccOptions()
        options.frame_opts.frame_shift_ms = 1000 / self.frames_a_second
        options.frame_opts.snip_edges = False
        options.frame_opts.dither = 0.0  # Kaldi's is unseeded
        options.mel_opts.num_bins = filters
        options.num_ceps = coefficients
        options.use_energy = False
        dither = np.random.default_rng(0).standard_normal(len(samples), dtype=np.float32)
        matrix = Mfcc(options).compute(_levelled(samples) * 32768 + dither)
        frames = matrix.numpy()[: len(samples) * self.frames_a_second // RATE]
        return (frames - frames.mean(axis=0)) / frames.std(axis=0)


def frames_a_second(folder: Path) -> int:
    return {"encoder": FRAMES_A_SECOND, "mfcc": 100}[_kind(folder)]


def _kind(folder: Path) -> str:
    return json.loads((folder / "front_end.json").read_text(encoding="utf-8"))["kind"]


def _levelled(samples: np.ndarray) -> np.ndarray:
    return (samples - samples.mean()) * np.float32(_LEVEL / samples.std())

"""Changes of speed, room, noise and microphone that make a training recording another one."""

import numpy as np
from scipy.signal import fftconvolve, lfilter, resample_poly

from vivamark.asr.frontend.activity import RATE
from vivamark.asr.training.data.noises import hiss, non_speech

_SPEEDS_PERCENT = (90, 95, 105, 110)
_SNR_DB = (5.0, 30.0)
_ECHOING_SHARE, _NOISY_SHARE, _DISTURBED_SHARE, _NARROW_BAND_SHARE = 0.3, 0.6, 0.25, 0.3


def perturb(samples: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The recording at another speed, and the same degraded. The first is the one to align."""
    chance = np.random.default_rng(seed)
    clean = resample_poly(samples, 100, chance.choice(_SPEEDS_PERCENT))
    level = clean.std()
    disturbed = chance.random() < _DISTURBED_SHARE
    if disturbed:  # with time to be heard on its own, before and after the speech
        clean = np.pad(clean, chance.integers(RATE, size=2))
    degraded = lfilter([1, chance.uniform(-0.7, 0.7)], [1], clean)
    if chance.random() < _ECHOING_SHARE:
        degraded = fftconvolve(degraded, _room(chance))[: len(clean)]
    degraded *= clean.std() / degraded.std()
    if disturbed:
        degraded += level * chance.uniform(0.2, 1.2) * non_speech(len(clean), chance)
    if chance.random() < _NOISY_SHARE:
        degraded += level * 10 ** (-chance.uniform(*_SNR_DB) / 20) * hiss(len(clean), chance)
    if chance.random() < _NARROW_BAND_SHARE:
        degraded = narrow_band(degraded)
    return clean.astype(np.float32), degraded.astype(np.float32)


def narrow_band(samples: np.ndarray) -> np.ndarray:
    """16 kHz samples as they would be after a trip through an 8 kHz file."""
    return resample_poly(resample_poly(samples, 1, 2), 2, 1)[: len(samples)].astype(np.float32)


def _room(chance: np.random.Generator) -> np.ndarray:
    """An impulse response: the direct sound, and a tail that falls by 60 dB."""
    length = round(chance.uniform(0.15, 0.7) * RATE)
    tail = chance.normal(size=length) * np.logspace(0, -3, length)
    return np.concatenate([[1], tail * chance.uniform(0.2, 1) / np.linalg.norm(tail)])

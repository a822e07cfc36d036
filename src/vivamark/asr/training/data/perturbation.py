"""Changes of speed, noise and bandwidth that make training copies of a recording."""

import numpy as np
from scipy.signal import lfilter, resample_poly

_SPEEDS_PERCENT = (90, 95, 105, 110)
_NOISY_SHARE = 0.6
_SNR_DB = (8.0, 30.0)
_NARROW_BAND_SHARE = 0.5


def perturb(samples: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The recording at another speed, and the same degraded. The first is the one to align."""
    chance = np.random.default_rng(seed)
    clean = resample_poly(samples, 100, chance.choice(_SPEEDS_PERCENT)).astype(np.float32)
    degraded = clean
    if chance.random() < _NOISY_SHARE:
        noise = lfilter([1], [1, -chance.uniform(0, 0.98)], chance.normal(size=len(clean)))
        gain = clean.std() / noise.std() * 10 ** (-chance.uniform(*_SNR_DB) / 20)
        degraded = degraded + gain * noise
    if chance.random() < _NARROW_BAND_SHARE:
        degraded = narrow_band(degraded)
    return clean, degraded.astype(np.float32)


def narrow_band(samples: np.ndarray) -> np.ndarray:
    """16 kHz samples as they would be after a trip through an 8 kHz file."""
    return resample_poly(resample_poly(samples, 1, 2), 2, 1)[: len(samples)].astype(np.float32)

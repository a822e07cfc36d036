"""Where in a recording there may be speech, and where a long one can be cut."""

import numpy as np

RATE = 16000
BLOCK = RATE // 50
LONGEST_WINDOW = 900
"""Blocks of 20 ms that the encoder reads at once. Attention's cost grows with the square."""

_BAND_EDGES_HZ = np.array([150, 400, 700, 1100, 1700, 2500, 3700])
_BLOCKS_SMOOTHED = 5
_SHORTEST_BLOCKS = 8
_QUIETEST = 3e-5  # one step of 16-bit audio
# Over the noise floor. Steady noise stays below the first; speech 10 dB above it passes the second.
_ACTIVE_DB, _LEAST_PEAK_DB = 4.5, 6.0
_RANGE_DB = 38.0
_BLOCKS_BEFORE, _BLOCKS_AFTER = 12, 16  # room for a weak consonant that the noise hides
_PAUSE_BLOCKS = 11


def active_span(samples: np.ndarray) -> slice | None:
    """The samples without the steady noise or silence around them; None if that is all there is."""
    blocks = _blocks(samples)
    sounding = blocks.std(axis=1) > _QUIETEST
    if sounding.sum() < _SHORTEST_BLOCKS:
        return None
    power = _smoothed(_band_power(blocks), _BLOCKS_SMOOTHED)
    # Digital silence says nothing of the room's noise.
    floor = np.percentile(power[sounding], 10, axis=0) + 1e-7 * power.max() + 1e-12
    rise = _decibels((power / floor).mean(axis=1))
    if rise.max() < _LEAST_PEAK_DB:
        return None
    loudness = _decibels(power.sum(axis=1))
    loudest = loudness[rise > _ACTIVE_DB].max()
    active = np.flatnonzero((rise > _ACTIVE_DB) & (loudness > loudest - _RANGE_DB))
    first, last = max(active[0] - _BLOCKS_BEFORE, 0), min(active[-1] + _BLOCKS_AFTER, len(blocks))
    return slice(int(first) * BLOCK, int(last) * BLOCK)


def window_edges(samples: np.ndarray) -> list[int]:
    """Block numbers from 0 to the end, at the quietest places that keep each window short."""
    loudness = _smoothed(np.diff(_blocks(samples)).var(axis=1, keepdims=True), _PAUSE_BLOCKS)[:, 0]
    edges, end = [0], len(loudness)
    while end - edges[-1] > LONGEST_WINDOW:
        first = edges[-1] + LONGEST_WINDOW // 2
        last = min(edges[-1] + LONGEST_WINDOW, end - LONGEST_WINDOW // 3)
        edges.append(first + int(loudness[first:last].argmin()))
    return [*edges, end]


def _blocks(samples: np.ndarray) -> np.ndarray:
    return samples[: len(samples) // BLOCK * BLOCK].reshape(-1, BLOCK)


def _band_power(blocks: np.ndarray) -> np.ndarray:
    spectrum = np.abs(np.fft.rfft(blocks * np.hanning(BLOCK))) ** 2
    return np.add.reduceat(spectrum, _BAND_EDGES_HZ * BLOCK // RATE, axis=1)[:, :-1]


def _smoothed(values: np.ndarray, width: int) -> np.ndarray:
    padded = np.pad(values, ((width // 2, width // 2), (0, 0)), mode="edge")
    return np.lib.stride_tricks.sliding_window_view(padded, width, axis=0).mean(axis=-1)


def _decibels(power: np.ndarray) -> np.ndarray:
    return 10 * np.log10(power + 1e-20)

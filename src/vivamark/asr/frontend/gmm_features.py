"""What a GMM reads: one linear transform of nine spliced MFCC frames. Deltas are one such."""

import numpy as np

_CONTEXT = 4
_COEFFICIENTS = 13
SPLICED = (2 * _CONTEXT + 1) * _COEFFICIENTS


def transformed(mfcc: np.ndarray, transform: np.ndarray) -> np.ndarray:
    padded = np.pad(mfcc, ((_CONTEXT, _CONTEXT), (0, 0)), mode="edge")
    spliced = np.hstack([padded[start : start + len(mfcc)] for start in range(2 * _CONTEXT + 1)])
    return spliced @ transform.T


def delta_transform() -> np.ndarray:
    """The MFCCs with their first and second differences, as Kaldi's add-deltas gives them."""
    slope = np.arange(-2, 3) / 10
    filters = [np.pad([1.0], 4), np.pad(slope, 2), np.convolve(slope, slope)]
    return np.kron(np.array(filters), np.eye(_COEFFICIENTS)).astype(np.float32)

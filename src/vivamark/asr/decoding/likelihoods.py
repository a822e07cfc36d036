"""What the acoustic network makes of each frame."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from vivamark.base.networks.onnx_session import open_session


class FrameScores(NamedTuple):
    """Log likelihoods of the HMM states and, from a network with CTC, log posteriors of phones."""

    states: np.ndarray
    phones: np.ndarray | None = None


class NetworkScorer:
    def __init__(self, folder: Path, threads: int | None) -> None:
        self._session = open_session(folder / "network.onnx", threads)

    def __call__(self, frames: np.ndarray) -> FrameScores:
        return FrameScores(*self._session.run(None, {"frames": frames.astype(np.float32)}))

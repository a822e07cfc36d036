"""Log likelihoods of the HMM states at each frame, from the network."""

from pathlib import Path

import numpy as np

from vivamark.base.networks.onnx_session import open_session


class NetworkScorer:
    def __init__(self, folder: Path, threads: int | None) -> None:
        self._session = open_session(folder / "network.onnx", threads)

    def __call__(self, frames: np.ndarray) -> np.ndarray:
        return self._session.run(None, {"frames": frames.astype(np.float32)})[0]

"""Log likelihoods of the HMM states at each frame, from a network or from a GMM."""

from collections.abc import Container, Iterator
from pathlib import Path

import numpy as np
from _kalpy.gmm import gmm_compute_likes

from vivamark.asr.archives import read_model, to_kaldi
from vivamark.asr.features import FeatureStore
from vivamark.asr.gmm_features import transformed
from vivamark.asr.onnx_session import open_session


class NetworkScorer:
    def __init__(self, folder: Path, threads: int | None) -> None:
        self._session = open_session(folder / "network.onnx", threads)

    def __call__(self, frames: np.ndarray) -> np.ndarray:
        return self._session.run(None, {"frames": frames.astype(np.float32)})[0]


def shard_likelihoods(
    store: FeatureStore, keys: Container[str], gmm: Path, network: Path | None, threads: int
) -> Iterator[tuple[str, np.ndarray]]:
    """By the network if there is one, else by the GMM."""
    if network:
        scorer = NetworkScorer(network, threads)
        yield from ((key, scorer(store.for_network(key))) for key in store if key in keys)
        return
    _, mixtures = read_model(gmm / "model.mdl")
    transform = np.load(gmm / "transform.npy")
    for key, mfcc in store.for_gmm():
        if key in keys:
            matrix = gmm_compute_likes(mixtures, to_kaldi(transformed(mfcc, transform)))
            yield key, matrix.numpy().copy()

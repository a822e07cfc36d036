"""Decodes a shard against a whole HCLG graph, into a Kaldi archive of lattices."""

import logging
from collections.abc import Container, Iterator
from pathlib import Path

import numpy as np
from _kalpy.gmm import gmm_compute_likes
from _kalpy.lat import CompactLatticeWriter

from vivamark.asr.archives import read_model, to_kaldi, writing
from vivamark.asr.decoding.likelihoods import NetworkScorer
from vivamark.asr.decoding.search import Beams, decode
from vivamark.asr.frontend.gmm_features import transformed
from vivamark.asr.lang.graph import OpenGraph
from vivamark.asr.training.data.features import FeatureStore
from vivamark.asr.training.data.utterances import read_utterances

log = logging.getLogger(__name__)


def decode_shard(
    utterances: Path,
    features: Path,
    gmm: Path,
    network: Path | None,
    graph: Path,
    lattices: Path,
    beams: Beams,
    threads: int,
) -> None:
    keys = {utterance.key for utterance in read_utterances(utterances)}
    transitions, _ = read_model(gmm / "model.mdl")
    fst = OpenGraph(graph).fst
    scored = _shard_likelihoods(FeatureStore([features]), keys, gmm, network, threads)
    with writing(CompactLatticeWriter, f"ark:{lattices}") as archive:
        for key, likelihoods in scored:
            lattice = decode(fst, transitions, likelihoods, beams)
            if lattice is None:
                log.warning("%s does not decode, even with a wider beam", key)
            else:
                archive.Write(key, lattice)


def _shard_likelihoods(
    store: FeatureStore, keys: Container[str], gmm: Path, network: Path | None, threads: int
) -> Iterator[tuple[str, np.ndarray]]:
    """By the network if there is one, else by the GMM."""
    if network:
        scorer = NetworkScorer(network, threads)
        yield from (
            (key, scorer(store.for_network(key).frames).states) for key in store if key in keys
        )
        return
    _, mixtures = read_model(gmm / "model.mdl")
    transform = np.load(gmm / "transform.npy")
    for key, mfcc in store.for_gmm():
        if key in keys:
            matrix = gmm_compute_likes(mixtures, to_kaldi(transformed(mfcc, transform)))
            yield key, matrix.numpy().copy()

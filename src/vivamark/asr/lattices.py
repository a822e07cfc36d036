"""Decodes a shard against a whole HCLG graph, into a Kaldi archive of lattices."""

import logging
from pathlib import Path
from typing import Any

from _kalpy.lat import CompactLatticeWriter

from vivamark.asr.archives import read_model, writing
from vivamark.asr.features import FeatureStore
from vivamark.asr.graph import OpenGraph
from vivamark.asr.likelihoods import shard_likelihoods
from vivamark.asr.search import Beams, decode
from vivamark.asr.utterances import utterances_to_decode

log = logging.getLogger(__name__)


def decode_shard(
    utterances: Path,
    held_out: Path | None,
    features: Path,
    gmm: Path,
    network: Path | None,
    graph: Path,
    lattices: Path,
    beams: dict[str, Any],
    threads: int,
) -> None:
    keys = {utterance.key for utterance in utterances_to_decode(utterances, held_out)}
    transitions, _ = read_model(gmm / "model.mdl")
    fst = OpenGraph(graph).fst
    scored = shard_likelihoods(FeatureStore([features]), keys, gmm, network, threads)
    with writing(CompactLatticeWriter, f"ark:{lattices}") as archive:
        for key, likelihoods in scored:
            lattice = decode(fst, transitions, likelihoods, Beams(**beams))
            if lattice is None:
                log.warning("%s does not decode, even with a wider beam", key)
            else:
                archive.Write(key, lattice)

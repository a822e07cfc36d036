"""The paper's learned systems: for one embedding, a network on each distance's K lowest."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch

from vivamark.corpus.grammar import read_grammar
from vivamark.errors import InputError
from vivamark.grading.grader import CROSS_VALIDATED
from vivamark.grading.paper.distances import DISTANCES, lowest_distances
from vivamark.grading.paper.embeddings import Embedding
from vivamark.grading.paper.networks import Networks, train_networks
from vivamark.grading.postprocess import postprocess
from vivamark.grading.scores import SystemScores, write_scores
from vivamark.grading.training.folds import fold_numbers
from vivamark.grading.training.recognised import RecognisedResponse, labels, load_recognised
from vivamark.grading.training.thresholds import OperatingPoint, choose_threshold

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PaperSettings:
    distances: list[str]
    k: int
    hidden_layers: list[list[int]]
    steps: int
    learning_rate: float
    tune_on: str | None


@dataclass(frozen=True)
class Features:
    """Distances by variant, response and rank, and which responses could be compared at all."""

    variants: list[str]
    values: torch.Tensor
    compared: torch.Tensor

    def scores(self, networks: Networks, copies: int = 1) -> np.ndarray:
        """P(correct) by variant, copy and response. Without a known word it is zero."""
        odds = networks(self.values.repeat_interleave(copies, 0))
        return (odds.sigmoid() * self.compared).unflatten(0, (-1, copies)).double().numpy()


def distance_features(
    embedding: Embedding,
    recognised: Sequence[RecognisedResponse],
    names: Sequence[str],
    k: int,
    two_best: bool,
) -> Features:
    """The K lowest distances; with `two_best` also half of them from each of two hypotheses."""

    def lowest(rank: int, count: int) -> tuple[np.ndarray, np.ndarray]:
        texts = [postprocess(one.text(rank), one.exercise) for one in recognised]
        return lowest_distances(embedding, [e.exercise for e in recognised], texts, names, count)

    variants = list(names)
    values, compared = lowest(1, k)
    if two_best:
        joined = np.concatenate([values[..., : k - k // 2], lowest(2, k // 2)[0]], axis=-1)
        values = np.concatenate([values, joined])
        variants += [f"{name}-2best" for name in names]
    return Features(variants, torch.from_numpy(values).float(), torch.from_numpy(compared))


def train_systems(
    vectors: Path,
    responses: Path,
    nbest: Path,
    grammar: Path,
    development: list[Path],
    networks: Path,
    settings: PaperSettings,
    operating_point: OperatingPoint,
    folds: int,
    overfitted_sources: list[str],
    seed: int,
    threads: int = 1,
) -> None:
    """Train every variant with every layout, and keep each variant's best layout and threshold.

    `development` is the labelled table and the n-best table of the set to tune on. If it is
    empty, the choice is made by cross-validation over the training speakers.
    """
    names = settings.distances
    if unknown := sorted(set(names) - set(DISTANCES)):
        raise InputError(f"grading.paper.distances: {unknown[0]} is not one of {list(DISTANCES)}.")
    torch.set_num_threads(threads)
    torch.manual_seed(seed)
    embedding, exercises = Embedding.load(vectors), read_grammar(grammar)
    recognised = load_recognised(responses, nbest, exercises)
    two_best = any(len(one.nbest) > 1 for one in recognised)
    features = distance_features(embedding, recognised, names, settings.k, two_best)
    correct = torch.from_numpy(labels(recognised)[0]).float()

    # Copy 0 of each variant learns from every row, and copy f + 1 from all but fold f.
    fold = fold_numbers([one.response.speaker for one in recognised], folds, seed)
    copies = 1 if development else folds + 1
    used = torch.from_numpy(fold + 1 != np.arange(copies)[:, None]) & features.compared
    if development:
        judged = load_recognised(development[0], development[1], exercises)
        tuning = distance_features(embedding, judged, names, settings.k, two_best)
    else:
        rows = np.flatnonzero([e.response.source not in overfitted_sources for e in recognised])
        judged = [recognised[row] for row in rows]
        tuning = Features(features.variants, features.values[:, rows], features.compared[rows])

    spoken = tuning.compared.numpy()
    right, meaningful = (column[spoken] for column in labels(judged))
    best: dict[str, dict[str, Any]] = {}
    for hidden in settings.hidden_layers:
        trained = train_networks(
            features.values.repeat_interleave(copies, 0),
            correct,
            used.repeat(len(features.variants), 1),
            hidden,
            settings.steps,
            settings.learning_rate,
        )
        scores = tuning.scores(trained, copies)
        held_out = scores[:, 0] if development else scores[:, fold[rows] + 1, np.arange(len(rows))]
        for number, variant in enumerate(features.variants):
            threshold, merit = choose_threshold(
                held_out[number, spoken], right, meaningful, operating_point
            )
            log.info("%s %s: Dfull %.3f at %.2f", variant, hidden, merit, threshold)
            if variant not in best or merit > best[variant]["merit"]:
                state = {key: w[[number * copies]] for key, w in trained.state_dict().items()}
                best[variant] = {
                    "merit": merit,
                    "threshold": threshold,
                    "hidden": hidden,
                    "state": state,
                }

    tuned_on = settings.tune_on or CROSS_VALIDATED
    torch.save({"variants": best, "names": names, "k": settings.k, "on": tuned_on}, networks)


def score_systems(
    vectors: list[Path],
    networks: list[Path],
    embeddings: list[str],
    responses: Path,
    nbest: Path,
    grammar: Path,
    scores: Path,
    threads: int = 1,
) -> None:
    torch.set_num_threads(threads)
    recognised = load_recognised(responses, nbest, read_grammar(grammar))
    ids = [one.response.id for one in recognised]
    systems = []
    for embedding, vector_file, network_file in zip(embeddings, vectors, networks, strict=True):
        stored = torch.load(network_file, weights_only=True)
        two_best = len(stored["variants"]) > len(stored["names"])
        features = distance_features(
            Embedding.load(vector_file), recognised, stored["names"], stored["k"], two_best
        )
        for variant, values in zip(features.variants, features.values, strict=True):
            chosen = stored["variants"][variant]
            network = Networks(1, stored["k"], chosen["hidden"]).requires_grad_(False)
            network.load_state_dict(chosen["state"])
            found = Features([variant], values[None], features.compared).scores(network).ravel()
            name = f"{embedding}-{variant}"
            systems.append(SystemScores(name, ids, found, chosen["threshold"], stored["on"]))
    write_scores(scores, systems)

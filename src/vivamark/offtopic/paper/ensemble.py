"""Scores trials with the trained members of each of the paper's systems."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import save_file
from safetensors.torch import load_file

from vivamark.base.networks.device import training_device
from vivamark.corpus.tables import write_table
from vivamark.offtopic.paper import illustration
from vivamark.offtopic.paper.attention import TopicModel
from vivamark.offtopic.paper.grid import GridModel
from vivamark.offtopic.paper.network import Batch, Network, padded
from vivamark.offtopic.paper.systems import build_network
from vivamark.offtopic.paper.vocabulary import Vocabulary, model_words
from vivamark.offtopic.training.distances import COLUMNS, prompt_distances
from vivamark.offtopic.training.records import Trial, load_answers, load_trials

_PAIRS_AT_ONCE = 256
_ILLUSTRATED = ("hatm", "msgm")


@torch.inference_mode()
def score_systems(
    training: Path,
    members: list[Path],
    trials: list[Path],
    scores: Path,
    distances: Path,
    grid: Path,
    attention: Path,
    systems: dict[str, dict[str, Any]],
    threads: int,
) -> None:
    """Store each system's P(off topic) as members x trials. A member's folder names its system."""
    torch.set_num_threads(threads)
    answers, pairs = load_answers(training), load_trials(*trials)
    vocabulary = Vocabulary(answers)
    batches = cache(partial(TrialBatches, pairs, vocabulary))
    judged: dict[str, list[np.ndarray]] = {name: [] for name in systems}
    first: dict[str, Network] = {}
    for weights in members:
        name = weights.parent.name
        network = build_network(systems[name], vocabulary, answers).eval()
        network.load_state_dict(load_file(weights))
        judged[name].append(batches(network.content_only).score(network))
        if name in _ILLUSTRATED:
            first.setdefault(name, network.cpu())
    save_file({name: np.array(each) for name, each in judged.items()}, scores)

    grid_rows, attention_rows, distance_rows = [], [], []
    for example, trial in illustration.choose_examples(pairs).items():
        for name, network in first.items():
            key = {"example": example, "system": name}
            if isinstance(network, GridModel):
                grid_rows += [key | r for r in illustration.grid_rows(network, vocabulary, trial)]
            if isinstance(network, TopicModel):
                rows = illustration.attention_rows(network, vocabulary, trial)
                attention_rows += [key | row for row in rows]
    if isinstance(hatm := first.get("hatm"), TopicModel):
        measured = prompt_distances("hatm", answers, pairs, partial(_embed, hatm, vocabulary))
        distance_rows = [*measured, *(row | {"system": "hatm+msgm"} for row in measured)]
    write_table(grid, illustration.GRID_COLUMNS, grid_rows)
    write_table(attention, illustration.ATTENTION_COLUMNS, attention_rows)
    write_table(distances, COLUMNS, distance_rows)


class TrialBatches:
    """Deals trials in batches. A text is encoded once in a batch, with others of its length."""

    def __init__(self, trials: Sequence[Trial], vocabulary: Vocabulary, content_only: bool) -> None:
        self._trials = trials
        self._numbered = cache(lambda text: vocabulary.number(model_words(text, content_only)))
        responses = dict.fromkeys(trial.response for trial in trials)
        by_length = sorted(responses, key=lambda text: len(self._numbered(text)))
        places = {text: place for place, text in enumerate(by_length)}
        self._order = np.argsort([places[trial.response] for trial in trials], kind="stable")

    def score(self, network: Network) -> np.ndarray:
        device = training_device()
        network.to(device)
        scores = np.zeros(len(self._trials))
        for start in range(0, len(scores), _PAIRS_AT_ONCE):
            rows = self._order[start : start + _PAIRS_AT_ONCE]
            asked, prompt_rows = self._side([self._trials[row].prompt for row in rows])
            said, response_rows = self._side([self._trials[row].response for row in rows])
            logits = network(Batch(asked, said, prompt_rows, response_rows).to(device))
            scores[rows] = logits.double().sigmoid().numpy(force=True)
        return scores

    def _side(self, texts: list[str]) -> tuple[torch.Tensor, torch.Tensor]:
        places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
        rows = torch.tensor([places[text] for text in texts])
        return padded([self._numbered(text) for text in places]), rows


def _embed(network: TopicModel, vocabulary: Vocabulary, prompts: list[str]) -> np.ndarray:
    numbers = padded([vocabulary.number(model_words(prompt, False)) for prompt in prompts])
    return network.embed_prompts(numbers).numpy()

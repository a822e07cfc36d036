"""Trains any of the paper's detectors."""

import random
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import save_file
from torch.nn import functional

from vivamark.base.networks.device import training_device
from vivamark.base.networks.fitting import run_epochs
from vivamark.corpus.tables import read_table
from vivamark.offtopic.paper.augmentation import easy_variant, wordnet_synonyms
from vivamark.offtopic.paper.network import Batch, Network, padded
from vivamark.offtopic.paper.systems import build_network
from vivamark.offtopic.paper.vocabulary import Vocabulary, model_words
from vivamark.offtopic.training.negatives import draw_other_answers, group_numbers
from vivamark.offtopic.training.records import Answer, load_answers

EDA_ALPHA = 0.1
EDA_VARIANTS = 9  # to one original, which makes the paper's tenfold number of prompts
_SORTED_BATCHES = 8  # responses are sorted by length within so many, to save padding


class Examples:
    """Deals each epoch's batches: every answer once with its prompt, and once with another's."""

    def __init__(
        self,
        answers: list[Answer],
        vocabulary: Vocabulary,
        content_only: bool,
        eda: bool = False,
        paraphrases: dict[str, list[str]] | None = None,
    ) -> None:
        self._answers, self._vocabulary = answers, vocabulary
        self._words = cache(lambda text: model_words(text, content_only))
        self._responses = [
            vocabulary.number(model_words(answer.response, content_only)) for answer in answers
        ]
        self._groups = group_numbers(answers)
        self._paraphrases = paraphrases or {}
        asked = (word for prompt in {a.prompt for a in answers} for word in self._words(prompt))
        self._synonyms = wordnet_synonyms(asked) if eda else None

    def batches(self, size: int, seed: list[int]) -> Iterator[tuple[Batch, torch.Tensor]]:
        """Batches of `size` answers, and whether each pair is off topic."""
        generator = np.random.default_rng(seed)
        chance = random.Random(int(generator.integers(2**31)))
        others = draw_other_answers(self._answers, generator)
        order = generator.permutation(len(self._answers)).tolist()
        dealt = []
        for start in range(0, len(order), size * _SORTED_BATCHES):
            pool = order[start : start + size * _SORTED_BATCHES]
            pool.sort(key=lambda row: len(self._responses[row]))
            dealt += [pool[first : first + size] for first in range(0, len(pool), size)]
        chance.shuffle(dealt)
        for rows in dealt:
            asked = [self._answers[row] for row in (*rows, *others[rows])]
            pairs = torch.arange(len(asked))
            batch = Batch(
                padded([self._prompt(answer.prompt, chance) for answer in asked]),
                padded([self._responses[row] for row in rows]),
                pairs,
                pairs % len(rows),
                torch.tensor([self._groups[answer.group] for answer in asked]),
            )
            yield batch, (pairs >= len(rows)).float()

    def _prompt(self, prompt: str, chance: random.Random) -> torch.Tensor:
        words = self._words(chance.choice([prompt, *self._paraphrases.get(prompt, ())]))
        if self._synonyms is not None and chance.randrange(EDA_VARIANTS + 1):
            words = easy_variant(words, self._synonyms, EDA_ALPHA, chance)
        return self._vocabulary.number(words)


def train_system(
    training: Path,
    paraphrases: list[Path],
    weights: Path,
    system: dict[str, Any],
    seed: int,
    member: str,
    threads: int,
    checkpoint: Path | None = None,
) -> None:
    """Train one member of a system's ensemble."""
    seed = 1000 * seed + int(member)
    torch.set_num_threads(threads)
    torch.manual_seed(seed)
    answers = load_answers(training)
    vocabulary = Vocabulary(answers)
    network = build_network(system, vocabulary, answers)
    translated = defaultdict(list)
    for path in paraphrases:
        for row in read_table(path, ["prompt", "paraphrase"]):
            translated[row["prompt"]].append(row["paraphrase"])
    eda = system.get("eda", False)
    examples = Examples(answers, vocabulary, network.content_only, eda, translated)
    fit(network, examples, system["batch"], seed, checkpoint)
    save_file({name: value.cpu() for name, value in network.state_dict().items()}, weights)


def fit(
    network: Network, examples: Examples, batch: int, seed: int, checkpoint: Path | None = None
) -> None:
    """Minimise cross-entropy with Adam, in mixed precision on a GPU. Resumes from a checkpoint."""
    device = training_device()
    network.to(device).train()
    optimiser = torch.optim.Adam(network.parameters(), fused=True)

    def losses(epoch: int) -> Iterator[tuple[torch.Tensor, float]]:
        optimiser.param_groups[0]["lr"], trained = network.begin_epoch(epoch)
        network.requires_grad_(False)
        for parameter in trained:
            parameter.requires_grad_(True)
        for pairs, off_topic in examples.batches(batch, [seed, epoch]):
            off_topic = off_topic.to(device)
            with torch.autocast(device.type, enabled=device.type == "cuda"):
                logits = network(pairs.to(device))
                loss = functional.binary_cross_entropy_with_logits(logits, off_topic)
            yield loss, ((logits > 0) == off_topic).float().mean().item()

    run_epochs(network, optimiser, losses, network.epochs(), checkpoint)

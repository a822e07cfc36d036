"""Trains the network to name each frame's HMM state."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import nll_loss

from vivamark.asr.training.data.training_set import TrainingSet
from vivamark.asr.training.network import AcousticNetwork, NetworkShape, load_network, save_network
from vivamark.base.networks.device import mixed_precision
from vivamark.base.networks.fitting import fit

_CHUNK, _CHUNKS_A_STEP = 40, 16
_PADDING = -100


class CrossEntropy:
    """Steps on short chunks from many utterances, which mix speakers better than whole ones."""

    def __init__(self, network: AcousticNetwork, data: TrainingSet) -> None:
        self._network, self._data = network, data
        self._lengths = np.array([data.store.length(key) for key in data.keys])
        self.steps_an_epoch = max(int(self._lengths.sum()) // (_CHUNK * _CHUNKS_A_STEP), 1)

    def losses(self, chance: np.random.Generator) -> Iterator[tuple[Tensor, float]]:
        network = self._network
        shape = (self.steps_an_epoch, _CHUNKS_A_STEP)
        shares = self._lengths / self._lengths.sum()
        for numbers in chance.choice(len(shares), size=shape, p=shares):
            frames = np.zeros((_CHUNKS_A_STEP, _CHUNK, *self._data.store.frame_shape), np.float16)
            states = np.full((_CHUNKS_A_STEP, _CHUNK), _PADDING)
            for row, number in enumerate(numbers):
                key = self._data.keys[number]
                first = int(chance.integers(max(self._lengths[number] - _CHUNK, 0) + 1))
                chunk = self._data.store.for_network(key, first, _CHUNK)
                frames[row, : len(chunk)] = chunk
                states[row, : len(chunk)] = self._data.states(key)[first : first + _CHUNK]
            device = network.mix.device
            with mixed_precision(device):
                posteriors = network(torch.from_numpy(frames).to(device).float()).flatten(0, 1)
            targets = torch.from_numpy(states).to(device).flatten()
            right = (posteriors.argmax(dim=1) == targets)[targets != _PADDING]
            yield nll_loss(posteriors, targets, ignore_index=_PADDING), right.float().mean().item()


def train_cross_entropy(
    utterances: Path,
    held_out: Path | None,
    features: Sequence[Path],
    alignments: Sequence[Path],
    gmm: Path,
    start: Path | None,
    folder: Path,
    shape: NetworkShape,
    epochs: int,
    learning_rate: float,
    seed: int,
    checkpoint: Path | None = None,
) -> None:
    data = TrainingSet(utterances, held_out, features, alignments, gmm)
    torch.manual_seed(seed)
    layers, width = data.store.frame_shape
    network = (
        load_network(start)
        if start
        else AcousticNetwork(layers, width, data.state_count, **asdict(shape))
    )
    counts = 1 + sum(np.bincount(data.states(key), minlength=data.state_count) for key in data.keys)
    network.log_priors.copy_(torch.from_numpy(np.log(counts / np.sum(counts))))
    fit(network, CrossEntropy(network, data), epochs, learning_rate, seed, checkpoint)
    save_network(network, folder)

"""Trains the network to name each frame's HMM state."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from vivamark.asr.training.data.training_set import TrainingSet
from vivamark.asr.training.network import AcousticNetwork, NetworkShape, load_network, save_network
from vivamark.base.networks.device import mixed_precision
from vivamark.base.networks.fitting import fit

_FRAMES_A_STEP = 1200
_FEWEST_STEPS = 50  # in an epoch, so that a small corpus is learned too


class CrossEntropy:
    def __init__(self, network: AcousticNetwork, data: TrainingSet) -> None:
        self._network, self._data = network, data
        frames = sum(map(data.store.length, data.keys))
        self.steps_an_epoch = min(max(frames // _FRAMES_A_STEP, _FEWEST_STEPS), len(data.keys))

    def losses(self, chance: np.random.Generator) -> Iterator[tuple[Tensor, float]]:
        network, device = self._network, self._network.mix.device
        for keys in np.array_split(chance.permutation(self._data.keys), self.steps_an_epoch):
            batch = self._data.batch(keys.tolist(), device)
            with mixed_precision(device):
                states, phones = network(batch.frames.float())
            right = states[: len(batch.states)].argmax(dim=1) == batch.states
            yield network.supervised_loss(states, phones, batch), right.float().mean().item()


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
        load_network(start) if start else AcousticNetwork(layers, width, data.state_count, shape)
    )
    counts = 1 + sum(np.bincount(data.states(key), minlength=data.state_count) for key in data.keys)
    network.log_priors.copy_(torch.from_numpy(np.log(counts / np.sum(counts))))
    fit(network, CrossEntropy(network, data), epochs, learning_rate, seed, checkpoint)
    save_network(network, folder)

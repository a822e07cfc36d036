"""The training loop that cross-entropy, sMBR and the rescorer share."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn

from vivamark.base.networks.checkpoints import load_checkpoint, save_checkpoint
from vivamark.base.networks.device import training_device

log = logging.getLogger(__name__)

_WARM_UP = 0.03
_WEIGHT_DECAY = 0.1


class Criterion(Protocol):
    steps_an_epoch: int

    def losses(self, chance: np.random.Generator) -> Iterator[tuple[Tensor, float]]:
        """For each step of an epoch, the loss and the share of targets that were right."""


def fit(
    network: nn.Module,
    criterion: Criterion,
    epochs: int,
    learning_rate: float,
    seed: int,
    checkpoint: Path | None,
) -> None:
    """AdamW, with a rate that warms up and then falls to nothing."""
    network.to(training_device()).train()
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    done = 0
    if state := load_checkpoint(checkpoint):
        network.load_state_dict(state["network"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["epochs"]
    for epoch in range(done, epochs):
        torch.manual_seed(seed * 1000 + epoch)
        accuracies: list[float] = []
        for loss, accuracy in criterion.losses(np.random.default_rng([seed, epoch])):
            progress = (epoch + (len(accuracies) + 0.5) / criterion.steps_an_epoch) / epochs
            optimiser.param_groups[0]["lr"] = learning_rate * min(progress / _WARM_UP, 1 - progress)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            accuracies.append(accuracy)
        log.info("epoch %d: accuracy %.4f", epoch + 1, np.mean(accuracies))
        state = {"network": network.state_dict(), "optimiser": optimiser.state_dict()}
        save_checkpoint(checkpoint, {**state, "epochs": epoch + 1})

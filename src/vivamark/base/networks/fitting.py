"""The training loop that the recogniser's networks and the off-topic networks share."""

import logging
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Protocol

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

    def losses(epoch: int) -> Iterator[tuple[Tensor, float]]:
        torch.manual_seed(seed * 1000 + epoch)
        for step, outcome in enumerate(criterion.losses(np.random.default_rng([seed, epoch]))):
            progress = (epoch + (step + 0.5) / criterion.steps_an_epoch) / epochs
            optimiser.param_groups[0]["lr"] = learning_rate * min(progress / _WARM_UP, 1 - progress)
            yield outcome

    run_epochs(network, optimiser, losses, epochs, checkpoint)


def run_epochs(
    network: nn.Module,
    optimiser: torch.optim.Optimizer,
    losses: Callable[[int], Iterator[tuple[Tensor, float]]],
    epochs: int,
    checkpoint: Path | None,
) -> None:
    """Take a step for each loss of each epoch that the checkpoint has not seen.

    `losses(epoch)` gives them as a `Criterion` does, and sets the learning rate.
    """
    # On a GPU a loss may be computed in float16, where unscaled gradients underflow.
    scaler = torch.amp.GradScaler(enabled=training_device().type == "cuda")
    parts: dict[str, Any] = {"network": network, "optimiser": optimiser, "scaler": scaler}
    done = 0
    if stored := load_checkpoint(checkpoint):
        done = stored["epochs"]
        for name, part in parts.items():
            part.load_state_dict(stored[name])
    for epoch in range(done, epochs):
        steps = []
        for loss, accuracy in losses(epoch):
            optimiser.zero_grad()
            scaler.scale(loss).backward()
            scaler.step(optimiser)
            scaler.update()
            steps.append((loss.item(), accuracy))
        means = np.reshape(steps, (-1, 2)).mean(axis=0)
        log.info("epoch %d: loss %.4f, accuracy %.4f", epoch + 1, *means)
        states = {name: part.state_dict() for name, part in parts.items()}
        save_checkpoint(checkpoint, {**states, "epochs": epoch + 1})

"""Many small feed-forward networks of one shape, trained side by side as one."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import nn

BATCH = 256


class Networks(nn.Module):
    """`count` independent classifiers. Inputs are (count, rows, features) distances."""

    mean: torch.Tensor
    spread: torch.Tensor

    def __init__(self, count: int, features: int, hidden: Sequence[int]) -> None:
        super().__init__()
        shapes = list(pairwise([features, *hidden, 1]))
        self.weights = nn.ParameterList(
            torch.randn(count, before, after) / before**0.5 for before, after in shapes
        )
        self.biases = nn.ParameterList(torch.zeros(count, 1, after) for _, after in shapes)
        self.register_buffer("mean", torch.zeros(count, 1, 1))
        self.register_buffer("spread", torch.ones(count, 1, 1))

    def forward(self, distances: torch.Tensor) -> torch.Tensor:
        """Log odds of being correct. The logarithm tames the long tails of dp0, dp2 and dp3."""
        values = (distances.log1p() - self.mean) / self.spread
        for layer, (weight, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
            values = torch.baddbmm(bias, values.relu() if layer else values, weight)
        return values.squeeze(-1)


def train_networks(
    distances: torch.Tensor,
    correct: torch.Tensor,
    used: torch.Tensor,
    hidden: Sequence[int],
    steps: int,
    learning_rate: float,
) -> Networks:
    """Network n learns from `distances[n]`, on the rows where `used[n]` is true.

    Adam scales each weight on its own, so summing the losses leaves the networks independent.
    """
    count, rows, features = distances.shape
    networks = Networks(count, features, hidden)
    spread, networks.mean = torch.std_mean(distances.log1p(), (1, 2), correction=0, keepdim=True)
    networks.spread = spread.clamp(min=1e-3)
    optimiser = torch.optim.AdamW(networks.parameters(), learning_rate, fused=True)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, steps)
    for _ in range(steps):
        batch = torch.randint(rows, (min(BATCH, rows),))
        losses = nn.functional.binary_cross_entropy_with_logits(
            networks(distances[:, batch]), correct[batch].expand(count, -1), reduction="none"
        )
        optimiser.zero_grad()
        (losses * used[:, batch]).mean(1).sum().backward()
        optimiser.step()
        schedule.step()
    return networks.requires_grad_(False)

"""The DNN of the hybrid model: a mix of input layers, then time-delay layers with skips."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.functional import dropout, pad

from vivamark.base.networks.onnx_export import export_onnx


@dataclass(frozen=True)
class NetworkShape:
    width: int
    dilations: tuple[int, ...]
    dropout: float


class _TimeDelay(nn.Module):
    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.linear = nn.Linear(3 * width, width)
        self.dilation = dilation

    def forward(self, states: Tensor) -> Tensor:
        step = self.dilation
        padded = pad(self.norm(states), (0, 0, step, step))
        context = [padded[:, : -2 * step], padded[:, step:-step], padded[:, 2 * step :]]
        return self.linear(torch.cat(context, dim=-1)).relu()


class AcousticNetwork(nn.Module):
    """Batch x frames x layers x features, to the log posterior of each tied HMM state."""

    log_priors: Tensor

    def __init__(
        self,
        layers: int,
        features: int,
        states: int,
        width: int,
        dilations: Sequence[int],
        dropout: float,
    ) -> None:
        super().__init__()
        self.settings: dict[str, Any] = {
            "layers": layers,
            "features": features,
            "states": states,
            "width": width,
            "dilations": dilations,
            "dropout": dropout,
        }
        self.mix = nn.Parameter(torch.full((layers, features), 1 / layers))
        self.entry = nn.Linear(features, width)
        self.blocks = nn.ModuleList(_TimeDelay(width, dilation) for dilation in dilations)
        self.exit = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, states))
        self.register_buffer("log_priors", torch.zeros(states))

    def forward(self, frames: Tensor) -> Tensor:
        states = self.entry(self._dropout((frames * self.mix).sum(dim=2))).float()
        for block in self.blocks:
            states = states + self._dropout(block(states))
        return self.exit(states).float().log_softmax(dim=-1)

    def _dropout(self, states: Tensor) -> Tensor:
        """One mask for a whole stretch: neighbouring frames would fill the gaps."""
        if not self.training:
            return states
        return states * dropout(torch.ones_like(states[:, :1]), self.settings["dropout"])


class _Likelihoods(nn.Module):
    """Posterior over prior, which stands in for the likelihood that an HMM needs."""

    def __init__(self, network: AcousticNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, frames: Tensor) -> Tensor:
        return self.network(frames[None])[0] - self.network.log_priors


def save_network(network: AcousticNetwork, folder: Path) -> None:
    """Weights to train on from, and network.onnx to recognise with."""
    folder.mkdir()
    network.cpu()
    (folder / "settings.json").write_text(json.dumps(network.settings), encoding="utf-8")
    save_file(network.state_dict(), folder / "weights.safetensors")
    example = torch.zeros(20, *network.mix.shape)
    export_onnx(_Likelihoods(network), {"frames": (example, [0])}, folder / "network.onnx")


def load_network(folder: Path) -> AcousticNetwork:
    network = AcousticNetwork(**json.loads((folder / "settings.json").read_text(encoding="utf-8")))
    network.load_state_dict(load_file(folder / "weights.safetensors"))
    return network

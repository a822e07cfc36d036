"""The DNN of the hybrid model: a mix of input layers, then time-delay layers with skips."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.functional import ctc_loss, dropout, nll_loss, pad
from torch.nn.utils.rnn import pad_sequence

from vivamark.asr.training.data.training_set import FrameBatch
from vivamark.base.networks.onnx_export import export_onnx
from vivamark.base.phonetics.pronunciation import PHONES

# Frames that share a dropout mask: with one each, a frame's neighbours would fill its gaps.
_DROPOUT_STRETCH = 32


@dataclass(frozen=True)
class NetworkShape:
    """With a `ctc_weight`, a second output names phones and is trained by CTC at that weight."""

    width: int
    dilations: tuple[int, ...]
    dropout: float
    ctc_weight: float


class _TimeDelay(nn.Module):
    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.linear = nn.Linear(3 * width, width)
        self.dilation = dilation

    def forward(self, states: Tensor) -> Tensor:
        step = self.dilation
        padded = pad(self.norm(states), (0, 0, step, step))
        context = [padded[: -2 * step], padded[step:-step], padded[2 * step :]]
        return self.linear(torch.cat(context, dim=-1)).relu()


class AcousticNetwork(nn.Module):
    """Frames x layers x features, to log posteriors of the tied HMM states and of the phones."""

    log_priors: Tensor

    def __init__(self, layers: int, features: int, states: int, shape: NetworkShape) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.mix = nn.Parameter(torch.full((layers, features), 1 / layers))
        self.entry = nn.Linear(features, width)
        self.blocks = nn.ModuleList(_TimeDelay(width, dilation) for dilation in shape.dilations)
        self.norm = nn.LayerNorm(width)
        self.states = nn.Linear(width, states)
        self.phones = nn.Linear(width, len(PHONES) + 1)  # 0 is the blank
        self.register_buffer("log_priors", torch.zeros(states))

    def forward(self, frames: Tensor) -> tuple[Tensor, Tensor]:
        # Layer by layer, which stays in the processor's cache.
        mixed = frames[:, 0] * self.mix[0]
        for layer in range(1, len(self.mix)):
            mixed = torch.addcmul(mixed, frames[:, layer], self.mix[layer])
        hidden = self.entry(self._dropout(mixed)).float()
        for block in self.blocks:
            hidden = hidden + self._dropout(block(hidden))
        hidden = self.norm(hidden)
        return self.states(hidden).float().log_softmax(-1), self.phones(hidden).float().log_softmax(
            -1
        )

    def supervised_loss(self, states: Tensor, phones: Tensor, batch: FrameBatch) -> Tensor:
        """For each frame: the cross-entropy of the states, and the CTC loss of the phones."""
        frames = len(batch.states)
        loss = nll_loss(states[:frames], batch.states)
        if self.shape.ctc_weight:
            rows = pad_sequence(list(phones[:frames].split(batch.lengths)))
            wanted = torch.cat(batch.phones).to(phones.device)
            lengths = torch.tensor([batch.lengths, [len(each) for each in batch.phones]])
            ctc = ctc_loss(
                rows, wanted, lengths[0], lengths[1], reduction="sum", zero_infinity=True
            )
            loss = loss + self.shape.ctc_weight * ctc / frames
        return loss

    def _dropout(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        stretches = values.view(-1, _DROPOUT_STRETCH, values.shape[1])
        mask = dropout(torch.ones_like(stretches[:, :1]), self.shape.dropout)
        return (stretches * mask).view_as(values)


class _Likelihoods(nn.Module):
    """Posterior over prior, which stands in for the likelihood that an HMM needs."""

    def __init__(self, network: AcousticNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, frames: Tensor) -> tuple[Tensor, ...]:
        states, phones = self.network(frames)
        likelihoods = states - self.network.log_priors
        return (likelihoods, phones) if self.network.shape.ctc_weight else (likelihoods,)


def save_network(network: AcousticNetwork, folder: Path) -> None:
    """Weights to train on from, and network.onnx to recognise with."""
    folder.mkdir()
    network.cpu()
    (folder / "shape.json").write_text(json.dumps(asdict(network.shape)), encoding="utf-8")
    save_file(network.state_dict(), folder / "weights.safetensors")
    example = torch.zeros(20, *network.mix.shape)
    export_onnx(_Likelihoods(network), {"frames": (example, [0])}, folder / "network.onnx")


def load_network(folder: Path) -> AcousticNetwork:
    weights = load_file(folder / "weights.safetensors")
    shape = NetworkShape(**json.loads((folder / "shape.json").read_bytes()))
    layers, features = weights["mix"].shape
    network = AcousticNetwork(layers, features, len(weights["log_priors"]), shape)
    network.load_state_dict(weights)
    return network

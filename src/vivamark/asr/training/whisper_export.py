"""Turns a pretrained Whisper's encoder into an 8-bit ONNX model that needs no padding to 30 s."""

import json
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, layer_norm
from transformers import WhisperFeatureExtractor, WhisperModel

from vivamark.base.networks.onnx_export import export_int8
from vivamark.errors import InputError


class _Encoder(nn.Module):
    """Log-mel frames to the chosen layers' states; the last is what Whisper's decoder reads."""

    def __init__(self, whisper: WhisperModel, layers: list[int]) -> None:
        super().__init__()
        self.encoder = whisper.encoder
        self.layers = layers

    def forward(self, mel: Tensor) -> Tensor:
        states = gelu(self.encoder.conv2(gelu(self.encoder.conv1(mel[None])))).transpose(1, 2)
        states = states + self.encoder.embed_positions.weight[: states.shape[1]]
        kept = []
        for number, layer in enumerate(self.encoder.layers, start=1):
            if number - 1 in self.layers:
                kept.append(layer_norm(states, (self.encoder.config.d_model,)))
            states = layer(states, None)
        return torch.stack([*kept, self.encoder.layer_norm(states)], dim=2)[0]


def export_encoder(pretrained: Path, folder: Path, layers: list[int]) -> None:
    """Write what `SpeechEncoder` loads. The top layer is always among the outputs."""
    whisper = load_whisper(pretrained)
    depth = whisper.config.encoder_layers
    if any(not 1 <= layer < depth for layer in layers):
        raise InputError(
            f"asr.encoder.layers is {layers}, but this encoder's inner layers are 1 to {depth - 1}."
        )
    folder.mkdir()
    filters = WhisperFeatureExtractor.from_pretrained(pretrained).mel_filters
    np.save(folder / "mel_filters.npy", filters.astype(np.float32))
    mel = torch.zeros(whisper.config.num_mel_bins, 40)
    export_int8(_Encoder(whisper, layers), {"mel": (mel, [1])}, folder / "encoder.onnx")


def load_whisper(pretrained: Path) -> WhisperModel:
    return WhisperModel.from_pretrained(
        pretrained, attn_implementation="eager", dtype=torch.float32
    ).eval()


def build_front_end(
    folder: Path, kind: str, pretrained: Path | None = None, layers: list[int] | None = None
) -> None:
    """Write the folder that `FrontEnd` loads."""
    folder.mkdir()
    (folder / "front_end.json").write_text(json.dumps({"kind": kind}), encoding="utf-8")
    if pretrained:
        export_encoder(pretrained, folder / "encoder", layers or [])

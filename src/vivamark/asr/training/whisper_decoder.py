"""Whisper's decoder in torch, in the two parts that `TokenTree` runs."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import WhisperModel

from vivamark.base.networks.onnx_export import Examples, export_int8


class Decoder(nn.Module):
    """Keys and values come as one list, a pair for each layer: batch x heads x places x width."""

    def __init__(self, whisper: WhisperModel, outputs: list[int]) -> None:
        super().__init__()
        self.layers: Any = whisper.decoder.layers
        self.norm = whisper.decoder.layer_norm
        self.positions = whisper.decoder.embed_positions.weight
        self.output = nn.Parameter(whisper.decoder.embed_tokens.weight[outputs].T.contiguous())
        self.heads = whisper.config.decoder_attention_heads

    def listen(self, speech: Tensor) -> list[Tensor]:
        """The keys and values of the speech, which every hypothesis shares."""
        attentions = (layer.encoder_attn for layer in self.layers)
        return [self._split(f(speech)) for each in attentions for f in (each.k_proj, each.v_proj)]

    def attend(
        self,
        embedded: Tensor,
        depths: Tensor,
        mask: Tensor,
        speech: Sequence[Tensor],
        padding: Tensor | None = None,
        past: Sequence[Tensor] = (),
    ) -> tuple[Tensor, list[Tensor]]:
        """The new tokens' states, and the keys and values of the `past` tokens and the new."""
        states, present = embedded + self.positions[depths], []
        for number, layer in enumerate(self.layers):
            pair = slice(2 * number, 2 * number + 2)
            normed, own = layer.self_attn_layer_norm(states), layer.self_attn
            seen = [self._split(own.k_proj(normed)), self._split(own.v_proj(normed))]
            if past:
                seen = [torch.cat(both, dim=2) for both in zip(past[pair], seen, strict=True)]
            present += seen
            states = states + self._attention(own, normed, seen, mask)
            normed = layer.encoder_attn_layer_norm(states)
            states = states + self._attention(layer.encoder_attn, normed, speech[pair], padding)
            states = states + layer.fc2(
                layer.activation_fn(layer.fc1(layer.final_layer_norm(states)))
            )
        return states, present

    def predict(self, states: Tensor) -> Tensor:
        return (self.norm(states) @ self.output).float().log_softmax(-1)

    def adaptable(self) -> Iterator[nn.Linear]:
        """Not the keys and values of the speech: they are most of the work, and get no gradient."""
        for layer in self.layers:
            yield from (layer.self_attn.q_proj, layer.self_attn.v_proj, layer.fc1, layer.fc2)
            yield from (layer.encoder_attn.q_proj, layer.encoder_attn.out_proj)

    def _attention(
        self, module: Any, states: Tensor, seen: Sequence[Tensor], mask: Tensor | None
    ) -> Tensor:
        keys, values = seen
        scores = self._split(module.q_proj(states) * module.scaling) @ keys.transpose(2, 3)
        weights = (scores if mask is None else scores + mask).softmax(-1)
        return module.out_proj((weights @ values).transpose(1, 2).flatten(2))

    def _split(self, states: Tensor) -> Tensor:
        return states.reshape(states.shape[0], states.shape[1], self.heads, -1).transpose(1, 2)


class _Listen(nn.Module):
    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(self, speech: Tensor) -> list[Tensor]:
        return self.decoder.listen(speech[None])


class _Step(nn.Module):
    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder = decoder

    def forward(
        self, embedded: Tensor, depths: Tensor, mask: Tensor, *cache: Tensor
    ) -> list[Tensor]:
        speech, past = cache[: len(cache) // 2], cache[len(cache) // 2 :]
        states, present = self.decoder.attend(embedded[None], depths, mask, speech, past=past)
        return [self.decoder.predict(states[0]), *present]


def export_decoder(decoder: Decoder, folder: Path) -> None:
    width = decoder.positions.shape[1]
    speech = torch.zeros(20, width)
    export_int8(_Listen(decoder), {"speech": (speech, [0])}, folder / "listen.onnx")
    examples: Examples = {
        "embedded": (torch.zeros(3, width), [0]),
        "depths": (torch.arange(3), [0]),
        "mask": (torch.zeros(3, 5), [0, 1]),
    }
    for name, places in {"speech": 20, "past": 2}.items():
        for number in range(2 * len(decoder.layers)):
            cached = torch.zeros(1, decoder.heads, places, width // decoder.heads)
            examples[f"{name}_{number}"] = (cached, [2])
    export_int8(_Step(decoder), examples, folder / "decoder.onnx")

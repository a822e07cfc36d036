"""DeBERTa-v3 with the judge's attention pattern and heads."""

from collections.abc import Iterator
from pathlib import Path

import torch
from torch import Tensor, nn
from transformers import AutoModel

from vivamark.grading.judge.edit_tags import TAGS
from vivamark.grading.judge.encoding import Mark
from vivamark.grading.judge.opinion import Meaning

REACH = 40
"""Tokens further apart than this count as this far apart, which saves most of that table."""
_HIDDEN = -1e4


class Layer(nn.Module):
    """Disentangled attention, as in transformers, that can also attend to stored keys."""

    distance_queries: Tensor
    distance_keys: Tensor

    def __init__(self, source: nn.Module, distances: Tensor, heads: int) -> None:
        super().__init__()
        part = source.get_submodule
        own = [part(f"attention.self.{name}_proj") for name in ("query", "key", "value")]
        width = distances.shape[1]
        self.heads = heads
        self.scale = (3 * width / self.heads) ** -0.5
        self.project = nn.Linear(width, 3 * width)
        self.project.load_state_dict(
            {
                name: torch.cat([one.get_parameter(name) for one in own])
                for name in ("weight", "bias")
            }
        )
        self.merge, self.first_norm = (
            part("attention.output.dense"),
            part("attention.output.LayerNorm"),
        )
        self.widen, self.narrow = part("intermediate.dense"), part("output.dense")
        self.second_norm = part("output.LayerNorm")
        queries, keys, _ = self._split(self.project(distances).detach())
        self.register_buffer("distance_queries", self.scale * queries.transpose(1, 2))
        self.register_buffer("distance_keys", keys.transpose(1, 2).contiguous())

    def forward(
        self, states: Tensor, past: Tensor, distances: Tensor, hidden: Tensor
    ) -> tuple[Tensor, Tensor]:
        projected = self._split(self.project(states))
        queries = self.scale * projected[0]
        keys, values = torch.cat([past.to(projected.dtype), projected[1:]], 2)
        scores = queries @ keys.transpose(1, 2) + (queries @ self.distance_keys).gather(
            2, distances
        )
        from_keys = (keys @ self.distance_queries).gather(2, distances.transpose(1, 2))
        weights = (scores + from_keys.transpose(1, 2) + hidden).softmax(2)
        attended = (weights @ values).transpose(0, 1).flatten(1)[None]
        states = self.first_norm(states + self.merge(attended))
        states = self.second_norm(states + self.narrow(nn.functional.gelu(self.widen(states))))
        return states, projected[1:]

    def _split(self, projected: Tensor) -> Tensor:
        """Queries, keys and values, each by head and token."""
        size = self.project.in_features // self.heads
        return projected.view(-1, 3, self.heads, size).permute(1, 2, 0, 3)


class JudgeNetwork(nn.Module):
    """Takes `encoding.Tokens`, and the keys and values of a context that was read before.

    For each token it gives the log odds that its answer is good English, the answer's logits of
    `Meaning`, the token's logits of TAGS, and its own keys and values.
    """

    def __init__(self, pretrained: Path) -> None:
        super().__init__()
        source = AutoModel.from_pretrained(pretrained, dtype=torch.float32)
        distances = source.encoder.get_rel_embedding()
        middle, width = len(distances) // 2, distances.shape[1]
        near = distances[middle - REACH : middle + REACH + 1]
        heads = source.config.num_attention_heads
        self.words, self.norm = source.embeddings.word_embeddings, source.embeddings.LayerNorm
        self.layers = nn.ModuleList(Layer(layer, near, heads) for layer in source.encoder.layer)
        self.requires_grad_(False)
        self.marks = nn.Embedding.from_pretrained(torch.zeros(len(Mark), width), freeze=False)
        self.head = nn.Sequential(
            nn.Linear(width, width), nn.GELU(), nn.Linear(width, 1 + len(Meaning) + len(TAGS))
        )
        self.no_past = torch.zeros(len(self.layers), 2, heads, 0, width // heads)

    def adapted_layers(self) -> Iterator[nn.Linear]:
        return (one for one in self.layers.modules() if isinstance(one, nn.Linear))

    def trained_parts(self, adapters: nn.Module) -> nn.Module:
        return nn.ModuleDict({"adapters": adapters, "marks": self.marks, "head": self.head})

    def forward(
        self, tokens: Tensor, marks: Tensor, positions: Tensor, segments: Tensor, past: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        states, present = self.encode(tokens, marks, positions, segments, past)
        outputs = self.head(states)[0].float()
        together = (segments[:, None] == segments).float()
        with torch.autocast(tokens.device.type, enabled=False):
            # One bad word makes a bad sentence, while meaning is a matter of all of them.
            language = -(outputs[:, 0] + _HIDDEN * (1 - together)).logsumexp(1)
            meaning = together @ outputs[:, 1 : 1 + len(Meaning)] / together.sum(1, keepdim=True)
        return language, meaning, outputs[:, 1 + len(Meaning) :], present

    def encode(
        self, tokens: Tensor, marks: Tensor, positions: Tensor, segments: Tensor, past: Tensor
    ) -> tuple[Tensor, Tensor]:
        """The last layer's states, and every layer's keys and values."""
        earlier = torch.arange(past.shape[3], device=tokens.device)
        distances = (positions[:, None] - torch.cat([earlier, positions])).clamp(-REACH, REACH)
        distances = (distances + REACH).expand(past.shape[2], -1, -1)
        owners = torch.cat([0 * earlier, segments])
        # With a leading axis, linear layers are exported as the MatMul that is then quantised.
        states = (self.norm(self.words(tokens)) + self.marks(marks)).to(past.dtype)[None]
        hidden = _HIDDEN * ((owners != 0) & (owners != segments[:, None])).to(past.dtype)
        present = []
        for layer, stored in zip(self.layers, past, strict=True):
            states, own = layer(states, stored, distances, hidden)
            present.append(own)
        return states, torch.stack(present)

"""The attention-based topic model (ATM) and its hierarchical form (HATM)."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import torch
from pydantic import TypeAdapter
from torch import Tensor, nn

from vivamark.offtopic.paper.network import Batch, Epoch, Network, padded
from vivamark.offtopic.paper.vocabulary import PADDING, Vocabulary, model_words
from vivamark.offtopic.training.negatives import group_numbers
from vivamark.offtopic.training.records import Answer

_DROPOUT = 0.2
_ATTENTION_GAIN = 4
_DECAY = 0.85  # of the learning rate, each epoch
_KEEP_RANGE = (0.05, 0.95)


@dataclass(frozen=True)
class AttentionSizes:
    embedding: int
    states: int
    hidden: int
    remembered_prompts: int
    atm_epochs: int
    prompt_attention_epochs: int
    joint_epochs: int
    learning_rate: float


class BiLSTM(nn.Module):
    """Two LSTMs on padded rows: on a CPU, several times faster than one on packed rows."""

    def __init__(self, inputs: int, states: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(inputs, states, batch_first=True)
        self.backwards = nn.LSTM(inputs, states, batch_first=True)

    def forward(self, words: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """The states at each word, and the final states of the two directions."""
        rows = torch.arange(len(words), device=words.device)
        places = torch.arange(words.shape[1], device=words.device)
        mirrored = ((lengths[:, None] - 1 - places) % len(places))[..., None]
        ahead = self.forwards(words)[0]
        behind = self.backwards(words.take_along_dim(mirrored, dim=1))[0]
        final = torch.cat([ahead[rows, lengths - 1], behind[rows, lengths - 1]], dim=1)
        return torch.cat([ahead, behind.take_along_dim(mirrored, dim=1)], dim=2), final


class AdditiveAttention(nn.Module):
    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.key = nn.Linear(inputs, hidden)
        self.item = nn.Linear(inputs, hidden, bias=False)
        self.energy = nn.Linear(hidden, 1, bias=False)
        # Where tanh is linear the key cancels out of the softmax, and learning does not start.
        for layer in (self.key, self.item, self.energy):
            nn.init.xavier_uniform_(layer.weight, gain=_ATTENTION_GAIN)

    def forward(self, keys: Tensor, items: Tensor, allowed: Tensor) -> Tensor:
        """Weights that sum to one over each key's allowed items."""
        energies = self.energy(torch.tanh(self.key(keys)[:, None] + self.item(items)))
        return energies[..., 0].masked_fill(~allowed, -torch.inf).softmax(dim=1)


def drop_prompts(allowed: Tensor) -> Tensor:
    """Keep each entry with its own probability from U(0.05, 0.95), and one at least in a row."""
    keep = torch.empty(allowed.shape, device=allowed.device).uniform_(*_KEEP_RANGE)
    kept = allowed & keep.bernoulli().bool()
    return torch.where(kept.any(dim=1, keepdim=True), kept, allowed)


class TopicModel(Network):
    """Attends over the response with the prompt as the key.

    Given a `memory` of training prompts (words and groups) it is the HATM, whose key is a mixture
    of those prompts. It trains as an ATM first, then its prompt attention alone, then everything
    but the classifier.
    """

    def __init__(
        self,
        words: int,
        size: AttentionSizes,
        memory: tuple[Tensor, Tensor] | None = None,
        prompt_dropout: bool = False,
    ) -> None:
        super().__init__()
        self.size, self.prompt_dropout = size, prompt_dropout
        both, hidden = 2 * size.states, size.hidden
        self.embedding = nn.Embedding(words, size.embedding, padding_idx=PADDING)
        self.prompt_encoder = BiLSTM(size.embedding, size.states)
        self.response_encoder = BiLSTM(size.embedding, size.states)
        self.response_attention = AdditiveAttention(both, hidden)
        self.prompt_attention = AdditiveAttention(both, hidden)
        self.dropout = nn.Dropout(_DROPOUT)
        self.classifier = nn.Sequential(
            *(nn.Linear(both, hidden), nn.ReLU(), nn.Dropout(_DROPOUT)),
            *(nn.Linear(hidden, hidden), nn.ReLU(), nn.Dropout(_DROPOUT)),
            nn.Linear(hidden, 1),
        )
        self.has_memory = self.hierarchical = memory is not None
        self.memory_words: Tensor
        self.memory_groups: Tensor
        for name, value in zip(("memory_words", "memory_groups"), memory or (), strict=False):
            self.register_buffer(name, value, persistent=False)

    def epochs(self) -> int:
        later = self.size.prompt_attention_epochs + self.size.joint_epochs
        return self.size.atm_epochs + later * self.has_memory

    def begin_epoch(self, epoch: int) -> Epoch:
        self.hierarchical = epoch >= self.size.atm_epochs
        trained = list(self.parameters())
        if self.hierarchical:
            epoch -= self.size.atm_epochs
            if epoch < self.size.prompt_attention_epochs:
                trained = list(self.prompt_attention.parameters())
            else:
                trained = [p for n, p in self.named_parameters() if not n.startswith("classifier")]
        return Epoch(self.size.learning_rate * _DECAY**epoch, trained)

    def forward(self, batch: Batch) -> Tensor:
        weights, states = self.attend(batch)
        summary = torch.einsum("pw,pws->ps", weights.to(states.dtype), states)
        return self.classifier(self.dropout(summary))[:, 0]

    def attend(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """For each pair, the weight and the states of each word of the response."""
        keys = self.embed_prompts(batch.prompts)
        if self.hierarchical:
            memory = self.embed_prompts(self.memory_words)
            keys = self.recall(keys, memory, batch.groups) @ memory
        present = batch.responses != PADDING
        states = self.response_encoder(self.embedding(batch.responses), present.sum(dim=1))[0]
        states = self.dropout(states).index_select(0, batch.response_rows)
        keys = self.dropout(keys).index_select(0, batch.prompt_rows)
        return self.response_attention(keys, states, present[batch.response_rows]), states

    def embed_prompts(self, prompts: Tensor) -> Tensor:
        """In three bands of length, so that one long prompt does not pad all the others."""
        lengths = (prompts != PADDING).sum(dim=1)
        order = lengths.argsort(stable=True)
        finals = [
            self.prompt_encoder(self.embedding(prompts[rows, : lengths[rows[-1]]]), lengths[rows])[
                1
            ]
            for rows in order.chunk(3)
        ]
        return torch.cat(finals)[order.argsort()]

    def recall(self, keys: Tensor, memory: Tensor, groups: Tensor | None) -> Tensor:
        """Weights of the training prompts. In training, none on the prompt or its paraphrases."""
        allowed = torch.ones(len(keys), len(memory), dtype=torch.bool, device=keys.device)
        if groups is not None:
            allowed = groups[:, None] != self.memory_groups
            if self.prompt_dropout:
                allowed = drop_prompts(allowed)
        return self.prompt_attention(keys, memory[None], allowed)


def atm(system: dict[str, Any], words: Vocabulary, answers: list[Answer]) -> Network:
    return TopicModel(len(words), _sizes(system))


def hatm(system: dict[str, Any], words: Vocabulary, answers: list[Answer]) -> Network:
    """Remembers the most answered prompts, every group's first before any group's second."""
    size = _sizes(system)
    earlier: Counter[str] = Counter()
    turns = {}
    for (prompt, group), _ in Counter((a.prompt, a.group) for a in answers).most_common():
        turns[prompt, group] = earlier[group]
        earlier[group] += 1
    remembered = sorted(turns, key=turns.__getitem__)[: size.remembered_prompts]
    numbers = group_numbers(answers)
    memory = (
        padded([words.number(model_words(prompt, False)) for prompt, _ in remembered]),
        torch.tensor([numbers[group] for _, group in remembered]),
    )
    return TopicModel(len(words), size, memory, system.get("prompt_dropout", False))


def _sizes(system: dict[str, Any]) -> AttentionSizes:
    return TypeAdapter(AttentionSizes).validate_python(system)

"""What the training loop asks of a network."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence


class Batch(NamedTuple):
    """Padded word numbers of some prompts and responses, and pairs of rows of the two.

    `groups` numbers the group of each prompt, in training only.
    """

    prompts: Tensor
    responses: Tensor
    prompt_rows: Tensor
    response_rows: Tensor
    groups: Tensor | None = None

    def to(self, device: torch.device) -> "Batch":
        return Batch._make(None if part is None else part.to(device) for part in self)


class Epoch(NamedTuple):
    learning_rate: float
    trained: list[nn.Parameter]


class Network(nn.Module):
    """Maps a `Batch` to the logit of P(off topic) for each pair."""

    content_only = False

    def epochs(self) -> int:
        raise NotImplementedError

    def begin_epoch(self, epoch: int) -> Epoch:
        """Enter the stage of training that this epoch belongs to."""
        raise NotImplementedError


def padded(texts: Sequence[Tensor]) -> Tensor:
    return pad_sequence(list(texts), batch_first=True)

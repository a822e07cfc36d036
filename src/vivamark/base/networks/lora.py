"""Low-rank adaptation (LoRA): trains a small correction to each of some frozen layers."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn


class _Adapter(nn.Module):
    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.down = nn.Linear(layer.in_features, rank, bias=False)
        self.up = nn.Linear(rank, layer.out_features, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, _: nn.Linear, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        return output + self.up(self.down(inputs[0]))


@contextmanager
def lora(layers: Iterable[nn.Linear], rank: int) -> Iterator[nn.Module]:
    """The adapters, to be trained. Afterwards they are part of the layers' own weights."""
    pairs = [(layer, _Adapter(layer, rank)) for layer in layers]
    hooks = [layer.register_forward_hook(adapter) for layer, adapter in pairs]
    yield nn.ModuleList(adapter for _, adapter in pairs)
    with torch.no_grad():
        for hook, (layer, adapter) in zip(hooks, pairs, strict=True):
            hook.remove()
            layer.weight += adapter.up.weight @ adapter.down.weight

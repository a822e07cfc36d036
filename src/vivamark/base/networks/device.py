"""Where torch trains, and in what precision."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch


def training_device() -> torch.device:
    """The GPU when there is one."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def mixed_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware multiplies it natively; emulated, it is slower than float32."""
    native = _has_bfloat16(device)
    return torch.autocast(device.type, torch.bfloat16 if native else None, enabled=native)


@contextmanager
def frozen_in_training_precision(module: torch.nn.Module) -> Iterator[None]:
    """Round the frozen matrices once, where `mixed_precision` would do it at every step."""
    frozen = [each for each in module.parameters() if each.ndim == 2 and not each.requires_grad]
    exact = [(each, each.data) for each in frozen if _has_bfloat16(each.device)]
    for matrix, values in exact:
        matrix.data = values.bfloat16()
    yield
    for matrix, values in exact:
        matrix.data = values


def _has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()

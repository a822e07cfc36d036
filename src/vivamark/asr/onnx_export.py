"""Writes a torch module as ONNX, so that recognising needs no torch."""

from pathlib import Path

import torch
from torch import Tensor, nn


def export_onnx(
    module: nn.Module, examples: dict[str, tuple[Tensor, list[int]]], path: Path
) -> None:
    """`examples` gives each input's name, a sample of it, and the axes whose length varies."""
    with torch.no_grad():
        torch.onnx.export(
            module.eval(),
            tuple(sample for sample, _ in examples.values()),
            str(path),
            input_names=list(examples),
            dynamic_axes={
                name: {axis: f"{name}_{axis}" for axis in axes}
                for name, (_, axes) in examples.items()
            },
            dynamo=False,
        )

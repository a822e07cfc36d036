"""Writes a torch module as ONNX, so that recognising needs no torch."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

Examples = dict[str, tuple[Tensor, list[int]]]
"""Each input's name, a sample of it, and the axes whose length varies."""


def export_onnx(module: nn.Module, examples: Examples, path: Path) -> None:
    with torch.no_grad(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer warns of every shape check in transformers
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


def export_int8(module: nn.Module, examples: Examples, path: Path) -> None:
    # Imported here: onnx takes time, which the small networks' jobs need not spend.
    from vivamark.base.networks.quantisation import quantise_model

    export_onnx(module, examples, path)
    quantise_model(path)

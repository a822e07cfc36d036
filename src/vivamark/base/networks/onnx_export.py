"""Writes a torch module as ONNX, so that recognising needs no torch."""

import tempfile
from pathlib import Path

import torch
from torch import Tensor, nn

Examples = dict[str, tuple[Tensor, list[int]]]
"""Each input's name, a sample of it, and the axes whose length varies."""


def export_onnx(module: nn.Module, examples: Examples, path: Path) -> None:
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


def export_int8(module: nn.Module, examples: Examples, path: Path) -> None:
    # Imported here: it takes a second, which the small networks' jobs need not spend.
    from onnxruntime.quantization import quantize_dynamic

    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        exact = Path(scratch) / "float.onnx"
        export_onnx(module, examples, exact)
        # Seven-bit weights cannot saturate on processors without VNNI, so a model folder
        # gives the same features wherever it is copied.
        quantize_dynamic(
            exact, path, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True
        )

"""Writes a torch module as ONNX, so that recognising needs no torch."""

import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

Examples = dict[str, tuple[Tensor, list[int]]]
"""Each input's name, a sample of it, and the axes whose length varies."""


def export_onnx(
    module: nn.Module, examples: Examples, path: Path, outputs: list[str] | None = None
) -> None:
    with torch.no_grad(), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer warns of every shape check in transformers
        torch.onnx.export(
            module.eval(),
            tuple(sample for sample, _ in examples.values()),
            str(path),
            input_names=list(examples),
            output_names=outputs,
            dynamic_axes={
                name: {axis: f"{name}_{axis}" for axis in axes}
                for name, (_, axes) in examples.items()
            },
            dynamo=False,
        )


def export_int8(
    module: nn.Module,
    examples: Examples,
    path: Path,
    outputs: list[str] | None = None,
    embeddings: bool = False,
) -> None:
    """With weights of 8 bits in its products, and in its tables of `embeddings` if asked."""
    # Imported here: they take a second, which the small networks' jobs need not spend.
    import onnx
    from onnxruntime.quantization import quantize_dynamic

    from vivamark.base.networks.quantisation import quantise_products

    export_onnx(module, examples, path, outputs)
    if embeddings:
        quantize_dynamic(path, path, op_types_to_quantize=["Gather"])
    graph = onnx.load(path)
    quantise_products(graph)
    onnx.save(graph, path)

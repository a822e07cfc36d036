"""Makes an ONNX model multiply in 8 bits, with a scale for each token.

ONNX Runtime's own quantiser takes one scale for a whole batch. That is less exact, and makes a
text's vectors depend on the other texts in the batch.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

_WEIGHT_LEVELS = 63  # with 127, sums overflow on processors that lack VNNI
_CONSTANTS: dict[str, np.ndarray | np.generic] = {
    "levels": np.float32(127),
    "one": np.float32(1),
    "middle": np.uint8(128),
    "last_axis": np.array([-1]),
}


def quantise_text_model(path: Path) -> None:
    """Rewrite a model with its table of embeddings, too, in 8 bits."""
    # Imported here: it takes a second, which other models' jobs need not spend.
    from onnxruntime.quantization import quantize_dynamic

    quantize_dynamic(path, path, op_types_to_quantize=["Gather"])
    quantise_model(path)


def quantise_model(path: Path) -> None:
    model = onnx.load(path)
    quantise_products(model)
    onnx.save(model, path)


def quantise_products(model: onnx.ModelProto) -> None:
    """Replace each product of activations and a matrix of weights."""
    graph = model.graph
    stored = {tensor.name: tensor for tensor in graph.initializer}
    matrices = {name for name, tensor in stored.items() if len(tensor.dims) == 2}
    added = dict(_CONSTANTS)
    nodes, rounded = [], set()
    for node in graph.node:
        if node.op_type != "MatMul" or node.input[1] not in matrices:
            nodes.append(node)
            continue
        (given, name), [result] = node.input, node.output
        if given not in rounded:  # queries, keys and values have one input
            rounded.add(given)
            nodes += _rounding(given)
        weights = numpy_helper.to_array(stored[name])
        scales = np.abs(weights).max(axis=0, initial=1e-9) / _WEIGHT_LEVELS
        added |= {name: np.round(weights / scales).astype(np.int8), f"{name}.scale": scales}
        factors = [f"{given}.bytes", name, "one", f"{name}.scale", "middle"]
        nodes += [
            helper.make_node(
                "MatMulIntegerToFloat", factors, [f"{result}.raw"], domain="com.microsoft"
            ),
            helper.make_node("Mul", [f"{result}.raw", f"{given}.scale"], [result]),
        ]
    tensors = stored | {n: numpy_helper.from_array(np.asarray(v), n) for n, v in added.items()}
    graph.CopyFrom(
        helper.make_graph(nodes, graph.name, graph.input, graph.output, [*tensors.values()])
    )
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def _rounding(name: str) -> list[onnx.NodeProto]:
    """Nodes that split a tensor into `.bytes` and a `.scale` for each token."""
    return [
        helper.make_node("Abs", [name], [f"{name}.size"]),
        helper.make_node("ReduceMax", [f"{name}.size", "last_axis"], [f"{name}.peak"]),
        helper.make_node("Div", [f"{name}.peak", "levels"], [f"{name}.scale"]),
        helper.make_node("Div", [name, f"{name}.scale"], [f"{name}.scaled"]),
        helper.make_node("QuantizeLinear", [f"{name}.scaled", "one", "middle"], [f"{name}.bytes"]),
    ]


def dequantise_products(model: onnx.ModelProto) -> None:
    """Undo `quantise_products` but for the rounding of the weights: CUDA lacks its operator."""
    graph = model.graph
    stored = {tensor.name: tensor for tensor in graph.initializer}
    nodes, needed = [], {output.name for output in graph.output}
    for node in reversed(graph.node):
        if node.op_type == "MatMulIntegerToFloat":
            rounded, name, _, scales, _ = node.input
            weights = numpy_helper.to_array(stored[name]) * numpy_helper.to_array(stored[scales])
            stored[f"{name}.float"] = numpy_helper.from_array(weights, f"{name}.float")
            factors = [rounded.removesuffix(".bytes"), f"{name}.float"]
            node = helper.make_node("MatMul", factors, node.output)
        elif node.op_type == "Mul" and node.input[0] == f"{node.output[0]}.raw":
            node = helper.make_node("Identity", node.input[:1], node.output)
        if needed.intersection(node.output):
            needed.update(node.input)
            nodes.append(node)
    tensors = [tensor for name, tensor in stored.items() if name in needed]
    graph.CopyFrom(helper.make_graph(nodes[::-1], graph.name, graph.input, graph.output, tensors))

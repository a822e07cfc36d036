"""Opens an ONNX model on a given number of cores."""

from functools import cache
from pathlib import Path

import onnxruntime

from vivamark.base.machine import available_cores

_CUDA, _CPU = "CUDAExecutionProvider", "CPUExecutionProvider"


def open_session(
    path: Path, threads: int | None, gpu: bool = False
) -> onnxruntime.InferenceSession:
    """With `gpu`, on a CUDA device if there is one and this ONNX Runtime was built for it."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or available_cores()
    # Spinning threads would take the cores that Kaldi needs between two network calls.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    options.enable_mem_pattern = False  # it keeps a plan for each size of input that it has met
    if gpu and _has_cuda():
        return onnxruntime.InferenceSession(
            in_floating_point(path), options, providers=[_CUDA, _CPU]
        )
    return onnxruntime.InferenceSession(path, options, providers=[_CPU])


def in_floating_point(path: Path) -> bytes:
    import onnx  # the CUDA environment has it

    from vivamark.base.networks.quantisation import dequantise_products

    model = onnx.load(path)
    dequantise_products(model)
    return model.SerializeToString()


@cache
def _has_cuda() -> bool:
    if _CUDA not in onnxruntime.get_available_providers():
        return False
    import torch  # a login node has the build without a device

    if found := torch.cuda.is_available():
        onnxruntime.preload_dlls()
    return found

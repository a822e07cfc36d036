"""Turns a Hugging Face encoder into an 8-bit ONNX model, which runs without torch."""

import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from onnxruntime.quantization import quantize_dynamic
from transformers import AutoModel, AutoTokenizer, PreTrainedModel

from vivamark.asr.onnx_export import export_onnx
from vivamark.offtopic.encoder import MODEL_FILE, TOKENIZER_FILE


class _TokenStates(torch.nn.Module):
    def __init__(self, model: PreTrainedModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        return self.model(input_ids=tokens).last_hidden_state


def export_encoder(model: Path, folder: Path) -> None:
    network = AutoModel.from_pretrained(model, attn_implementation="eager", dtype=torch.float32)
    tokenizer = AutoTokenizer.from_pretrained(model)
    folder.mkdir()
    tokenizer.backend_tokenizer.save(str(folder / TOKENIZER_FILE))
    example = tokenizer("any text will do", return_tensors="pt")["input_ids"]
    with TemporaryDirectory(dir=folder) as temporary, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer warns of every shape check in transformers
        exact = Path(temporary) / MODEL_FILE
        export_onnx(_TokenStates(network), {"tokens": (example, [1])}, exact)
        # Seven-bit weights: with eight, sums overflow on processors that lack VNNI.
        quantize_dynamic(exact, folder / MODEL_FILE, per_channel=True, reduce_range=True)

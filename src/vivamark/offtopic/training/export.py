"""Turns a Hugging Face encoder into an 8-bit ONNX model, which runs without torch."""

import warnings
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer, PreTrainedModel

from vivamark.base.networks.onnx_export import export_onnx
from vivamark.base.networks.quantisation import quantise_text_model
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
    example = tokenizer(["any text will do"] * 2, return_tensors="pt")["input_ids"]
    path = folder / MODEL_FILE
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer warns of every shape check in transformers
        export_onnx(_TokenStates(network), {"tokens": (example, [0, 1])}, path)
    quantise_text_model(path)

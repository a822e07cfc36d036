"""Joins the judge's weights with the pretrained model, as 8-bit ONNX."""

import json
import warnings
from pathlib import Path

import torch
from safetensors.torch import load_file

from vivamark.base.networks.lora import lora
from vivamark.base.networks.onnx_export import export_onnx
from vivamark.base.networks.quantisation import quantise_text_model
from vivamark.grading.judge.encoding import Tokens
from vivamark.grading.judge.judge import MODEL_FILE, TOKENIZER_FILE
from vivamark.grading.training.judge.network import JudgeNetwork


def load_network(pretrained: Path, weights: Path) -> JudgeNetwork:
    network, stored = JudgeNetwork(pretrained), load_file(weights)
    with lora(network.adapted_layers(), rank=len(stored["adapters.0.down.weight"])) as adapters:
        network.trained_parts(adapters).load_state_dict(stored)
    return network.eval()


def export_judge(pretrained: Path, weights: Path, judge: Path) -> None:
    network = load_network(pretrained, weights)
    judge.mkdir()
    kept = _write_lower_case_tokenizer(pretrained / TOKENIZER_FILE, judge / TOKENIZER_FILE)
    network.words = torch.nn.Embedding.from_pretrained(network.words.weight[kept])
    layers, _, heads, _, size = network.no_past.shape
    examples = {name: (torch.arange(5), [0]) for name in Tokens._fields}
    examples["past"] = (torch.zeros(layers, 2, heads, 3, size), [3])
    path = judge / MODEL_FILE
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracer warns of each loop over a tensor
        export_onnx(network, examples, path)
    quantise_text_model(path)


def _write_lower_case_tokenizer(source: Path, target: Path) -> list[int]:
    """The judge reads no capitals, so their pieces are dropped. Gives the numbers of the others."""
    stored = json.loads(source.read_bytes())
    pieces = stored["model"]["vocab"]
    special = [one for one in stored["added_tokens"] if one["id"] <= stored["model"]["unk_id"]]
    kept = [
        number
        for number, (piece, _) in enumerate(pieces)
        if number < len(special) or piece == piece.lower()
    ]
    stored["model"]["vocab"] = [pieces[number] for number in kept]
    stored |= {"added_tokens": special, "padding": None, "truncation": None}
    target.write_text(json.dumps(stored, ensure_ascii=False), encoding="utf-8")
    return kept

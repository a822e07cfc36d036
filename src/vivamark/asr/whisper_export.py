"""Turns a pretrained Whisper into two 8-bit ONNX models that need no padding to 30 seconds."""

import json
import re
import shutil
import tempfile
from pathlib import Path

import numpy as np
import torch
from onnxruntime.quantization import quantize_dynamic
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.functional import gelu, layer_norm
from transformers import AutoTokenizer, WhisperFeatureExtractor, WhisperModel

from vivamark.asr.onnx_export import export_onnx
from vivamark.errors import InputError

_WORD_PIECE = re.compile(r" ?[A-Za-z']+")
_SENTENCE_ENDS = (".", "?", "!")


class _Encoder(nn.Module):
    """Log-mel frames to the chosen layers' states; the last is what Whisper's decoder reads."""

    def __init__(self, whisper: WhisperModel, layers: list[int]) -> None:
        super().__init__()
        self.encoder = whisper.encoder
        self.layers = layers

    def forward(self, mel: Tensor) -> Tensor:
        states = gelu(self.encoder.conv2(gelu(self.encoder.conv1(mel[None])))).transpose(1, 2)
        states = states + self.encoder.embed_positions.weight[: states.shape[1]]
        kept = []
        for number, layer in enumerate(self.encoder.layers, start=1):
            if number - 1 in self.layers:
                kept.append(layer_norm(states, (self.encoder.config.d_model,)))
            states = layer(states, None)
        return torch.stack([*kept, self.encoder.layer_norm(states)], dim=2)[0]


class _Decoder(nn.Module):
    """Next-token log probabilities at each node of a tree of token sequences."""

    def __init__(self, whisper: WhisperModel, outputs: list[int]) -> None:
        super().__init__()
        self.layers = whisper.decoder.layers
        self.norm = whisper.decoder.layer_norm
        self.positions = whisper.decoder.embed_positions.weight
        self.output = nn.Parameter(whisper.decoder.embed_tokens.weight[outputs].T.contiguous())

    def forward(self, embedded: Tensor, depths: Tensor, mask: Tensor, speech: Tensor) -> Tensor:
        states = (embedded + self.positions[depths])[None]
        for layer in self.layers:
            states = layer(states, mask[None, None], speech[None], use_cache=False)
        return (self.norm(states[0]) @ self.output).log_softmax(-1)


def export_encoder(pretrained: Path, folder: Path, layers: list[int]) -> None:
    """Write what `asr.encoder.SpeechEncoder` loads. The top layer is always among the outputs."""
    whisper = _load(pretrained)
    depth = whisper.config.encoder_layers
    if any(not 1 <= layer < depth for layer in layers):
        raise InputError(
            f"asr.encoder.layers is {layers}, but this encoder's inner layers are 1 to {depth - 1}."
        )
    folder.mkdir()
    filters = WhisperFeatureExtractor.from_pretrained(pretrained).mel_filters
    np.save(folder / "mel_filters.npy", filters.astype(np.float32))
    mel = torch.zeros(whisper.config.num_mel_bins, 40)
    _export_int8(_Encoder(whisper, layers), {"mel": (mel, [1])}, folder / "encoder.onnx")


def export_rescorer(pretrained: Path, folder: Path) -> None:
    """Write what `asr.rescoring.Rescorer` loads.

    The output layer keeps only pieces of words and the end of a sentence. Whisper's liking
    for digits and commas, which no hypothesis contains, then costs a hypothesis nothing.
    """
    whisper = _load(pretrained)
    folder.mkdir()
    shutil.copyfile(pretrained / "tokenizer.json", folder / "tokenizer.json")
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    pieces = tokenizer.decode_batch([[token] for token in range(tokenizer.get_vocab_size(False))])
    ends = [*map(tokenizer.token_to_id, _SENTENCE_ENDS), whisper.config.eos_token_id]
    outputs = [token for token, piece in enumerate(pieces) if _WORD_PIECE.fullmatch(piece)]
    spellings = [pieces[token].lower() for token in outputs] + [""] * len(ends)
    language = {"language": "en", "task": "transcribe"} if _is_multilingual(pretrained) else {}
    start = AutoTokenizer.from_pretrained(pretrained, **language).prefix_tokens
    tokens = {"start": start, "outputs": outputs + ends, "spellings": spellings}
    (folder / "tokens.json").write_text(json.dumps(tokens), encoding="utf-8")
    np.save(folder / "embeddings.npy", whisper.decoder.embed_tokens.weight.detach().half().numpy())

    width = whisper.config.d_model
    examples = {
        "embedded": (torch.zeros(3, width), [0]),
        "depths": (torch.arange(3), [0]),
        "mask": (torch.zeros(3, 3), [0, 1]),
        "speech": (torch.zeros(20, width), [0]),
    }
    _export_int8(_Decoder(whisper, outputs + ends), examples, folder / "decoder.onnx")


def _is_multilingual(pretrained: Path) -> bool:
    generation = json.loads((pretrained / "generation_config.json").read_text(encoding="utf-8"))
    return bool(generation["is_multilingual"])


def _load(pretrained: Path) -> WhisperModel:
    return WhisperModel.from_pretrained(
        pretrained, attn_implementation="eager", dtype=torch.float32
    ).eval()


def _export_int8(
    module: nn.Module, examples: dict[str, tuple[Tensor, list[int]]], path: Path
) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        exact = Path(scratch) / "float.onnx"
        export_onnx(module, examples, exact)
        # Seven-bit weights cannot saturate on processors without VNNI, so a model folder
        # gives the same features wherever it is copied.
        quantize_dynamic(
            exact, path, op_types_to_quantize=["MatMul"], per_channel=True, reduce_range=True
        )

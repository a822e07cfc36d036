"""Turns a prompt or a response into what the default detector compares."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from vivamark.offtopic.encoder import Encoded, Encoder
from vivamark.offtopic.text import spoken_words

Side = Literal["prompt", "response"]
SIDES: tuple[Side, Side] = ("prompt", "response")
GRAM_BUCKETS = 2**18
_GRAM_LETTERS = 4


@dataclass(frozen=True)
class EncoderSettings:
    """A pretrained encoder, and the text that it expects before each side."""

    model: str
    prompt_prefix: str = ""
    response_prefix: str = ""


class EmbeddedText(NamedTuple):
    """A text's length in words, its hashed letter sequences, and each encoder's token vectors."""

    length: int
    grams: np.ndarray
    encodings: list[Encoded]


def encoder_folder(detector: Path, number: int) -> Path:
    return detector / f"encoder-{number}"


class Embedder:
    def __init__(self, folder: Path, encoders: Sequence[EncoderSettings], threads: int) -> None:
        self._entries = encoders
        self._encoders = [Encoder(encoder_folder(folder, n), threads) for n in range(len(encoders))]

    def embed(self, texts: Sequence[str], side: Side) -> list[EmbeddedText]:
        words = [spoken_words(text) for text in texts]
        # A prompt is written, and its punctuation helps. A transcript's depends on the recogniser.
        shown = texts if side == "prompt" else [" ".join(each) for each in words]
        encodings = [
            encoder.encode([getattr(entry, f"{side}_prefix") + text for text in shown])
            for encoder, entry in zip(self._encoders, self._entries, strict=True)
        ]
        return [
            EmbeddedText(len(own), _grams(own), encoded)
            for own, *encoded in zip(words, *encodings, strict=True)
        ]


def _grams(words: list[str]) -> np.ndarray:
    """Runs of four letters, which match a word with its other forms and its misspellings."""
    hashes = [
        zlib.crc32(padded[start : start + _GRAM_LETTERS].encode())
        for padded in (f" {word} " for word in words)
        for start in range(max(len(padded) - _GRAM_LETTERS, 0) + 1)
    ]
    return np.unique(np.array(hashes, dtype=np.int64) % GRAM_BUCKETS)

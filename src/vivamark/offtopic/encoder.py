"""Runs an exported sentence encoder."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from vivamark.base.networks.onnx_session import open_session

MODEL_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
WINDOW_TOKENS = 256
MAX_WINDOWS = 8  # about 1,500 words, or ten minutes of speech
_BATCH_TOKENS = 256


class Encoded(NamedTuple):
    tokens: np.ndarray
    states: np.ndarray


class Encoder:
    """Gives a vector for each token of a text. Thread-safe.

    Only windows of one length share a batch. With no padding, a text's vectors are the same to
    the last bit whatever it is read with.
    """

    def __init__(self, folder: Path, threads: int = 1) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(WINDOW_TOKENS)
        self._session = open_session(folder / MODEL_FILE, threads=1)
        self._threads = threads

    def encode(self, texts: Sequence[str]) -> list[Encoded]:
        """A long text is read window by window."""
        windows = [
            [tuple(window.ids) for window in (first, *first.overflowing)[:MAX_WINDOWS]]
            for first in map(self._tokenizer.encode, texts)
        ]
        by_length = defaultdict(list)
        for window in dict.fromkeys(window for own in windows for window in own):
            by_length[len(window)].append(window)
        batches = [
            alike[start : start + _BATCH_TOKENS // length]
            for length, alike in by_length.items()
            for start in range(0, len(alike), _BATCH_TOKENS // length)
        ]
        states: dict[tuple[int, ...], np.ndarray] = {}
        with ThreadPoolExecutor(self._threads) as pool:
            for batch, result in zip(batches, pool.map(self._run, batches), strict=True):
                states.update(zip(batch, result, strict=True))
        return [Encoded(np.hstack(own), np.vstack([states[w] for w in own])) for own in windows]

    def _run(self, batch: list[tuple[int, ...]]) -> np.ndarray:
        return self._session.run(None, {"tokens": np.array(batch, dtype=np.int64)})[0]

"""Runs an exported sentence encoder."""

from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from vivamark.asr.onnx_session import open_session

MODEL_FILE = "model.onnx"
TOKENIZER_FILE = "tokenizer.json"
WINDOW_TOKENS = 256


class Encoder:
    """Gives a vector for each token of a text. Thread-safe.

    Texts run one at a time, each on one thread: activations are quantised over a whole batch,
    so in a batch a text's vectors would depend on its neighbours.
    """

    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(WINDOW_TOKENS)
        self._session = open_session(folder / MODEL_FILE, threads=1)

    def encode(self, text: str) -> tuple[np.ndarray, np.ndarray]:
        """Token numbers and their vectors. A long text is read window by window."""
        first = self._tokenizer.encode(text)
        windows = [np.array([window.ids], dtype=np.int64) for window in (first, *first.overflowing)]
        states = [self._session.run(None, {"tokens": window})[0] for window in windows]
        return np.hstack(windows)[0], np.hstack(states)[0]

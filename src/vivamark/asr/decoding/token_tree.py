"""Whisper's decoder on one window of speech, over a growing tree of token sequences."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from vivamark.asr.decoding.word_pieces import END, WordPieces
from vivamark.base.networks.onnx_session import open_session

_DEEPEST = 447  # Whisper's last text position


class DecoderModel:
    """One without `listen.onnx` keeps no keys and values, so each pass reads the whole tree."""

    def __init__(self, folder: Path, threads: int | None) -> None:
        self.step = open_session(folder / "decoder.onnx", threads, gpu=True)
        cached = (folder / "listen.onnx").exists()
        self.listen = open_session(folder / "listen.onnx", threads, gpu=True) if cached else None
        self.pieces = WordPieces(folder)
        self.embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")


class TokenTree:
    """Nodes are numbered. Those that were added are read in one pass, when a cost is asked for."""

    def __init__(self, model: DecoderModel, speech: np.ndarray) -> None:
        self._model, self._pieces = model, model.pieces
        self._tokens = list(self._pieces.start)
        self.root = len(self._tokens) - 1
        self._paths = [list(range(node + 1)) for node in range(len(self._tokens))]
        self._children: dict[tuple[int, int], int] = {}
        self._scores: list[np.ndarray] = []
        self._inputs = {"speech": speech.astype(np.float32)}
        if model.listen:
            heard = model.listen.run(None, self._inputs)
            self._inputs = {f"speech_{n}": each for n, each in enumerate(heard)}
            self._inputs |= {f"past_{n}": each[:, :, :0] for n, each in enumerate(heard)}

    def __len__(self) -> int:
        return len(self._tokens)

    def add(self, tokens: Iterable[int], node: int | None = None) -> list[int]:
        """The nodes of a sequence, beginning with the one that it follows: by default the root."""
        nodes = [self.root if node is None else node]
        for token in tokens:
            if (nodes[-1], token) not in self._children:
                self._children[nodes[-1], token] = len(self._tokens)
                self._paths.append([*self._paths[nodes[-1]], len(self._tokens)])
                self._tokens.append(token)
            nodes.append(self._children[nodes[-1], token])
        return nodes

    def has_child(self, node: int, token: int) -> bool:
        return (node, token) in self._children

    def cost(self, node: int, spelling: str = END) -> float:
        """Negative log probability that a piece of this spelling comes next."""
        return -float(np.logaddexp.reduce(self._row(node)[self._pieces.columns[spelling]]))

    def likeliest(self, node: int) -> int:
        return self._pieces.outputs[int(self._row(node).argmax())]

    def _row(self, node: int) -> np.ndarray:
        if node >= len(self._scores):
            self._read_new_nodes()
        return self._scores[node]

    def _read_new_nodes(self) -> None:
        first = len(self._scores) if self._model.listen else 0
        paths = self._paths[first:]
        mask = np.full((len(paths), len(self._tokens)), -1e9, np.float32)
        for row, path in enumerate(paths):
            mask[row, path] = 0
        new = {
            "embedded": self._model.embeddings[self._tokens[first:]].astype(np.float32),
            "depths": np.minimum([len(path) - 1 for path in paths], _DEEPEST),
            "mask": mask,
        }
        scores, *present = self._model.step.run(None, self._inputs | new)
        self._scores[first:] = scores
        self._inputs |= {f"past_{n}": each for n, each in enumerate(present)}

"""Scores the hypotheses of an n-best list with Whisper's decoder, in one pass over their tree."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from vivamark.asr.decoding.ranking import Candidate
from vivamark.asr.decoding.word_pieces import END, WordPieces
from vivamark.asr.frontend.encoder import FRAMES_A_SECOND, LONGEST_FRAMES
from vivamark.base.networks.onnx_session import open_session

_DEEPEST = 447  # Whisper's last text position


class Rescorer:
    """A neural language model that also attends to the recording. It never proposes words."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._session = open_session(folder / "decoder.onnx", threads)
        self._pieces = WordPieces(folder)
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")

    def costs(self, speech: np.ndarray, candidates: Sequence[Candidate]) -> np.ndarray:
        """Negative log probability of each text, given the top layer of the speech encoder."""
        costs = np.zeros(len(candidates))
        for start, end in pairwise(_cuts(len(speech), candidates[0])):
            texts = [_said_between(start, end, candidate) for candidate in candidates]
            costs += self._window_costs(speech[start:end], texts)
        return costs

    def _window_costs(self, speech: np.ndarray, texts: Sequence[str]) -> np.ndarray:
        tokens = list(self._pieces.start)
        parents = list(range(-1, len(tokens) - 1))
        children: dict[tuple[int, int], int] = {}
        paths = []
        for text in texts:
            node, path = len(self._pieces.start) - 1, []
            for token in self._pieces.tokens(text):
                path.append((node, self._pieces.spelling[token]))
                if (node, token) not in children:
                    children[node, token] = len(tokens)
                    tokens.append(token)
                    parents.append(node)
                node = children[node, token]
            paths.append([*path, (node, END)])
        scores = self._log_probabilities(speech, tokens, parents)
        steps = {
            (node, spelling): np.logaddexp.reduce(scores[node, self._pieces.columns[spelling]])
            for node, spelling in set().union(*paths)
        }
        return np.array([-sum(float(steps[step]) for step in path) for path in paths])

    def _log_probabilities(
        self, speech: np.ndarray, tokens: list[int], parents: list[int]
    ) -> np.ndarray:
        ancestors = np.eye(len(tokens), dtype=bool)
        for node, parent in enumerate(parents[1:], start=1):
            ancestors[node] |= ancestors[parent]
        inputs = {
            "embedded": self._embeddings[tokens].astype(np.float32),
            "depths": np.minimum(ancestors.sum(axis=1) - 1, _DEEPEST),
            "mask": np.where(ancestors, np.float32(0), np.float32(-1e9)),
            "speech": speech.astype(np.float32),
        }
        return self._session.run(None, inputs)[0]


def _cuts(frames: int, candidate: Candidate) -> list[int]:
    """Edges, between words, of windows of about 30 seconds or less: Whisper knows no longer."""
    spans = np.round(np.array(candidate.times).reshape(-1, 2) * FRAMES_A_SECOND).astype(int)
    even = np.linspace(0, frames, -(-frames // LONGEST_FRAMES) + 1, dtype=int)
    return sorted({next((start for start, end in spans if start < cut < end), cut) for cut in even})


def _said_between(start: int, end: int, candidate: Candidate) -> str:
    timed = zip(candidate.text.split(), candidate.times, strict=True)
    return " ".join(word for word, span in timed if start <= sum(span) / 2 * FRAMES_A_SECOND < end)

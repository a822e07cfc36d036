"""Scores the hypotheses of an n-best list with Whisper's decoder, in one pass over their tree."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from vivamark.asr.onnx_session import open_session

_END = ""
_DEEPEST = 447  # Whisper's last text position


class Rescorer:
    """A neural language model that also attends to the recording. It never proposes words."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        self._session = open_session(folder / "decoder.onnx", threads)
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        tokens = json.loads((folder / "tokens.json").read_text(encoding="utf-8"))
        self._start: list[int] = tokens["start"]
        self._spelling = dict(zip(tokens["outputs"], tokens["spellings"], strict=True))
        # Hypotheses have no capitals, so a piece is credited with all its capitalisations.
        self._columns: dict[str, list[int]] = defaultdict(list)
        for column, spelling in enumerate(tokens["spellings"]):
            self._columns[spelling].append(column)

    def costs(self, speech: np.ndarray, texts: Sequence[str]) -> np.ndarray:
        """Negative log probability of each text, given the top layer of the speech encoder."""
        tokens = list(self._start)
        parents = list(range(-1, len(tokens) - 1))
        children: dict[tuple[int, int], int] = {}
        paths = []
        for text in texts:
            node, path = len(self._start) - 1, []
            for token in self._tokens(text):
                path.append((node, self._spelling[token]))
                if (node, token) not in children:
                    children[node, token] = len(tokens)
                    tokens.append(token)
                    parents.append(node)
                node = children[node, token]
            paths.append([*path, (node, _END)])
        scores = self._log_probabilities(speech, tokens, parents)
        steps = {
            (node, spelling): np.logaddexp.reduce(scores[node, self._columns[spelling]])
            for node, spelling in set().union(*paths)
        }
        return np.array([-sum(float(steps[step]) for step in path) for path in paths])

    def _tokens(self, text: str) -> list[int]:
        """Whisper's likeliest spelling: a name is the word that takes fewer pieces capitalised."""
        tokens: list[int] = []
        for word in text.split():
            lower, capital = (
                self._tokenizer.encode(f" {form}", add_special_tokens=False).ids
                for form in (word, word.capitalize())
            )
            capitalised = not tokens or word.split("'")[0] == "i" or len(capital) < len(lower)
            tokens += capital if capitalised else lower
        return [token for token in tokens if token in self._spelling]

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

"""Numbers the words that the paper's models learn embeddings for."""

import zlib
from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from vivamark.corpus.text import normalise
from vivamark.offtopic.text import content_words
from vivamark.offtopic.training.records import Answer

PADDING, NOTHING = 0, 1
_UNKNOWN_SLOTS = 2000
_FIRST_WORD = 2 + _UNKNOWN_SLOTS
MAX_WORDS = 300  # of a text; a minute of speech has under 200


class Vocabulary:
    """The words of the training answers. Any other word is hashed to a spare embedding, so that
    a similarity grid still shows where a new word of the prompt recurs in the response.
    """

    def __init__(self, answers: Sequence[Answer]) -> None:
        texts = {text for answer in answers for text in (answer.prompt, answer.response)}
        counts = Counter(word for text in texts for word in set(normalise(text).split()))
        words = sorted(counts)
        self._numbers = {word: number for number, word in enumerate(words, _FIRST_WORD)}
        frequencies = np.array([0] * _FIRST_WORD + [counts[word] for word in words])
        idf = np.log((len(texts) + 1) / (frequencies + 1))
        self.idf = torch.tensor(idf / idf.max(), dtype=torch.float32)

    def __len__(self) -> int:
        return len(self.idf)

    def number(self, words: list[str]) -> Tensor:
        numbers = [
            self._numbers.get(word) or 2 + zlib.crc32(word.encode()) % _UNKNOWN_SLOTS
            for word in words
        ]
        return torch.tensor(numbers or [NOTHING])


def model_words(text: str, content_only: bool) -> list[str]:
    words = normalise(text).split()
    return (content_words(words) if content_only else words)[:MAX_WORDS]

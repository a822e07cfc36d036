"""Turns an exercise and answers into the network's inputs.

The context (the prompt and a few listed answers) attends only to itself, and each answer attends to
the context and to itself. So the context is read once, however many answers follow it.
"""

from collections.abc import Sequence
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from vivamark.grading.judge.edit_tags import SMALL_WORDS

MOST_REFERENCES = 3
PROMPT_TOKENS = 32
REFERENCE_TOKENS = 128


class Mark(IntEnum):
    """Tells the network what matches the listed answers, which is slow to learn by attention."""

    PROMPT = 0
    REFERENCE = 1
    NEW_WORD = 2
    LISTED_WORD = 3
    LISTED_PAIR = 4
    # On an answer's first token: how many of the words that all listed answers share it lacks.
    LACKS_NONE = 5
    LACKS_ONE = 6
    LACKS_MORE = 7


class Tokens(NamedTuple):
    """An item for each token. Segment 0 is the context, and each answer has one of its own."""

    tokens: np.ndarray
    marks: np.ndarray
    positions: np.ndarray
    segments: np.ndarray


class Context:
    def __init__(self, tokenizer: Tokenizer, prompt: str, references: Sequence[str]) -> None:
        self._tokenizer = tokenizer
        self._start, self._end = tokenizer.encode("").ids
        split = [text.split() for text in references]
        self._words = {word for words in split for word in words}
        self._pairs = {pair for words in split for pair in pairwise(["", *words, ""])}
        self._shared = self._words.intersection(*split).difference(SMALL_WORDS)
        asked = [self._start, *self._pieces(prompt[: 10 * PROMPT_TOKENS])[:PROMPT_TOKENS]]
        listed = [self._end]
        for text in references:
            listed += [*self._pieces(text)[:REFERENCE_TOKENS], self._end]
        marks = [Mark.PROMPT] * len(asked) + [Mark.REFERENCE] * len(listed)
        places = np.arange(len(marks))
        self.tokens = Tokens(np.array(asked + listed), np.array(marks), places, 0 * places)

    def encode(self, answers: Sequence[str]) -> tuple[Tokens, list[list[int]]]:
        """Also the rows of each answer: of its verdict, of each word, and of its end."""
        table: list[tuple[int, int, int, int]] = []
        rows = []
        for segment, answer in enumerate(answers, start=1):
            words = answer.split()
            lacking = min(len(self._shared.difference(words)), 2)
            marked, own = [(self._start, Mark.LACKS_NONE + lacking)], [len(table)]
            for pair in pairwise(["", *words, ""]):
                own.append(len(table) + len(marked))
                mark = Mark.NEW_WORD + (pair[1] in self._words)
                mark = Mark.LISTED_PAIR if pair in self._pairs else mark
                marked += [(piece, mark) for piece in self._pieces(pair[1]) or [self._end]]
            first = len(self.tokens.tokens)
            table += [(*one, place, segment) for place, one in enumerate(marked, start=first)]
            rows.append(own)
        return Tokens(*np.array(table).T), rows

    def _pieces(self, text: str) -> list[int]:
        return self._tokenizer.encode(text.lower(), add_special_tokens=False).ids

"""A small trigram model of responses, with Witten-Bell smoothing."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

EDGE = "/"
UNSEEN_WORD = 1 / 2000


@dataclass
class Trigrams:
    """`counts[history][word]`, for histories of none, one and two words."""

    counts: dict[str, dict[str, float]]

    def __post_init__(self) -> None:
        self._totals = {history: sum(row.values()) for history, row in self.counts.items()}
        self._cost = lru_cache(maxsize=100_000)(self._trigram_cost)

    @classmethod
    def learn(cls, texts: Mapping[str, float]) -> "Trigrams":
        counts: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for text, weight in texts.items():
            for first, second, word in _trigrams(text):
                for history in ("", second, f"{first} {second}"):
                    counts[history][word] += weight
        return cls({history: dict(row) for history, row in counts.items()})

    def costs(self, text: str) -> list[float]:
        """-log P of each word, and of the end."""
        return list(map(self._cost, _trigrams(text)))

    def _trigram_cost(self, trigram: tuple[str, str, str]) -> float:
        first, second, word = trigram
        chance = UNSEEN_WORD
        for history in ("", second, f"{first} {second}"):
            if row := self.counts.get(history):
                chance = (row.get(word, 0) + len(row) * chance) / (self._totals[history] + len(row))
        return -math.log(chance)


def _trigrams(text: str) -> Iterator[tuple[str, str, str]]:
    words = [EDGE, EDGE, *text.split(), EDGE]
    return zip(words, words[1:], words[2:], strict=False)

"""A listed response as the rules of this package see it, and what they make of it."""

from dataclasses import dataclass
from typing import NamedTuple


class Variant(NamedTuple):
    """`text` may stand for the words from `start` to before `end`.

    It is not `audible` if it is only another spelling, which a recogniser has no need of.
    """

    start: int
    end: int
    text: str
    audible: bool = True


@dataclass(frozen=True, slots=True)
class Sentence:
    """`clause_ends` are the places after a clause's last word, as the punctuation shows them."""

    words: tuple[str, ...]
    written: str
    clause_ends: frozenset[int]
    exact: bool

    def __getitem__(self, place: int) -> str:
        """The word there, or "" beyond either end."""
        return self.words[place] if 0 <= place < len(self.words) else ""

    def has(self, place: int, text: str) -> bool:
        words = tuple(text.split())
        return place >= 0 and self.words[place : place + len(words)] == words

    def rest_of_clause(self, place: int) -> tuple[str, ...]:
        return self.words[place : min(end for end in self.clause_ends if end >= max(place, 1))]

    def clause_before(self, place: int) -> tuple[str, ...]:
        return self.words[max((end for end in self.clause_ends if end <= place), default=0) : place]

    def following(self, place: int) -> str:
        """The word there, unless a clause has just ended."""
        return "" if place in self.clause_ends else self[place]

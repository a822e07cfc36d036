"""The phones by which the grader tells how alike two texts sound."""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from vivamark.base.phonetics.pronunciation import PHONES, pronunciations

_PHONE_NAMES = {number: name for name, number in PHONES.items()}


class Pronunciations:
    """ARPAbet phones by word. A word that is not `stored` is looked up in what is installed."""

    def __init__(self, stored: Mapping[str, str] | None = None) -> None:
        self._stored = stored or {}
        self._word_phones = lru_cache(maxsize=100_000)(self._as_letters)

    def phones(self, text: str) -> str:
        """One letter for each phone, with spaces between them."""
        return " ".join(map(self._word_phones, text.split()))

    def save(self, path: Path, words: Iterable[str]) -> None:
        entries = {word: self._arpabet(word) for word in sorted(set(words))}
        path.write_text(json.dumps(entries, indent=0), encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> "Pronunciations":
        return cls(json.loads(path.read_bytes()))

    def _arpabet(self, word: str) -> str:
        return self._stored.get(word) or " ".join(
            map(_PHONE_NAMES.__getitem__, pronunciations(word)[0])
        )

    def _as_letters(self, word: str) -> str:
        return " ".join(chr(ord("A") + PHONES[name]) for name in self._arpabet(word).split())

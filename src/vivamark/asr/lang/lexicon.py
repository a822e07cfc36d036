"""The lexicon transducer L, from phones to words, with optional silence around each word."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path

import pywrapfst

from vivamark.base.phonetics.pronunciation import PHONES, SILENCE, Pronunciation, pronunciations

Pronouncer = Callable[[str], tuple[Pronunciation, ...]]

BACKOFF = "#0"
_BACKOFF_PHONE = len(PHONES) + 1
_SILENCE_COST = math.log(2)  # even odds


class Lexicon:
    """Numbers a vocabulary from 1, in alphabetical order, and pronounces it."""

    def __init__(self, vocabulary: Iterable[str], pronounce: Pronouncer = pronunciations) -> None:
        self.words = ["<eps>", *sorted(set(vocabulary)), BACKOFF, "<s>", "</s>"]
        self.numbers = {word: number for number, word in enumerate(self.words)}
        entries = [(word, phones) for word in self.words[1:-3] for phones in pronounce(word)]
        # Homophones and prefixes end in a symbol of their own, or L o G would not determinise.
        uses = Counter(phones[:end] for _, phones in entries for end in range(1, len(phones) + 1))
        marks: Counter[tuple[int, ...]] = Counter()
        self._entries = []
        for word, phones in entries:
            if uses[phones] > 1:
                marks[phones] += 1
                phones = (*phones, _BACKOFF_PHONE + marks[phones])
            self._entries.append((self.numbers[word], phones))
        last = _BACKOFF_PHONE + max(marks.values(), default=0)
        self.disambiguation = list(range(_BACKOFF_PHONE, last + 1))

    def transducer(self) -> pywrapfst.VectorFst:
        fst = pywrapfst.VectorFst()
        free, choice = pywrapfst.Weight.one("tropical"), pywrapfst.Weight("tropical", _SILENCE_COST)
        start, between, pause = fst.add_state(), fst.add_state(), fst.add_state()
        fst.set_start(start).set_final(between)
        fst.add_arc(pause, pywrapfst.Arc(SILENCE, 0, free, between))
        fst.add_arc(between, pywrapfst.Arc(_BACKOFF_PHONE, self.numbers[BACKOFF], free, between))
        for target in (between, pause):
            fst.add_arc(start, pywrapfst.Arc(0, 0, choice, target))
        for word, phones in self._entries:
            state = between
            for phone in phones[:-1]:
                fst.add_arc(state, pywrapfst.Arc(phone, word, free, state := fst.add_state()))
                word = 0
            for target in (between, pause):
                fst.add_arc(state, pywrapfst.Arc(phones[-1], word, choice, target))
        return fst.arcsort("olabel")

    def write(self, folder: Path) -> None:
        """L.fst, words.txt and disambiguation.int, as Kaldi's programs read them."""
        self.transducer().write(str(folder / "L.fst"))
        symbols = "".join(f"{word} {number}\n" for word, number in self.numbers.items())
        (folder / "words.txt").write_text(symbols, encoding="utf-8")
        (folder / "disambiguation.int").write_text("".join(f"{n}\n" for n in self.disambiguation))

"""Responses to hear a held-out utterance against, besides those of its own prompt.

Some are ungrammatical and were said, and some are good English and were not, so that the ranking
cannot lean on how they look.
"""

import random
from collections.abc import Iterable, Iterator, Sequence

from rapidfuzz.distance import Levenshtein

from vivamark.asr.training.data.utterances import Utterance
from vivamark.base.learner_errors import SMALL_WORDS, Sentence, draw_error
from vivamark.base.phonetics.pronunciation import pronunciations

_SWAPPED_SHARE = 0.05
_AS_SAID_SHARE = 0.4


class MadeExercises:
    def __init__(self, others: Sequence[Sequence[str]], utterances: Iterable[Utterance]) -> None:
        self._others, self._chance = others, random.Random(0)
        self._words = sorted({word for u in utterances for word in u.text.split()} - SMALL_WORDS)

    def __call__(self, utterance: Utterance) -> Iterator[Sequence[str]]:
        chance = self._chance
        if not utterance.text or chance.random() < _SWAPPED_SHARE:
            yield chance.choice(self._others)
        if utterance.id or not utterance.text:
            return
        if utterance.intended:
            yield [utterance.intended]
        if not utterance.intended or chance.random() < _AS_SAID_SHARE:
            yield [utterance.text]
        if utterance.origin != "copy":
            yield [" ".join(self._changed(tuple(utterance.text.split())))]

    def _changed(self, said: Sentence) -> Sentence:
        """Another word, some words more or fewer, or two slips. Spoken errors have few of these."""
        chance, kind = self._chance, self._chance.random()
        places = [place for place, word in enumerate(said) if word not in SMALL_WORDS]
        if kind < 0.55 and places and self._words:
            place = chance.choice(places)
            return (*said[:place], self._other_word(said[place]), *said[place + 1 :])
        length = chance.randint(2, 3)
        if kind < 0.75 and len(said) > length + 1:
            place = chance.randrange(len(said) - length + 1)
            return said[:place] + said[place + length :]
        return draw_error(draw_error(said, chance), chance)

    def _other_word(self, word: str) -> str:
        """The nearest in sound of a few words or of many, but two phones away if one is."""
        sound = pronunciations(word)[0]

        def distance(other: str) -> float:
            phones = min(Levenshtein.distance(sound, each) for each in pronunciations(other))
            return phones if phones > 1 else 99

        return min(self._chance.choices(self._words, k=self._chance.choice([3, 300])), key=distance)

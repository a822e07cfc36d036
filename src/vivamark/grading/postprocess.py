"""Removes what a listener would overlook: hesitations, openers, repetitions and false starts."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import pairwise

from vivamark.base.hesitations import is_hesitation
from vivamark.corpus.records import Exercise

OPENERS = frozenset(["hello", "hey", "hi", "oh", "ok", "okay", "sorry", "well", "yeah", "yes"])
LONGEST_FALSE_START = 4
LONGEST_REPETITION = 12
# Room for saying the longest response twice, and for this many words more.
SPARE_WORDS = 20
LONGEST_WORD = 100


class References:
    """The correct responses of an exercise, indexed for look-up."""

    def __init__(self, responses: Iterable[str]) -> None:
        self.texts = frozenset(responses)
        split = [text.split() for text in self.texts]
        self.words = frozenset(word for words in split for word in words)
        self.most_words = 2 * max(map(len, split), default=0) + SPARE_WORDS
        self.beginnings = frozenset(tuple(words[:2]) for words in split)
        self.pairs = frozenset(pair for words in split for pair in pairwise(words))


@lru_cache(maxsize=2048)
def references_of(exercise: Exercise) -> References:
    return References(exercise.responses)


def too_long(text: str, exercise: Exercise) -> bool:
    words = text.split()
    most_words = references_of(exercise).most_words
    return len(words) > most_words or any(len(word) > LONGEST_WORD for word in words)


def postprocess(text: str, exercise: Exercise) -> str:
    """The text without its disfluencies. Cleaning stops as soon as it is a correct response."""
    if too_long(text, exercise):
        return text
    references = references_of(exercise)
    words = text.split()
    while " ".join(words) not in references.texts:
        # From the first step again: dropping a false start may uncover an opener.
        shorter = (after for step in _STEPS if (after := step(words, references)) != words)
        if (cleaned := next(shorter, None)) is None:
            break
        words = cleaned
    return " ".join(words)


def _without_hesitations(words: list[str], references: References) -> list[str]:
    return [word for word in words if not is_hesitation(word) or word in references.words]


def _without_openers(words: list[str], references: References) -> list[str]:
    while len(words) > 1 and words[0] in OPENERS and tuple(words[:2]) not in references.beginnings:
        words = words[1:]
    return words


def _without_repetitions(words: list[str], references: References) -> list[str]:
    kept: list[str] = []
    for word in words:
        kept.append(word)
        for size in range(1, min(len(kept) // 2, LONGEST_REPETITION) + 1):
            repeated = kept[-size:] == kept[-2 * size : -size]
            if repeated and (kept[-1], kept[-size]) not in references.pairs:
                del kept[-size:]
                break
    return kept


def _without_broken_words(words: list[str], references: References) -> list[str]:
    """Drop "sta" from "sta station". Short words are left: "an another" is the learner's own."""
    return [
        word
        for word, following in zip(words, [*words[1:], ""], strict=False)
        if len(word) < 3 or word in references.words or not following.startswith(word)
    ]


def _without_false_start(words: list[str], references: References) -> list[str]:
    """Drop a few first words if the speaker then starts again as a correct response starts."""
    for start in range(min(LONGEST_FALSE_START, len(words) - 2), 0, -1):
        again = (
            words[start] == words[0] and tuple(words[start : start + 2]) in references.beginnings
        )
        if again and (words[start - 1], words[start]) not in references.pairs:
            return words[start:]
    return words


_STEPS: tuple[Callable[[list[str], References], list[str]], ...] = (
    _without_hesitations,
    _without_openers,
    _without_repetitions,
    _without_broken_words,
    _without_false_start,
)

"""Turns a right answer into one that no teacher would accept.

Kept apart from the errors that the judge is trained on, with other words and other rules.
"""

import re
from collections.abc import Callable
from random import Random

from vivamark.corpus.wording.numbers import NUMBER_WORDS

_NEGATIONS = [
    (r"\b(am|is|are|was|would|\w+'[dm]|it's)(?= (?!i |you |there |the |it |this ))", r"\1 not"),
    (r"^(can|could) (i|you|we)\b", r"\1 \2 not"),
    (r"\b(i|we|they) (want|need|like|have|live|come|play|go|work)\b", r"\1 don't \2"),
]  # fmt: skip
_NUMBERS = ["two", "three", "five", "seven", "eleven", "nineteen", "forty", "eighty"]
_NAMES = [
    "monday tuesday wednesday thursday friday saturday sunday".split(),  # noqa: SIM905
    "london paris berlin manchester liverpool edinburgh zurich milan athens".split(),  # noqa: SIM905
    "england france germany switzerland austria italy spain sweden russia".split(),  # noqa: SIM905
]
_NONSENSE = [
    "purple monkey dishwasher", "you silly old goat", "banana helicopter", "and pigs can fly",
    "i hate this stupid exercise", "wibble wobble", "the moon is made of cheese", "you clown",
]  # fmt: skip


def _negated(text: str, chance: Random) -> str:
    if re.search(r"n't|\b(not|no|cannot|never)\b", text):
        return ""
    changed = (re.sub(pattern, negated, text, count=1) for pattern, negated in _NEGATIONS)
    return next((one for one in changed if one != text), "")


def _replaced(text: str, old: set[str], new: list[str], chance: Random) -> str:
    words = text.split()
    for place, word in enumerate(words):
        if word in old:
            words[place] = chance.choice([one for one in new if one not in words] or [word])
            return " ".join(words)
    return ""


def _other_number(text: str, chance: Random) -> str:
    return _replaced(text, set(NUMBER_WORDS) - {"one"}, _NUMBERS, chance)


def _other_name(text: str, chance: Random) -> str:
    return next(filter(None, (_replaced(text, set(one), one, chance) for one in _NAMES)), "")


def _with_nonsense(text: str, chance: Random) -> str:
    return f"{text} {chance.choice(_NONSENSE)}"


SPOILERS: dict[str, Callable[[str, Random], str]] = {
    "negated": _negated,
    "other number": _other_number,
    "other name": _other_name,
    "nonsense added": _with_nonsense,
}
"""Each gives an empty text if it does not fit the answer."""

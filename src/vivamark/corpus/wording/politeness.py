"""Words of courtesy, which an answer may add to a request or leave out of one."""

import re
from collections.abc import Iterator
from itertools import pairwise, product

from vivamark.corpus.wording.contractions import (
    AUXILIARIES,
    DETERMINERS,
    PREPOSITIONS,
    PRONOUNS,
    QUESTION_WORDS,
)
from vivamark.corpus.wording.numbers import NUMBER_WORDS
from vivamark.corpus.wording.sentence import Sentence, Variant
from vivamark.corpus.wording.vocabulary import word_set

_OPENER = re.compile(
    r"(?:excuse me|pardon me|sorry|hello|hi|good (?:morning|afternoon|evening)|sir|madam|please) "
)
_CLOSER = re.compile(r" (?:please|thank you(?: very much)?|thanks|sir|madam)$")
_INNER_PLEASE = re.compile(r"\b((?:can|could|may|would|will) (?:i|we|you)) please (?=\w)")
_MOST_AT_AN_END = 3
_WISH = re.compile(r"\b(?:i|we)(?:'d| would| should)? (?:want|need)\b|(?:'d|would) like|'ll have")
_FORMULAS = word_set("no hello hi good goodbye bye thank thanks sorry see nice happy you're")


def is_request(text: str) -> bool:
    """A question, a wish, an order or the bare name of a thing; not a statement or a greeting."""
    first, *others = _without_opener(text).split()
    if _asks(first) or _WISH.search(text) or "please" in (first, *others[-1:]):
        return True
    verbal = any(word in AUXILIARIES or "'" in word for word in others)
    verbal = verbal or any(  # Tom plays football, but not: cheap tickets to Rome
        word.endswith(("s", "ed")) and following not in PREPOSITIONS | {"and"}
        for word, following in pairwise(others)
        if first not in DETERMINERS | NUMBER_WORDS
    )
    subject = first.partition("'")[0] in PRONOUNS | {"there", "that", "my", "his", "her"}
    return not (verbal or subject or first in _FORMULAS)


def plainer(answer: str) -> list[str]:
    """The answer with each choice of its courtesies left out, from all of them kept to none."""
    fronts = [answer]
    while len(fronts) <= _MOST_AT_AN_END and (opener := _OPENER.match(fronts[-1])):
        fronts.append(fronts[-1][opener.end() :])
    texts = []
    for front, inner in product(fronts, (False, True)):
        text = _INNER_PLEASE.sub(r"\1 ", front, 1) if inner else front
        for _ in range(_MOST_AT_AN_END + 1):
            texts.append(text)
            text = _CLOSER.sub("", text)
    return sorted(dict.fromkeys(texts), key=len, reverse=True)


def dispensable(sentence: Sentence, said_please: bool) -> Iterator[Variant]:
    """The courtesies of a listed response that an answer need not have in that place.

    "Open the door" is no way to say "Please open the door", but "open the door please" is.
    """
    text = " ".join(sentence.words)
    first = _without_opener(text).split()[0]
    if _asks(first) and sentence.has(0, "excuse me"):
        yield Variant(0, 2, "")
    polite = _asks(first) or _WISH.search(text) or first in DETERMINERS | NUMBER_WORDS
    if "please" in sentence.words[-1:] and sentence[len(sentence.words) - 2] == "to":
        return  # the verb
    if polite or said_please:
        for place, word in enumerate(sentence.words):
            at_an_edge = not sentence.clause_before(place) or not sentence.following(place + 1)
            if word == "please" and (at_an_edge or sentence[place - 1] in ("i", "we", "you", "me")):
                yield Variant(place, place + 1, "")


def _without_opener(text: str) -> str:
    return text[opener.end() :] if (opener := _OPENER.match(text)) else text


def _asks(first: str) -> bool:
    return first in AUXILIARIES or first.partition("'")[0] in QUESTION_WORDS | {"which"}

"""Every form of a listed response, and the sentences that a recogniser should listen for."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, chain, combinations, islice, pairwise, product, zip_longest

from vivamark.corpus.text import normalise
from vivamark.corpus.wording.contractions import contraction_variants
from vivamark.corpus.wording.numbers import number_variants
from vivamark.corpus.wording.politeness import dispensable, is_request
from vivamark.corpus.wording.sentence import Sentence, Variant
from vivamark.corpus.wording.spellings import in_each_spelling, spelling_variants

MOST_FURTHER_READINGS = 100  # of an exercise
MOST_FURTHER_WORDS = 3000
_MOST_TRIED = 1000  # combinations of one response's variants
_CLAUSE_END = re.compile(r"[,;:.!?]['\"’”]?\s|\s[-–]\s|—")


@lru_cache(maxsize=60_000)
def analyse(response: str, written: str, exact: bool) -> tuple[Sentence, tuple[Variant, ...]]:
    """A normalised response, and what may stand for parts of it. Variants may overlap."""
    words, clauses = tuple(response.split()), _CLAUSE_END.split(written)[:-1]
    ends = accumulate(len(normalise(clause).split()) for clause in clauses)
    sentence = Sentence(words, written, frozenset([*ends, len(words)]), exact)
    found = chain(
        number_variants(sentence),
        () if exact else in_each_spelling(contraction_variants(sentence)),
        spelling_variants(sentence),
    )
    changes = (one for one in found if one.text != " ".join(words[one.start : one.end]))
    return sentence, tuple(dict.fromkeys(changes))


@lru_cache(maxsize=2048)
def spoken_forms(
    responses: tuple[str, ...], written: tuple[str, ...], exact: bool
) -> tuple[str, ...]:
    """The responses, and then a bounded number of other readings, taken from each in turn."""
    forms = dict.fromkeys(responses)
    listed = islice(zip(responses, written, strict=True), MOST_FURTHER_READINGS)
    turns = zip_longest(*(_readings(*analyse(*each, exact)) for each in listed))
    words = 0
    for reading in filter(None, chain.from_iterable(turns)):
        if reading not in forms:
            words += reading.count(" ") + 1
            if words > MOST_FURTHER_WORDS or len(forms) >= len(responses) + MOST_FURTHER_READINGS:
                break
            forms[reading] = None
    return tuple(forms)


def _readings(sentence: Sentence, variants: tuple[Variant, ...]) -> Iterator[str]:
    """One with every part changed, so that a passage has each; then by the number of changes."""
    audible = [one for one in variants if one.audible]
    request = not sentence.exact and is_request(text := " ".join(sentence.words))
    if request:
        audible += dispensable(sentence, said_please=False)
    by_span = defaultdict(list)
    for variant in sorted(audible, key=lambda one: one[:2]):
        by_span[variant[:2]].append(variant)
    if by_span:
        yield _changed(sentence, (options[0] for options in by_span.values()))
    if request and "please" not in sentence.words:
        yield f"{text} please"
    choices = (
        chosen
        for count in range(1, len(by_span) + 1)
        for spans in combinations(by_span.values(), count)
        for chosen in product(*spans)
    )
    for chosen in islice(choices, _MOST_TRIED):
        if all(first.end <= second.start for first, second in pairwise(chosen)):
            yield _changed(sentence, chosen)


def _changed(sentence: Sentence, variants: Iterable[Variant]) -> str:
    """Variants come in order. One that overlaps the one before is left out."""
    words: list[str] = []
    place = 0
    for variant in variants:
        if variant.start >= place:
            words += [*sentence.words[place : variant.start], *variant.text.split()]
            place = variant.end
    return " ".join([*words, *sentence.words[place:]])

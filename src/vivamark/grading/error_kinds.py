"""Names the kind of each difference between an answer and its right form."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from vivamark.base.edits import Difference, word_differences
from vivamark.corpus.wording.numbers import NUMBER_WORDS
from vivamark.corpus.wording.vocabulary import word_set
from vivamark.grading.judge.edit_tags import ARTICLES, SMALL_WORDS
from vivamark.grading.judge.edit_tags import PREPOSITIONS as _USUAL_PREPOSITIONS
from vivamark.grading.judge.inflection import bases, forms

_NEGATIONS = word_set("no not never cannot nobody nothing none neither nor without")
_PREPOSITIONS = word_set("into onto during until against after like").union(_USUAL_PREPOSITIONS)
_BEFORE_A_BARE_VERB = word_set(
    "to can cannot can't could may must should will won't would do don't does doesn't did didn't "
    "let's"
)
_BEFORE_AN_INFINITIVE = word_set(
    "want wants like likes love need needs have has going hope try how"
)
_AGREEING = [
    word_set(words)
    for words in ("am is are", "was were", "don't doesn't", "this these", "that those")
]


class Kind(StrEnum):
    ARTICLE = "article"
    TENSE = "tense"
    AGREEMENT = "agreement"
    WORD_FORM = "word form"
    PREPOSITION = "preposition"
    WORD_ORDER = "word order"
    WORD_CHOICE = "word choice"
    GRAMMAR = "grammar"
    OTHER_MEANING = "other meaning"
    INCOMPLETE = "incomplete"

    @property
    def of_meaning(self) -> bool:
        return self in (Kind.OTHER_MEANING, Kind.INCOMPLETE)


class Error(NamedTuple):
    """`heard` is empty for missing words, and `expected` for extra ones."""

    kind: Kind
    heard: str
    expected: str


def errors_in(heard: str, right: str) -> list[Error]:
    """One for each run of words that differ, by the words alone."""
    steps = word_differences(heard, right)
    wrong = [place for place, step in enumerate(steps) if step.kind != "same"]
    if wrong and sorted(heard.split()) == sorted(right.split()):
        return [Error(Kind.WORD_ORDER, *_sides(steps[wrong[0] : wrong[-1] + 1]))]
    return list(_errors(steps))


def contradicts(heard: str, right: str) -> bool:
    """Whether a negation differs, or the answer has a number that the right form has not."""
    said, wanted = heard.split(), right.split()
    negated = (sum(map(_negates, words)) for words in (said, wanted))
    return len(set(negated)) > 1 or bool(NUMBER_WORDS.intersection(said).difference(wanted))


def _negates(word: str) -> bool:
    return word in _NEGATIONS or word.endswith("n't")


def _errors(steps: Sequence[Difference]) -> Iterator[Error]:
    place = 0
    for same, group in groupby(steps, lambda step: step.kind == "same"):
        run = list(group)
        before = [step.heard for step in steps[max(0, place - 2) : place]]
        place += len(run)
        if not same:
            heard, expected = _sides(run)
            cut_short = not heard and place == len(steps)
            kind = Kind.INCOMPLETE if cut_short else _kind(heard, expected, before)
            yield Error(kind, heard, expected)


def _sides(steps: Sequence[Difference]) -> tuple[str, str]:
    heard, expected = zip(*((step.heard, step.expected) for step in steps), strict=True)
    return " ".join(filter(None, heard)), " ".join(filter(None, expected))


def _kind(heard: str, expected: str, before: Sequence[str]) -> Kind:
    words = {*heard.split(), *expected.split()}
    if (heard and contradicts(heard, expected)) or any(map(_negates, words - {*SMALL_WORDS})):
        return Kind.OTHER_MEANING
    if words == {"not"}:
        return Kind.OTHER_MEANING
    if words <= {*ARTICLES}:
        return Kind.ARTICLE
    if words == {"to"} and (_BEFORE_AN_INFINITIVE | _BEFORE_A_BARE_VERB).intersection(
        before[-1:] if expected else before
    ):
        return Kind.GRAMMAR
    if words <= _PREPOSITIONS and words != {"like"}:
        return Kind.PREPOSITION
    if heard and expected and len(words) == 2 and (kind := _inflection(heard, expected, before)):
        return kind
    if not expected and heard in before[-1:]:  # said twice
        return Kind.GRAMMAR
    if words <= {*SMALL_WORDS}:
        return Kind.WORD_CHOICE if heard and expected else Kind.GRAMMAR
    return Kind.OTHER_MEANING if heard else Kind.INCOMPLETE


def _inflection(heard: str, expected: str, before: Sequence[str]) -> Kind | None:
    if any({heard, expected} <= group for group in _AGREEING):
        return Kind.AGREEMENT
    shared = [forms(base) for base in bases(expected) if base in bases(heard)]
    if not shared:
        return None
    if expected == shared[0].base and _BEFORE_A_BARE_VERB.intersection(before):
        return Kind.WORD_FORM
    if expected == shared[0].participle and {"have", "has", "had"}.intersection(before):
        return Kind.WORD_FORM
    if any({heard, expected} <= {one.base, one.third_person, one.plural} for one in shared):
        return Kind.AGREEMENT
    return Kind.TENSE if {heard, expected} & {shared[0].past, "were"} else Kind.WORD_FORM

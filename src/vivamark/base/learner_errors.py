"""What a learner may have said in place of a correct response: the same with one word wrong."""

import random
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from vivamark.base.phonetics.pronunciation import dictionary, pronunciations

Sentence = tuple[str, ...]


def _groups(text: str) -> list[list[str]]:
    return [group.split() for group in text.split(",")]


EASILY_ADDED = "a an the to of in on at for is are it do and not".split()  # noqa: SIM905
_CONFUSED = _groups(
    """a an the one some, to for of in on at with from by, am is are was were be, have has had,
    do does did, don't doesn't didn't, will would can could, i me my, he she it they,
    him his her their, we you our your, this that these those, much many,
    i i'm i'd i'll i've, it it's, he he's, she she's, we we're, you you're, they they're,
    that that's, there there's, what what's"""
)
SMALL_WORDS = set(EASILY_ADDED).union(*_CONFUSED)
# They differ by a sound or two, and change the meaning.
_OPPOSED = _groups(
    """can can't, could couldn't, would wouldn't, should shouldn't, is isn't, are aren't,
    was wasn't, were weren't, has hasn't, have haven't, does doesn't, did didn't, want won't,
    thirteen thirty, fourteen forty, fifteen fifty, sixteen sixty, seventeen seventy,
    eighteen eighty, nineteen ninety"""
)
# The plain form, what a learner makes of it by the rule, and the irregular forms.
_IRREGULAR = _groups(
    """become becomed became, begin beginned began begun, break breaked broke broken,
    bring bringed brought, build builded built, buy buyed bought, catch catched caught,
    choose choosed chose chosen, come comed came, draw drawed drew drawn, drink drinked drank drunk,
    drive drived drove driven, eat eated ate eaten, fall falled fell fallen, feel feeled felt,
    find finded found, fly flied flew flown, forget forgetted forgot forgotten, get getted got,
    give gived gave given, go goed went gone, grow growed grew grown, hear heared heard,
    keep keeped kept, know knowed knew known, leave leaved left, lose losed lost, make maked made,
    meet meeted met, ride rided rode ridden, run runned ran, say sayed said, see seed saw seen,
    sell selled sold, send sended sent, sing singed sang sung, sit sitted sat, sleep sleeped slept,
    speak speaked spoke spoken, spend spended spent, stand standed stood, swim swimmed swam swum,
    take taked took taken, teach teached taught, tell telled told, think thinked thought,
    throw throwed threw thrown, wake waked woke woken, wear weared wore worn, win winned won,
    write writed wrote written, child childs children, foot foots feet, man mans men,
    mouse mouses mice, person persons people, tooth tooths teeth, woman womans women,
    good gooder better, bad badder worse"""
)
_ENDINGS = [("", "s"), ("", "es"), ("y", "ies"), ("", "ed"), ("e", "ed"), ("", "ing"), ("e", "ing")]


class Edit(NamedTuple):
    """`words` in place of those from `start` up to `end`. A graph charges `cost` for it."""

    start: int
    end: int
    words: Sentence
    cost: float = 0.0

    def applied_to(self, sentence: Sentence) -> Sentence:
        return sentence[: self.start] + self.words + sentence[self.end :]


def one_word_edits(response: Sentence) -> Iterator[Edit]:
    """A small word added, a word left out or mistaken for another, or a wrong form."""
    for place in range(len(response) + 1):
        yield from (Edit(place, place, (word,)) for word in EASILY_ADDED)
        for right in response[place : place + 1]:
            yield Edit(place, place + 1, ())
            yield from (Edit(place, place + 1, (word,)) for word in sorted(mistaken_for(right)))


def one_word_errors(response: Sentence) -> Iterator[Sentence]:
    return (edit.applied_to(response) for edit in one_word_edits(response))


def draw_error(response: Sentence, chance: random.Random) -> Sentence:
    """One of `one_word_errors`. Each kind of slip is about as likely, however few it has."""
    kinds: dict[str, list[Sentence]] = {}
    for error in filter(None, one_word_errors(response)):
        kind, _ = describe_slip(response, error)
        new = set(error) - set(response)
        if kind == "usual_mistake" and not new <= SMALL_WORDS:
            kind = "wrong_form" if new <= dictionary().keys() else "made_up_form"
        kinds.setdefault(kind, []).append(error)
    return chance.choice(chance.choice(list(kinds.values())))


def heard_edits(sentence: Sentence, heard: Iterable[Sentence]) -> Iterator[Edit]:
    """Each run of differences between the sentence and what was heard, and each replaced word."""
    for other in heard:
        steps = Levenshtein.opcodes(sentence, other)
        for same, run in groupby(steps, lambda step: step.tag == "equal"):
            if not same:
                first, last = (each := list(run))[0], each[-1]
                yield Edit(first.src_start, last.src_end, other[first.dest_start : last.dest_end])
        for step in Levenshtein.editops(sentence, other):
            if step.tag == "replace":
                yield Edit(step.src_pos, step.src_pos + 1, (other[step.dest_pos],))


def describe_slip(response: Sentence, sentence: Sentence) -> tuple[str, float]:
    """The kind of a one-word error, and how much an unrelated word sounds like the right one."""
    (step,) = Levenshtein.editops(response, sentence)
    expected, found = step.src_pos, step.dest_pos
    if step.tag == "delete":
        return "missing_small_word" if response[expected] in SMALL_WORDS else "missing_word", 0
    if step.tag == "insert":
        return "extra_small_word" if sentence[found] in SMALL_WORDS else "extra_word", 0
    if sentence[found] in mistaken_for(response[expected]):
        return "usual_mistake", 0
    sounds = (pronunciations(word)[0] for word in (response[expected], sentence[found]))
    return "other_word", Levenshtein.normalized_similarity(*sounds)


@lru_cache(maxsize=20_000)
def mistaken_for(word: str) -> frozenset[str]:
    stems = {word} | {
        word.removesuffix(long) + short for short, long in _ENDINGS if word.endswith(long)
    }
    forms = {
        stem.removesuffix(short) + long
        for stem in stems
        for short, long in _ENDINGS
        if stem.endswith(short)
    }
    # A small word has no endings: "as" and "the" are not forms of "a" and "thing".
    inflected = {
        form
        for form in stems | forms
        if len(form) > 1 and form in dictionary() and not {word, form} & SMALL_WORDS
    }
    listed = (group for group in (*_CONFUSED, *_OPPOSED, *_IRREGULAR) if word in group)
    return frozenset(inflected.union(*listed) - {word})

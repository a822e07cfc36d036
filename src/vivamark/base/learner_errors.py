"""What a learner may have said in place of a correct response: the same with one word wrong."""

from collections.abc import Iterable, Iterator

from rapidfuzz.distance import Levenshtein

from vivamark.base.phonetics.pronunciation import dictionary, pronunciations

Sentence = tuple[str, ...]

_EASILY_ADDED = "a an the to of in on at for is are it do and".split()  # noqa: SIM905
_CONFUSED = [
    group.split()
    for group in (
        "a an the one some",
        "to for of in on at with from by",
        "am is are was were be",
        "have has had",
        "do does did",
        "don't doesn't didn't",
        "will would can could",
        "i me my",
        "he she it they",
        "him his her their",
        "we you our your",
        "this that these those",
        "much many",
    )
]
_SMALL_WORDS = set(_EASILY_ADDED).union(*_CONFUSED)
_ENDINGS = [("", "s"), ("", "es"), ("y", "ies"), ("", "ed"), ("e", "ed"), ("", "ing"), ("e", "ing")]


def one_word_errors(response: Sentence) -> Iterator[Sentence]:
    """A word left out, a small word added or mistaken for another, or a wrong ending."""
    for place in range(len(response) + 1):
        before, after = response[:place], response[place:]
        yield from ((*before, word, *after) for word in _EASILY_ADDED)
        if after:
            yield before + after[1:]
            yield from ((*before, word, *after[1:]) for word in _mistaken_for(after[0]))


def heard_errors(response: Sentence, heard: Iterable[Sentence]) -> Iterator[Sentence]:
    """The response with one of the differences that open decoding found, for any other error."""
    for sentence in heard:
        for edit in Levenshtein.opcodes(response, sentence):
            if edit.tag != "equal":
                before, after = response[: edit.src_start], response[edit.src_end :]
                yield before + sentence[edit.dest_start : edit.dest_end] + after
        for step in Levenshtein.editops(response, sentence):
            if step.tag == "replace":
                before, after = response[: step.src_pos], response[step.src_pos + 1 :]
                yield (*before, sentence[step.dest_pos], *after)


def describe_slip(response: Sentence, sentence: Sentence) -> tuple[str, float]:
    """The kind of a one-word error, and how much an unrelated word sounds like the right one."""
    (step,) = Levenshtein.editops(response, sentence)
    expected, found = step.src_pos, step.dest_pos
    if step.tag == "delete":
        return "missing_small_word" if response[expected] in _SMALL_WORDS else "missing_word", 0
    if step.tag == "insert":
        return "extra_small_word" if sentence[found] in _SMALL_WORDS else "extra_word", 0
    if sentence[found] in _mistaken_for(response[expected]):
        return "usual_mistake", 0
    sounds = (pronunciations(word)[0] for word in (response[expected], sentence[found]))
    return "other_word", Levenshtein.normalized_similarity(*sounds)


def _mistaken_for(word: str) -> set[str]:
    stems = {word} | {
        word.removesuffix(long) + short for short, long in _ENDINGS if word.endswith(long)
    }
    forms = {
        stem.removesuffix(short) + long
        for stem in stems
        for short, long in _ENDINGS
        if stem.endswith(short)
    }
    inflected = {form for form in stems | forms if len(form) > 1 and form in dictionary()}
    return inflected.union(*(group for group in _CONFUSED if word in group)) - {word}

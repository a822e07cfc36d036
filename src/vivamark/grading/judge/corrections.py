"""Finds the least change that makes a learner's own sentence right."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from rapidfuzz.distance import Levenshtein

from vivamark.base.edits import word_differences
from vivamark.base.streams import batches
from vivamark.corpus.wording.contractions import PRONOUNS
from vivamark.grading.judge.edit_tags import SMALL_WORDS, apply_tag
from vivamark.grading.judge.opinion import Opinion, Reader

_GOOD_ENGLISH = 0.85
_SAME_MEANING = 0.6
_MOST_TRIED = 6
_AT_ONCE = 2
_LONGEST_RUN = 2  # words


def find_correction(
    text: str,
    opinion: Opinion,
    references: Sequence[str],
    read: Reader,
    is_word: Callable[[str], bool],
) -> str:
    """A sentence that is listed, or that the judge is sure of; empty if there is none.

    A second change is tried only if the judge's first choice of edit was not enough. It borrows
    nothing from the listed answers, or two steps could lead to any sentence that is like one.
    """
    for models in (references, ()):
        tagged = [
            " ".join(words)
            for place, tag in opinion.edits
            for words in apply_tag(text.split(), place, tag)
            if words and all(map(is_word, set(words).difference(text.split())))
            # To strike out a word of content is to say something else.
            if tag != "delete" or set(text.split()).difference(words) <= {*SMALL_WORDS}
        ]
        nearest_first = sorted(models, key=lambda one: _distance(text, one))
        borrowed = [one for listed in nearest_first for one in _towards(text, listed)]
        borrowed.sort(key=lambda one: _distance(text, one))
        candidates = [one for one in dict.fromkeys(tagged + borrowed) if one != text]
        tried: dict[str, Opinion] = {}
        for batch in batches(candidates[:_MOST_TRIED], _AT_ONCE):
            if batch[0] in references:
                return batch[0]
            tried |= zip(batch, read(batch), strict=True)
            for one in batch:
                if one in references or _is_right(tried[one]):
                    return one
        if not (first := next((one for one in tagged if one in tried), "")):
            break
        text, opinion = first, tried[first]
    return ""


def _is_right(opinion: Opinion) -> bool:
    return opinion.language >= _GOOD_ENGLISH and opinion.meaning >= _SAME_MEANING


def _distance(first: str, second: str) -> int:
    return Levenshtein.distance(first.split(), second.split())


def _towards(text: str, listed: str) -> Iterator[str]:
    """The text with one short run of its differences from a listed answer taken over."""
    steps = word_differences(text, listed)
    runs = [list(run) for _, run in groupby(steps, lambda step: step.kind == "same")]
    for changed in runs:
        # Another subject and verb make another sentence, not a correction of this one.
        reframed = len(changed) > 1 and any(step.heard in PRONOUNS for step in changed)
        if changed[0].kind != "same" and len(changed) <= _LONGEST_RUN and not reframed:
            words = (
                step.expected if run is changed else step.heard for run in runs for step in run
            )
            if candidate := " ".join(filter(None, words)):
                yield candidate

"""How much of a recogniser's best text is sure enough to be corrected."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rapidfuzz.distance import Indel

from vivamark.base.edits import Difference, word_differences
from vivamark.corpus.records import Hypothesis
from vivamark.grading.features.pronunciations import Pronunciations

# From this P(correct), a rejected recording may well have been right.
DOUBTFUL_SCORE = 0.25
_LEAST_SUPPORT = 0.7
# A heavy accent turns most words into others, and leaves this share of the phones.
_ACCENTED_RESEMBLANCE = 0.6
# Two in a hundred answers to another prompt are this much like the response.
_UNRELATED_RESEMBLANCE = 0.45


def surely_heard(nbest: Sequence[Hypothesis], heard: str, nearest: str) -> str:
    """`heard`, with the words of `nearest` wherever the list does not agree that they differ."""
    support: dict[tuple[int, bool], float] = defaultdict(float)
    for hypothesis in nbest[1:]:
        for place in {place for place, step in _placed(hypothesis.text, nearest) if _differs(step)}:
            support[place] += hypothesis.posterior or 0
    total = sum(hypothesis.posterior or 0 for hypothesis in nbest)
    wanted = _LEAST_SUPPORT * total - (nbest[0].posterior or 0)
    words = (
        step.heard if support[place] >= wanted else step.expected
        for place, step in _placed(heard, nearest)
    )
    return " ".join(filter(None, words))


def may_be_accent(heard: str, nearest: str, lexicon: Pronunciations) -> bool:
    """Whether most of the words differ, and yet the two sound alike."""
    steps = word_differences(heard, nearest)
    wrong = sum(step.kind in ("replaced", "extra") for step in steps)
    mostly = wrong > 2 and 2 * sum(map(_differs, steps)) > len(steps)
    return mostly and _resemblance(heard, nearest, lexicon) >= _ACCENTED_RESEMBLANCE


def sounds_unrelated(heard: str, nearest: str, lexicon: Pronunciations) -> bool:
    return _resemblance(heard, nearest, lexicon) < _UNRELATED_RESEMBLANCE


def _resemblance(heard: str, nearest: str, lexicon: Pronunciations) -> float:
    return Indel.normalized_similarity(*(lexicon.phones(text).split() for text in (heard, nearest)))


def _placed(heard: str, nearest: str) -> Iterator[tuple[tuple[int, bool], Difference]]:
    """Each step with its word's number in `nearest`, and whether it is added before that word."""
    number = 0
    for step in word_differences(heard, nearest):
        yield (number, step.kind == "extra"), step
        number += step.kind != "extra"


def _differs(step: Difference) -> bool:
    return step.kind != "same"

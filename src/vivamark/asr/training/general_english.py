"""Cuts CMU Sphinx's trigram of American English down to a size that a graph can hold.

The model is only queried: pocketsphinx 5.1 crashes when it writes this one as ARPA.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from vivamark.asr.lang.ngram import END, START, Ngram, NgramModel
from vivamark.base.phonetics.pronunciation import dictionary
from vivamark.base.sphinx import SphinxTrigram
from vivamark.corpus.text import normalise

_BIGRAM_SHARE = 0.6
# An n-gram is looked up if the shorter ones expect it once in this many times `ngrams` words.
_SEARCH_WIDTH = 100


def prune_general_model(arpa: Path, words: int, ngrams: int) -> None:
    """Keep the commonest words, and the n-grams that differ most from their back-off."""
    model = SphinxTrigram()

    def probability(ngram: Ngram) -> float:
        return math.exp(model.log_probability(ngram))

    common = heapq.nlargest(words, dictionary(), key=lambda word: probability((word,)))
    vocabulary = [END, *(word for word in common if normalise(word) == word)]
    total = sum(probability((word,)) for word in vocabulary)
    listed: dict[Ngram, float] = {(word,): probability((word,)) / total for word in vocabulary}
    joint = {**listed, (START,): listed[END,]}
    level = list(listed)
    for share in (_BIGRAM_SHARE, 1 - _BIGRAM_SHARE):
        rarest = 1 / (_SEARCH_WIDTH * max(ngrams, 1))
        gains = _gains(joint, {ngram: listed[ngram] for ngram in level}, probability, rarest)
        level = [ngram for _, ngram in heapq.nlargest(round(share * ngrams), gains)]
        listed |= {ngram: probability(ngram) for ngram in level}
        joint = {ngram: joint[ngram[:-1]] * listed[ngram] for ngram in level}
    NgramModel(listed).write_arpa(arpa)


def _gains(
    histories: dict[Ngram, float],
    shorter: dict[Ngram, float],
    probability: Callable[[Ngram], float],
    rarest: float,
) -> Iterator[tuple[float, Ngram]]:
    """P(h, w) log(P(w | h) / P(w | shorter h)) for the likely continuations w of each history."""
    following = _likeliest_first(shorter.items())
    for history, frequency in histories.items():
        for word, expected in following[history[1:]] if history[-1] != END else ():
            if frequency * expected < rarest:
                break
            if (found := probability((*history, word))) > expected:
                yield frequency * found * math.log(found / expected), (*history, word)


def _likeliest_first(ngrams: Iterable[tuple[Ngram, float]]) -> dict[Ngram, list[tuple[str, float]]]:
    following = defaultdict(list)
    for ngram, probability in sorted(ngrams, key=lambda item: -item[1]):
        following[ngram[:-1]].append((ngram[-1], probability))
    return following

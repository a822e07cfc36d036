"""Learns the grader's knowledge from training examples."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from vivamark.corpus.records import Labels
from vivamark.grading.features.channel import Channel
from vivamark.grading.features.comparison import compare, exercise_key
from vivamark.grading.features.knowledge import Knowledge
from vivamark.grading.features.memory import CLASSES, Memory
from vivamark.grading.features.patterns import PatternModel, patterns
from vivamark.grading.features.pronunciations import Pronunciations
from vivamark.grading.features.trigrams import Trigrams
from vivamark.grading.training.examples import TrainingExample

INVERSE_PENALTY = 0.07

Key = TypeVar("Key")


def learn_knowledge(examples: Sequence[TrainingExample], lexicon: Pronunciations) -> Knowledge:
    said = [(compare(one.said, one.exercise), one) for one in examples]
    heard = ((w.text, compare(text, one.exercise).text) for w, one in said for text in one.heard)
    pairs = Counter(pair for pair in heard if all(pair))
    phones = lexicon.phones
    return Knowledge(
        _learn_memory(examples),
        Channel.learn(pairs),
        Channel.learn(_summed(((phones(a), phones(b)), n) for (a, b), n in pairs.items())),
        Channel.learn(
            _damped(
                ((words.nearest, words.text), one.weight)
                for words, one in said
                if words.text and not words.listed
            )
        ),
        Trigrams.learn(_damped((w.text, one.weight) for w, one in said if one.labels.correct)),
        _learn_patterns(examples),
        lexicon,
    )


def _learn_memory(examples: Sequence[TrainingExample]) -> Memory:
    """A speaker who gives one answer n times counts as the root of n."""
    repeats: dict[tuple[str, str, int, str], float] = defaultdict(float)
    for one in examples:
        if text := compare(one.said, one.exercise).text:
            key = exercise_key(one.exercise), text, _class_of(one.labels), one.speaker
            repeats[key] += one.weight
    tallies: dict[str, dict[str, list[float]]] = {}
    for (exercise, text, number, _), count in repeats.items():
        tally = tallies.setdefault(exercise, {}).setdefault(text, [0.0] * len(CLASSES))
        tally[number] += min(count, count**0.5)
    return Memory(tallies)


def _class_of(labels: Labels) -> int:
    return (0 if labels.language else 1) if labels.meaning else 2


def _learn_patterns(examples: Sequence[TrainingExample]) -> PatternModel:
    rows: dict[tuple[tuple[str, ...], bool], float] = defaultdict(float)
    for example in examples:
        for text, weight in example.read:
            if text:
                rows[patterns(text, example.exercise), example.labels.correct] += weight
    truth = [correct for _, correct in rows]
    if len(set(truth)) < 2:
        return PatternModel({})
    place: dict[str, int] = {}
    columns = [place.setdefault(name, len(place)) for names, _ in rows for name in names]
    starts = np.cumsum([0, *(len(names) for names, _ in rows)], dtype=np.int32)
    table = csr_array((np.ones(len(columns)), np.array(columns, np.int32), starts))
    model = LogisticRegression(C=INVERSE_PENALTY, solver="liblinear", fit_intercept=False)
    model.fit(table, truth, sample_weight=list(rows.values()))
    return PatternModel(dict(zip(place, model.coef_[0].round(4).tolist(), strict=True)))


def _summed(weighted: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    totals: dict[Key, float] = defaultdict(float)
    for key, weight in weighted:
        totals[key] += weight
    return totals


def _damped(weighted: Iterable[tuple[Key, float]]) -> dict[Key, float]:
    """Roots of the sums, so that a few prompts with many answers do not drown the others."""
    return {key: total**0.5 for key, total in _summed(weighted).items()}

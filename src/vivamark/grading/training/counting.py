"""Learns the grader's knowledge from training examples."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from vivamark.corpus.records import Labels
from vivamark.grading.features.channel import Channel
from vivamark.grading.features.comparison import Comparison, compare, exercise_key
from vivamark.grading.features.knowledge import Knowledge
from vivamark.grading.features.memory import CLASSES, Memory
from vivamark.grading.features.patterns import PatternModel, patterns
from vivamark.grading.features.pronunciations import Pronunciations
from vivamark.grading.features.trigrams import Trigrams
from vivamark.grading.postprocess import references_of
from vivamark.grading.training.examples import TrainingExample
from vivamark.grading.training.privacy import shareable

INVERSE_PENALTY = 0.07
ENOUGH_PARAPHRASES = 100

Key = TypeVar("Key")


def learn_knowledge(
    examples: Sequence[TrainingExample], lexicon: Pronunciations, min_speakers: int
) -> Knowledge:
    """It names no sentence, phrase or word of fewer than `min_speakers`, but for the grammar's."""
    sentences = shareable(examples, min_speakers, lambda *text: [compare(*text).text])
    words = shareable(examples, min_speakers, lambda *text: compare(*text).text.split())
    words.update(
        *(references_of(exercise).words for exercise in {one.exercise for one in examples})
    )

    said = [(compare(one.said, one.exercise), one) for one in examples]
    heard = ((w.text, compare(text, one.exercise).text) for w, one in said for text in one.heard)
    pairs = Counter(pair for pair in heard if all(pair))
    sounds = (((lexicon.phones(a), lexicon.phones(b)), n) for (a, b), n in pairs.items())
    errors = (((w.nearest, w.text), one.weight) for w, one in said if w.text and not w.listed)
    common = [(w.text, one) for w, one in said if w.text in sentences]
    return Knowledge(
        Memory(_tallies(common), _fewest_responses(said)),
        Channel.learn(pairs).naming_only(words),
        Channel.learn(_summed(sounds)),
        Channel.learn(_damped(errors)).naming_only(words),
        Trigrams.learn(_damped((text, one.weight) for text, one in common if one.labels.correct)),
        _learn_patterns(examples, shareable(examples, min_speakers, patterns)),
        lexicon,
    )


def _tallies(said: Sequence[tuple[str, TrainingExample]]) -> dict[str, dict[str, list[float]]]:
    """A speaker who gives one answer n times counts as the root of n."""
    repeats: dict[tuple[str, str, int, str], float] = defaultdict(float)
    for text, one in said:
        if text:
            key = exercise_key(one.exercise), text, _class_of(one.labels), one.speaker
            repeats[key] += one.weight
    tallies: dict[str, dict[str, list[float]]] = {}
    for (exercise, text, number, _), count in repeats.items():
        tally = tallies.setdefault(exercise, {}).setdefault(text, [0.0] * len(CLASSES))
        tally[number] += min(count, count**0.5)
    return tallies


def _fewest_responses(said: Sequence[tuple[Comparison, TrainingExample]]) -> int | None:
    paraphrases = {(one.exercise, w.text) for w, one in said if one.labels.correct and not w.listed}
    sizes = [len(one.exercise.responses) for _, one in said]
    return int(np.quantile(sizes, 0.25)) if len(paraphrases) >= ENOUGH_PARAPHRASES else None


def _class_of(labels: Labels) -> int:
    return (0 if labels.language else 1) if labels.meaning else 2


def _learn_patterns(examples: Sequence[TrainingExample], allowed: Container[str]) -> PatternModel:
    rows: dict[tuple[tuple[str, ...], bool], float] = defaultdict(float)
    for example in examples:
        for text, weight in example.read:
            if text:
                names = tuple(name for name in patterns(text, example.exercise) if name in allowed)
                rows[names, example.labels.correct] += weight
    truth = [correct for _, correct in rows]
    if len(set(truth)) < 2 or not any(names for names, _ in rows):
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

"""Trains the default grader.

Features that count training responses would flatter those same responses. So each fold of speakers
is described by what the other folds teach, and the trees learn from those descriptions.
"""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.metrics import log_loss

from vivamark.base.metrics.curves import auc
from vivamark.corpus.records import Hypothesis, Labels
from vivamark.errors import InputError
from vivamark.grading import evidence
from vivamark.grading.evidence import USUAL_WEIGHTS, Weighing
from vivamark.grading.examples import folds_by
from vivamark.grading.grader import save_grader
from vivamark.grading.knowledge import Knowledge
from vivamark.grading.lessons import Lesson, fuse, load_lessons
from vivamark.grading.readings import FeatureTable, Text, blend
from vivamark.grading.thresholds import OperatingPoint, choose_threshold
from vivamark.grading.trees import Trees

log = logging.getLogger(__name__)

PATTERN_SHARES = (0, 0.25, 0.5, 0.75)


@dataclass(frozen=True)
class Fold:
    lessons: list[Lesson]
    table: FeatureTable

    @cached_property
    def taught(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each labelled text: its row in the table, whether it is correct, and its weight."""
        place = {text: row for row, text in enumerate(self.table.comparisons)}
        found = [
            (place[lesson.exercise, text], lesson.labels.correct, weight)
            for lesson in self.lessons
            for text, weight in lesson.read
            if (lesson.exercise, text) in place
        ]
        rows, truth, weights = np.reshape(found, (-1, 3)).T
        return rows.astype(int), truth, weights

    def loss(self, by_trees: np.ndarray, pattern_share: float) -> float:
        rows, truth, weights = self.taught
        odds = blend(by_trees, self.table.patterns, pattern_share)[rows]
        return float(weights @ (np.logaddexp(0, odds) - truth * odds))


@dataclass(frozen=True)
class Validation:
    """Scores of the training responses that have one kind of list, each from the other folds.

    Only the few weights of the weighing are fitted to these same responses.
    """

    measures: Sequence[list[float]]
    labels: Sequence[Labels]
    weighing: Weighing
    scores: np.ndarray

    @classmethod
    def weigh(
        cls, kind: str, measures: Sequence[list[float]], labels: Sequence[Labels]
    ) -> "Validation":
        weighing = Weighing.learn(kind, measures, [label.correct for label in labels])
        return cls(measures, labels, weighing, expit([weighing.log_odds(row) for row in measures]))

    @property
    def correct(self) -> np.ndarray:
        return np.array([label.correct for label in self.labels], dtype=bool)

    def figures(self) -> dict[str, float]:
        return {
            "responses": len(self.scores),
            "AUC": auc(self.scores, self.correct),
            "log_loss": log_loss(self.correct, self.scores, labels=[False, True]),
        }


def train_grader(
    responses: Path,
    nbest: Path,
    others: Sequence[Path],
    grammar: Path,
    grader: Path,
    sources: Mapping[str, Mapping[str, Any]],
    operating_point: Mapping[str, float],
    folds: int,
    seed: int,
) -> None:
    lessons = load_lessons(responses, nbest, others, grammar, sources)
    train(lessons, grader, OperatingPoint(**operating_point), folds, seed)


def train(
    lessons: Sequence[Lesson], grader: Path, point: OperatingPoint, folds: int, seed: int
) -> None:
    described = describe_folds(lessons, folds, seed)
    share, validations = validate(described, seed)
    log.info("the pattern model's share is %s", share)
    for kind, one in validations.items():
        if len(one.scores):
            log.info("%s: %s, %s", kind, one.figures(), one.weighing)
    main = validations["acoustic" if len(validations["acoustic"].scores) else "single"]
    meaningful = np.array([label.meaning for label in main.labels])
    threshold, merit = choose_threshold(main.scores, main.correct, meaningful, point)
    log.info("threshold %.2f, where Dfull is %.2f", threshold, merit)
    weighings = {kind: one.weighing for kind, one in validations.items()}
    trees = _grow(described, seed)
    save_grader(grader, Knowledge.learn(lessons), trees, share, weighings, threshold, main.scores)


def describe_folds(lessons: Sequence[Lesson], count: int, seed: int) -> list[Fold]:
    if len({lesson.labels.correct for lesson in lessons if lesson.said}) < 2:
        raise InputError(
            "The grader needs both correct and incorrect responses to learn from. "
            "Add some of the missing kind to the training files."
        )
    speakers = [lesson.speaker for lesson in lessons]
    if len(set(speakers)) < count:
        log.warning("With fewer speakers than folds, one speaker's responses are in several.")
        speakers = list(map(str, range(len(lessons))))
    fold_of = folds_by(speakers, count, seed)
    folds = []
    for number in np.unique(fold_of):
        inside = [one for one, fold in zip(lessons, fold_of, strict=True) if fold == number]
        rest = [one for one, fold in zip(lessons, fold_of, strict=True) if fold != number]
        texts = (text for lesson in inside for text in _texts(lesson))
        folds.append(Fold(inside, FeatureTable.describe(Knowledge.learn(rest), texts)))
    return folds


def validate(
    folds: Sequence[Fold], seed: int, shares: Sequence[float] = PATTERN_SHARES
) -> tuple[float, dict[str, Validation]]:
    """The best of the pattern model's shares, and the scores with it by kind of list.

    Responses with a fault, such as silence, are left out: they are too easy.
    """
    by_trees = []
    for fold in folds:
        trees = _grow([other for other in folds if other is not fold], seed)
        by_trees.append(trees.log_odds(fold.table.values, fold.table.listed))
    held_out = list(zip(folds, by_trees, strict=True))
    share = min(shares, key=lambda one: sum(fold.loss(odds, one) for fold, odds in held_out))

    gathered: dict[str, list[tuple[Lesson, list[float]]]] = {kind: [] for kind in USUAL_WEIGHTS}
    any_given = any(lesson.given is not None for fold in folds for lesson in fold.lessons)
    for fold, odds in held_out:
        read = fold.table.read(odds, share)
        for lesson in fold.lessons:
            for nbest in _lists(lesson, any_given):
                readings = [read[lesson.exercise, one.text] for one in nbest]
                if not evidence.fault(nbest, readings):
                    kind, measures = evidence.gather(nbest, readings)
                    gathered[kind].append((lesson, measures))

    return share, {
        kind: Validation.weigh(kind, [row for _, row in found], [one.labels for one, _ in found])
        for kind, found in gathered.items()
    }


def _texts(lesson: Lesson) -> Iterator[Text]:
    ranked = (hypothesis.text for hypothesis in lesson.nbest)
    return ((lesson.exercise, text) for text in (*dict(lesson.read), *ranked))


def _lists(lesson: Lesson, any_given: bool) -> Iterator[Sequence[Hypothesis]]:
    """The ways in which a response like this one may come to be graded."""
    if lesson.given is not None or not any_given:
        yield [Hypothesis(lesson.read[0][0])]
    if len(lesson.heard) > 1:
        yield fuse(lesson.heard)
    if lesson.nbest:
        yield lesson.nbest


def _grow(folds: Sequence[Fold], seed: int) -> Trees:
    parts = []
    for fold in folds:
        rows, truth, weight = fold.taught
        if len(rows):
            parts.append((fold.table.values[rows], fold.table.listed[rows], truth, weight))
    if not parts:
        raise InputError(
            "Too few training responses have words of their prompt's responses for the grader to "
            "learn from. Check that the transcripts and the grammar are of the same exercises."
        )
    table, listed, truth, weight = map(np.concatenate, zip(*parts, strict=True))
    return Trees.grow(table, listed, truth, weight, seed)

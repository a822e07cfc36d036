"""Trains the default grader.

Features that count training responses would flatter those same responses. So each fold of speakers
is described by what the other folds teach, and the trees learn from those descriptions.
"""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from scipy.special import expit
from sklearn.metrics import log_loss

from vivamark.base.metrics.curves import auc
from vivamark.corpus.grammar import read_grammar
from vivamark.corpus.records import Exercise, Hypothesis, Labels
from vivamark.errors import InputError
from vivamark.grading import evidence
from vivamark.grading.evidence import USUAL_WEIGHTS, Calibrator, fuse
from vivamark.grading.features.pronunciations import Pronunciations
from vivamark.grading.grader import save_grader
from vivamark.grading.judge.judge import Judge
from vivamark.grading.text_scores import Entry, FeatureTable, consult, entries
from vivamark.grading.training.boosting import grow_trees
from vivamark.grading.training.calibration import fit_calibrator
from vivamark.grading.training.counting import learn_knowledge
from vivamark.grading.training.examples import TrainingExample, TrainingSource, load_examples
from vivamark.grading.training.folds import fold_numbers
from vivamark.grading.training.privacy import MIN_SPEAKERS
from vivamark.grading.training.thresholds import OperatingPoint, choose_threshold
from vivamark.grading.trees import Trees

log = logging.getLogger(__name__)

PATTERN_SHARES = (0, 0.25, 0.5, 0.75)
_INSTALLED = Pronunciations()


@dataclass(frozen=True)
class Fold:
    examples: list[TrainingExample]
    table: FeatureTable

    @cached_property
    def labelled(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each labelled text: its row in the table, whether it is correct, and its weight."""
        place = {text: row for row, text in enumerate(self.table.comparisons)}
        found = [
            (place[Entry(example.exercise, text)], example.labels.correct, weight)
            for example in self.examples
            for text, weight in example.read
            if Entry(example.exercise, text) in place
        ]
        rows, truth, weights = np.reshape(found, (-1, 3)).T
        return rows.astype(int), truth, weights

    def loss(self, by_trees: np.ndarray, pattern_share: float) -> float:
        rows, truth, weights = self.labelled
        odds = self.table.log_odds(by_trees, pattern_share)[rows]
        return float(weights @ (np.logaddexp(0, odds) - truth * odds))


@dataclass(frozen=True)
class Validation:
    """Scores of the training responses that have one kind of list, each from the other folds.

    Only the few weights of the calibrator are fitted to these same responses.
    """

    measures: Sequence[dict[str, float]]
    labels: Sequence[Labels]
    calibrator: Calibrator
    scores: np.ndarray

    @classmethod
    def calibrate(
        cls, kind: str, measures: Sequence[dict[str, float]], labels: Sequence[Labels]
    ) -> "Validation":
        calibrator = fit_calibrator(kind, measures, [label.correct for label in labels])
        return cls(
            measures, labels, calibrator, expit([calibrator.log_odds(row) for row in measures])
        )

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
    judge: Path,
    grader: Path,
    sources: Mapping[str, TrainingSource],
    operating_point: OperatingPoint,
    folds: int,
    seed: int,
    min_speakers: int = MIN_SPEAKERS,
) -> None:
    examples = load_examples(responses, nbest, others, grammar, sources)
    train(
        examples,
        Judge(judge),
        grader,
        operating_point,
        folds,
        seed,
        min_speakers,
        read_grammar(grammar).values(),
    )


def train(
    examples: Sequence[TrainingExample],
    judge: Judge,
    grader: Path,
    point: OperatingPoint,
    folds: int,
    seed: int,
    min_speakers: int = MIN_SPEAKERS,
    exercises: Iterable[Exercise] = (),
) -> None:
    """The folder keeps pronunciations for the words of `exercises`, answered in training or not."""
    described = describe_folds(examples, judge, folds, seed, min_speakers)
    share, validations = validate(described, seed)
    log.info("the pattern model's share is %s", share)
    for kind, one in validations.items():
        if len(one.scores):
            log.info("%s: %s, %s", kind, one.figures(), one.calibrator)
    main = validations["acoustic" if len(validations["acoustic"].scores) else "single"]
    meaningful = np.array([label.meaning for label in main.labels])
    threshold, merit = choose_threshold(main.scores, main.correct, meaningful, point)
    log.info("threshold %.2f, where Dfull is %.2f", threshold, merit)
    calibrators = {kind: one.calibrator for kind, one in validations.items()}
    trees = _grow(described, seed)
    features = next(fold.table.names for fold in described if fold.table.names)
    save_grader(grader, trees, features, share, calibrators, threshold, main.scores)
    words = {word for one in exercises for text in one.responses for word in text.split()}
    learn_knowledge(examples, _INSTALLED, min_speakers).save(grader, words)


def describe_folds(
    examples: Sequence[TrainingExample], judge: Judge, count: int, seed: int, min_speakers: int
) -> list[Fold]:
    if len({example.labels.correct for example in examples if example.said}) < 2:
        raise InputError(
            "The grader needs both correct and incorrect responses to learn from. "
            "Add some of the missing kind to the training files."
        )
    fold_of = fold_numbers([example.speaker for example in examples], count, seed)
    opinions = consult(judge, (text for example in examples for text in _texts(example)))
    folds = []
    for number in np.unique(fold_of):
        inside = [one for one, fold in zip(examples, fold_of, strict=True) if fold == number]
        rest = [one for one, fold in zip(examples, fold_of, strict=True) if fold != number]
        texts = (text for example in inside for text in _texts(example))
        folds.append(
            Fold(
                inside,
                FeatureTable.describe(
                    learn_knowledge(rest, _INSTALLED, min_speakers), texts, opinions
                ),
            )
        )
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

    gathered: dict[str, list[tuple[TrainingExample, dict[str, float]]]] = {
        kind: [] for kind in USUAL_WEIGHTS
    }
    any_given = any(example.given is not None for fold in folds for example in fold.examples)
    for fold, odds in held_out:
        read = fold.table.read(odds, share)
        for example in fold.examples:
            for nbest in _lists(example, any_given):
                text_scores = [read[entry] for entry in entries(example.exercise, nbest)]
                if not evidence.fault(nbest, text_scores):
                    kind, measures = evidence.gather(nbest, text_scores, _INSTALLED)
                    gathered[kind].append((example, measures))

    return share, {
        kind: Validation.calibrate(
            kind, [row for _, row in found], [one.labels for one, _ in found]
        )
        for kind, found in gathered.items()
    }


def _texts(example: TrainingExample) -> Iterator[Entry]:
    yield from (Entry(example.exercise, text) for text, _ in example.read)
    yield from entries(example.exercise, example.nbest)


def _lists(example: TrainingExample, any_given: bool) -> Iterator[Sequence[Hypothesis]]:
    """The ways in which a response like this one may come to be graded."""
    if example.given is not None or not any_given:
        yield [Hypothesis(example.read[0][0])]
    if len(example.heard) > 1:
        yield fuse(example.heard)
    if example.nbest:
        yield example.nbest


def _grow(folds: Sequence[Fold], seed: int) -> Trees:
    parts = []
    for fold in folds:
        rows, truth, weight = fold.labelled
        if len(rows):
            parts.append((fold.table.values[rows], fold.table.listed[rows], truth, weight))
    if not parts:
        raise InputError(
            "Too few training responses have words of their prompt's responses for the grader to "
            "learn from. Check that the transcripts and the grammar are of the same exercises."
        )
    table, listed, truth, weight = map(np.concatenate, zip(*parts, strict=True))
    return grow_trees(table, listed, truth, weight, seed)

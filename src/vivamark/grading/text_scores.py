"""What the grader makes of one text, taken on its own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from vivamark.corpus.records import Exercise, Hypothesis
from vivamark.grading import reasons
from vivamark.grading.bounds import FREE, bounds, verbatim_log_odds
from vivamark.grading.features.comparison import Comparison, compare
from vivamark.grading.features.knowledge import Knowledge
from vivamark.grading.judge.judge import Judge
from vivamark.grading.judge.opinion import Meaning, Opinion
from vivamark.grading.postprocess import references_of, too_long

# The log odds of a faulty text in a list. A recogniser may hear nothing in a correct response.
FAULTY = -3.0
LEAST_JUDGED_POSTERIOR = 0.02
MOST_JUDGED_LETTERS = 400


class Entry(NamedTuple):
    """A text of a list. One that is not `likely` is not worth the judge's time."""

    exercise: Exercise
    text: str
    likely: bool = True


Opinions = Mapping[Entry, Opinion] | None
"""None is for a model folder that has no judge."""


@dataclass(frozen=True, slots=True)
class TextScore:
    """A text with a `fault` is wrong whatever the trees would say, and is not compared."""

    fault: str = ""
    comparison: Comparison | None = None
    log_odds: float = FAULTY
    opinion: Opinion | None = None


def entries(exercise: Exercise, nbest: Sequence[Hypothesis]) -> Iterator[Entry]:
    for rank, one in enumerate(nbest):
        likely = not rank or one.posterior is None or one.posterior >= LEAST_JUDGED_POSTERIOR
        yield Entry(exercise, one.text, likely)


def consult(
    judge: Judge, texts: Iterable[Entry], to_correct: Iterable[Entry] = (), typed: bool = False
) -> dict[Entry, Opinion]:
    """Opinions of the texts that need one: unlisted answers that may be in other words."""
    asked = {}
    for entry in dict.fromkeys(texts):
        exercise, text, likely = entry
        if likely and not exercise.exact and not too_long(text, exercise):
            found = compare(text, exercise, typed)
            if not found.listed and 0 < len(found.text) <= MOST_JUDGED_LETTERS:
                asked[entry] = exercise, found.own_words
    opinions = judge.opinions(asked.values(), {asked[one] for one in to_correct if one in asked})
    return {entry: opinions[text] for entry, text in asked.items()}


def score_typed(entry: Entry, knowledge: Knowledge, opinions: Opinions) -> TextScore:
    opinion = (opinions or {}).get(entry)
    if fault := _fault(entry, knowledge, opinion, typed=True):
        return TextScore(fault)
    found = compare(entry.text, entry.exercise, True)
    return TextScore(
        "", found, verbatim_log_odds(found, entry.exercise, opinion, knowledge), opinion
    )


@dataclass(frozen=True)
class FeatureTable:
    """A row for each text that has no fault.

    `patterns` are the pattern model's log odds, and `bounds` the least and the most that the
    judge leaves to the corpus.
    """

    faults: dict[Entry, str]
    comparisons: dict[Entry, Comparison]
    opinions: Mapping[Entry, Opinion]
    names: list[str]
    values: np.ndarray
    patterns: np.ndarray
    bounds: np.ndarray

    @classmethod
    def describe(
        cls, knowledge: Knowledge, texts: Iterable[Entry], opinions: Opinions
    ) -> "FeatureTable":
        faults, comparisons, rows, limits = {}, {}, [], []
        for entry in dict.fromkeys(texts):
            exercise, text, _ = entry
            opinion = (opinions or {}).get(entry)
            if fault := _fault(entry, knowledge, opinion):
                faults[entry] = fault
                continue
            found = comparisons[entry] = compare(text, exercise)
            rows.append(knowledge.features(text, exercise) | _judge_features(found, opinion))
            unbounded = opinions is None
            limits.append(FREE if unbounded else bounds(found, exercise, opinion, knowledge))
        return cls(
            faults,
            comparisons,
            opinions or {},
            list(rows[0]) if rows else [],
            np.array([list(row.values()) for row in rows], dtype=float),
            np.array([knowledge.patterns.log_odds(one.text, one.exercise) for one in comparisons]),
            np.reshape(limits, (-1, 2)),
        )

    @property
    def listed(self) -> np.ndarray:
        return np.array([found.listed for found in self.comparisons.values()], dtype=bool)

    def columns(self, names: Sequence[str]) -> np.ndarray:
        if not self.comparisons:
            return np.empty((0, len(names)))
        return self.values[:, [self.names.index(name) for name in names]]

    def log_odds(self, by_trees: np.ndarray, pattern_share: float) -> np.ndarray:
        return ((1 - pattern_share) * by_trees + pattern_share * self.patterns).clip(*self.bounds.T)

    def read(self, by_trees: np.ndarray, pattern_share: float) -> dict[Entry, TextScore]:
        odds = self.log_odds(by_trees, pattern_share).tolist()
        return {entry: TextScore(fault) for entry, fault in self.faults.items()} | {
            entry: TextScore("", found, value, self.opinions.get(entry))
            for (entry, found), value in zip(self.comparisons.items(), odds, strict=True)
        }


def _judge_features(found: Comparison, opinion: Opinion | None) -> dict[str, float]:
    right = float(found.listed)
    language, meanings = (opinion.language, opinion.meanings) if opinion else (right, None)
    chances = {"language": language, "right": opinion.right if opinion else right} | {
        one.name.lower(): meanings[one] if meanings else right * (one == Meaning.SAME)
        for one in Meaning
    }
    odds = logit(np.clip(list(chances.values()), 1e-5, 1 - 1e-5))
    return {f"judge_{name}": value for name, value in zip(chances, odds.tolist(), strict=True)}


def _fault(entry: Entry, knowledge: Knowledge, opinion: Opinion | None, typed: bool = False) -> str:
    exercise, text, _ = entry
    if too_long(text, exercise):
        return reasons.TOO_LONG
    found = compare(text, exercise, typed)
    if not found.text:
        return reasons.NO_SPEECH
    expected = references_of(exercise).words
    words = {*text.split(), *found.own_words.split()}
    # One word against one is an error to name. The judge knows more words than any corpus.
    comparable = len(found.steps) == 1 or opinion
    if not comparable and not any(word in expected or knowledge.knows(word) for word in words):
        return reasons.UNKNOWN_WORDS
    return ""

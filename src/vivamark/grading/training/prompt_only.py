"""A control that sees the prompt and nothing of the response.

It scores how much the prompt's responses look like English, and how often the prompt was answered
correctly in training. What a grader gains over it must come from the response.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from vivamark.base.learner_errors import one_word_errors
from vivamark.base.sphinx import SphinxTrigram
from vivamark.corpus.records import Exercise
from vivamark.grading.training.examples import TrainingExample

UNKNOWN_WORD = 20.0  # nats


class GeneralEnglish:
    """How much a sentence looks like English."""

    def __init__(self) -> None:
        self._model = SphinxTrigram()
        self._cost = cache(self._ngram_cost)

    def fluency(self, sentence: str) -> list[float]:
        """Its costs, their gain over those of its words alone, and the best one-word repair's."""
        words = tuple(sentence.split())
        costs = np.array(self._costs(words))
        gains = np.array([self._cost((word,)) for word in (*words, "</s>")]) - costs
        repaired = min(sum(self._costs(other)) for other in one_word_errors(words))
        spread = [costs.mean(), costs.max(), gains.mean(), gains.min()]
        return [len(words), *spread, costs.sum() - repaired]

    def _costs(self, words: tuple[str, ...]) -> list[float]:
        padded = ("<s>", *words, "</s>")
        return [self._cost(padded[max(end - 3, 0) : end]) for end in range(2, len(padded) + 1)]

    def _ngram_cost(self, ngram: tuple[str, ...]) -> float:
        return min(-self._model.log_probability(ngram), UNKNOWN_WORD)


def score_prompts(examples: Sequence[TrainingExample], exercises: Sequence[Exercise]) -> np.ndarray:
    """P(correct) for any response to each exercise."""
    fluency = cache(GeneralEnglish().fluency)
    labelled: dict[str, list[TrainingExample]] = defaultdict(list)
    for example in examples:
        labelled[example.exercise.prompt].append(example)
    usual = np.mean([example.labels.correct for example in examples])

    @cache
    def features(exercise: Exercise, speaker: str | None) -> list[float]:
        others = [one.labels.correct for one in labelled[exercise.prompt] if one.speaker != speaker]
        return [*fluency(exercise.responses[0]), (sum(others) + 2 * usual) / (len(others) + 2)]

    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(
        [features(example.exercise, example.speaker) for example in examples],
        [example.labels.correct for example in examples],
    )
    return model.predict_proba([features(exercise, None) for exercise in exercises])[:, 1]

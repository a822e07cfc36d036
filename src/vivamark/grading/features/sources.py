"""Sums over what a learner may have said, given what the recogniser heard."""

import numpy as np
from rapidfuzz import fuzz, process

from vivamark.corpus.records import Exercise
from vivamark.grading.features.channel import Channel, Sentences, Transmission
from vivamark.grading.features.memory import CLASSES
from vivamark.grading.features.pronunciations import Pronunciations
from vivamark.grading.features.trigrams import Trigrams

# How many remembered responses the grammar is worth as a guide to what learners say.
GRAMMAR_WEIGHT = 2.0
USAGE_SCALE = 0.7
# Log odds that a response is an error that nobody made in training.
NEW_ERROR = -2.0
MOST_ALIKE, MOST_LIKELY = 20, 20
# Recognition errors come in runs, so one costs less than the sum of its parts.
WORD_SCALE, PHONE_SCALE = 0.8, 0.5
FLOOR = -60.0


class Sources:
    """The texts that learners say to one exercise: its responses, and those of training.

    The models are those of `Knowledge`.
    """

    def __init__(
        self,
        exercise: Exercise,
        said: dict[str, list[float]],
        trigrams: Trigrams,
        word_channel: Channel,
        phone_channel: Channel,
        error_channel: Channel,
        lexicon: Pronunciations,
    ) -> None:
        self._phones = lexicon.phones
        self.texts = list(dict.fromkeys([*exercise.responses, *said]))
        weights = np.array([said.get(text, (0, 0, 0)) for text in self.texts], float).T
        costs = np.array([sum(trigrams.costs(text)) for text in exercise.responses])
        usual = np.exp(USAGE_SCALE * (costs.min() - costs))
        weights[0, : len(usual)] += GRAMMAR_WEIGHT * usual / usual.sum()
        self.priors = weights / weights.sum()
        self._likely = np.argsort(-self.priors.sum(0), kind="stable")[:MOST_LIKELY]
        words = Sentences(self.texts)
        self._word_channel, self._error_channel = (
            Transmission(word_channel, words),
            Transmission(error_channel, words),
        )
        self._phone_channel = Transmission(
            phone_channel, Sentences([self._phones(text) for text in self.texts])
        )

    def measures(self, text: str, faithful: float) -> dict[str, float]:
        """Log chances of hearing `text` by each route. `faithful` is log P(text | text said)."""
        alike = process.extract(text, self.texts, scorer=fuzz.ratio, limit=MOST_ALIKE)
        among = np.union1d([number for _, _, number in alike], self._likely)
        priors = self.priors[:, among]
        by_words = WORD_SCALE * self._word_channel.costs(text, among)
        by_phones = PHONE_SCALE * self._phone_channel.costs(self._phones(text), among)
        by_learner = WORD_SCALE * self._error_channel.costs(text, among)
        words, sounds = _log_mass(priors, by_words), _log_mass(priors, by_phones)
        erred = _log_mass(priors.sum(0), by_learner) + WORD_SCALE * faithful
        right = priors[0] > 0
        return {
            **{f"channel_words_{name}": value for name, value in zip(CLASSES, words, strict=True)},
            **{
                f"channel_phones_{name}": value for name, value in zip(CLASSES, sounds, strict=True)
            },
            "channel_new_error": erred,
            "channel_words_odds": words[0] - np.logaddexp.reduce([*words[1:], erred + NEW_ERROR]),
            "channel_words_odds_known": words[0] - np.logaddexp(*words[1:]),
            "channel_words_odds_new": words[0] - erred,
            "channel_phones_odds_known": sounds[0] - np.logaddexp(*sounds[1:]),
            "channel_phones_odds_new": sounds[0] - erred,
            "channel_words_least": by_words[right].min(initial=-FLOOR),
            "channel_phones_least": by_phones[right].min(initial=-FLOOR),
        }


def _log_mass(priors: np.ndarray, costs: np.ndarray) -> np.ndarray:
    return np.log(priors @ np.exp(-costs) + np.exp(FLOOR))

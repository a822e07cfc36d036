"""Statistics of on-topic pairs, against which the likeness of a new pair is judged.

A vague response resembles every prompt a little, and so does a vague prompt every response.
Raw similarities mean little until that, and the style that all texts share, is taken out.
"""

from collections.abc import Sequence

import numpy as np

from vivamark.offtopic.embedding import GRAM_BUCKETS, SIDES, EmbeddedText
from vivamark.offtopic.encoder import Encoded

Cohort = dict[str, np.ndarray]
"""Arrays by name. Those of an encoder start with its number, those of a side end with it."""

_RARITY_PRIOR = 10  # texts
_WHITENING_FLOOR = 3  # times the mean variance
_IDENTITY_PRIOR = 0.3  # what a predicted vector keeps of the given one when the data say nothing


def fit_cohort(prompts: Sequence[EmbeddedText], responses: Sequence[EmbeddedText]) -> Cohort:
    """From the two sides of on-topic pairs, in the same order."""
    rarity = _rarity([text.grams for text in (*prompts, *responses)], GRAM_BUCKETS)
    cohort = {"gram_rarity": rarity}
    for side, texts in zip(SIDES, (prompts, responses), strict=True):
        total = np.zeros(GRAM_BUCKETS)
        for text in texts:
            total[text.grams] += unit(rarity[text.grams])
        cohort[f"grams.{side}"] = total / len(texts)
    for number in range(len(prompts[0].encodings)):
        sides = ([text.encodings[number] for text in texts] for texts in (prompts, responses))
        cohort |= {f"{number}.{name}": value for name, value in _fit_encoder(*sides).items()}
    return {name: np.ascontiguousarray(value, dtype=np.float32) for name, value in cohort.items()}


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)


def sentence_vector(text: Encoded) -> np.ndarray:
    return unit(text.states.mean(axis=0))


def _fit_encoder(prompts: list[Encoded], responses: list[Encoded]) -> Cohort:
    tokens = [np.unique(text.tokens) for text in (*prompts, *responses)]
    # The last entry stands for all the tokens beyond those seen.
    cohort = {"token_rarity": _rarity(tokens, max(each[-1] for each in tokens) + 2)}
    cohort["token_mean"] = np.mean([text.states.mean(axis=0) for text in responses], axis=0)
    centred = []
    for side, texts in zip(SIDES, (prompts, responses), strict=True):
        vectors = np.array([sentence_vector(text) for text in texts], dtype=float)
        cohort[f"mean.{side}"] = vectors.mean(axis=0)
        cohort[f"covariance.{side}"] = np.cov(vectors.T, bias=True)
        centred.append(unit(vectors - vectors.mean(axis=0)))
    variances, axes = np.linalg.eigh(cohort["covariance.prompt"] + cohort["covariance.response"])
    cohort["whitening"] = axes / np.sqrt(variances + _WHITENING_FLOOR * variances.mean() + 1e-9)
    cohort["prediction.prompt"] = _ridge(centred[0], centred[1])
    cohort["prediction.response"] = _ridge(centred[1], centred[0])
    return cohort


def _rarity(texts: list[np.ndarray], size: int) -> np.ndarray:
    """Smoothed inverse document frequency, always above zero."""
    counts = np.bincount(np.concatenate(texts), minlength=size)
    return np.log((len(texts) + 1 + _RARITY_PRIOR) / (counts + _RARITY_PRIOR))


def _ridge(given: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """The linear map from one side's vector to the other's, drawn towards the identity."""
    identity = np.eye(given.shape[1])
    gram = given.T @ given + (2 + len(given) / 300) * identity
    change = np.linalg.solve(gram, given.T @ (wanted - _IDENTITY_PRIOR * given))
    return change + _IDENTITY_PRIOR * identity

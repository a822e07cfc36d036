"""Measures of how well a response fits a prompt, relative to a cohort.

Whatever depends on one text alone is in its profile, so that a pair costs few operations.
"""

from typing import NamedTuple

import numpy as np

from vivamark.offtopic.cohort import Cohort, sentence_vector, unit
from vivamark.offtopic.embedding import EmbeddedText, Side
from vivamark.offtopic.encoder import Encoded

_OPENING_TOKENS = 8  # of a response, where it tends to take up the question
_CLOSING_TOKENS = 10  # of a prompt, where the question tends to be


class _Meaning(NamedTuple):
    """One encoder's view of a text: whole-text vectors, and token vectors with their rarity."""

    vectors: np.ndarray
    states: np.ndarray
    rarity: np.ndarray


class Profile(NamedTuple):
    baselines: list[float]
    grams: np.ndarray
    gram_weights: np.ndarray
    meanings: list[_Meaning]

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for meaning in self.meanings for array in meaning)


def profile(text: EmbeddedText, side: Side, cohort: Cohort) -> Profile:
    other = "response" if side == "prompt" else "prompt"
    gram_weights = unit(cohort["gram_rarity"][text.grams])
    usual_overlap = gram_weights @ cohort[f"grams.{other}"][text.grams]
    baselines, meanings = [np.log1p(text.length), np.sqrt(usual_overlap)], []
    for number, encoded in enumerate(text.encodings):
        prefix = f"{number}."
        own = {k.removeprefix(prefix): v for k, v in cohort.items() if k.startswith(prefix)}
        vector = sentence_vector(encoded)
        centred = unit(vector - own[f"mean.{side}"])
        # The mean and spread of this text's similarity to the cohort's other side.
        for each in (vector, centred):
            spread = np.sqrt(abs(each @ own[f"covariance.{other}"] @ each))
            baselines += [each @ own[f"mean.{other}"], spread]
        baselines.append(np.linalg.norm(vector - own[f"mean.{side}"]))
        predicted = unit(centred @ own[f"prediction.{side}"])
        crossed = [predicted, centred] if side == "prompt" else [centred, predicted]
        vectors = np.array([vector, centred, unit(centred @ own["whitening"]), *crossed])
        meanings.append(_Meaning(vectors, *_tokens(encoded, own)))
    return Profile(baselines, text.grams, gram_weights, meanings)


def pair_features(prompt: Profile, response: Profile) -> np.ndarray:
    _, left, right = np.intersect1d(
        prompt.grams, response.grams, assume_unique=True, return_indices=True
    )
    features = [np.sqrt(prompt.gram_weights[left] @ response.gram_weights[right])]
    for asked, said in zip(prompt.meanings, response.meanings, strict=True):
        features.extend(np.vecdot(asked.vectors, said.vectors))
        features.extend(_grid_features(asked, said))
    return np.array([*features, *prompt.baselines, *response.baselines], dtype=float)


def _tokens(text: Encoded, cohort: Cohort) -> tuple[np.ndarray, np.ndarray]:
    inner = slice(1, -1) if len(text.tokens) > 2 else slice(None)  # without the end markers
    rarity = cohort["token_rarity"].take(text.tokens[inner], mode="clip")
    return unit(text.states[inner] - cohort["token_mean"]), rarity


def _grid_features(prompt: _Meaning, response: _Meaning) -> list[float]:
    """Summaries of the token-by-token similarity grid: how well each token finds a partner."""
    grid = prompt.states @ response.states.T
    asked, said = grid.max(axis=1), grid.max(axis=0)
    features = [asked[-_CLOSING_TOKENS:].mean(), said[:_OPENING_TOKENS].mean()]
    for best, rarity in ((asked, prompt.rarity), (said, response.rarity)):
        features += [rarity @ best / rarity.sum(), np.log1p(rarity @ np.maximum(best, 0) ** 3)]
    return [*features, (prompt.rarity * asked).max()]

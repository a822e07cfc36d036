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
_VECTORS = ("raw", "centred", "whitened", "predicted_response", "predicted_prompt")


class _Meaning(NamedTuple):
    """One encoder's view of a text: whole-text vectors, and token vectors with their rarity."""

    vectors: np.ndarray
    states: np.ndarray
    rarity: np.ndarray


class Profile(NamedTuple):
    baselines: dict[str, float]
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
    baselines = {"length": np.log1p(text.length), "usual_overlap": np.sqrt(usual_overlap)}
    meanings = []
    for number, encoded in enumerate(text.encodings):
        prefix = f"{number}."
        own = {k.removeprefix(prefix): v for k, v in cohort.items() if k.startswith(prefix)}
        vector = sentence_vector(encoded)
        centred = unit(vector - own[f"mean.{side}"])
        # The mean and spread of this text's similarity to the cohort's other side.
        for name, each in {"raw": vector, "centred": centred}.items():
            spread = np.sqrt(abs(each @ own[f"covariance.{other}"] @ each))
            baselines[f"{number}.{name}_mean"] = each @ own[f"mean.{other}"]
            baselines[f"{number}.{name}_spread"] = spread
        baselines[f"{number}.distance"] = np.linalg.norm(vector - own[f"mean.{side}"])
        predicted = unit(centred @ own[f"prediction.{side}"])
        crossed = [predicted, centred] if side == "prompt" else [centred, predicted]
        vectors = np.array([vector, centred, unit(centred @ own["whitening"]), *crossed])
        meanings.append(_Meaning(vectors, *_tokens(encoded, own)))
    return Profile(
        {f"{side}.{name}": value for name, value in baselines.items()},
        text.grams,
        gram_weights,
        meanings,
    )


def pair_features(prompt: Profile, response: Profile) -> dict[str, float]:
    """By name. A number in a name is that of the encoder."""
    _, left, right = np.intersect1d(
        prompt.grams, response.grams, assume_unique=True, return_indices=True
    )
    features = {"overlap": np.sqrt(prompt.gram_weights[left] @ response.gram_weights[right])}
    for number, (asked, said) in enumerate(zip(prompt.meanings, response.meanings, strict=True)):
        cosines = dict(zip(_VECTORS, np.vecdot(asked.vectors, said.vectors), strict=True))
        for name, value in (cosines | _grid_features(asked, said)).items():
            features[f"{number}.{name}"] = value
    return features | prompt.baselines | response.baselines


def _tokens(text: Encoded, cohort: Cohort) -> tuple[np.ndarray, np.ndarray]:
    inner = slice(1, -1) if len(text.tokens) > 2 else slice(None)  # without the end markers
    rarity = cohort["token_rarity"].take(text.tokens[inner], mode="clip")
    return unit(text.states[inner] - cohort["token_mean"]), rarity


def _grid_features(prompt: _Meaning, response: _Meaning) -> dict[str, float]:
    """Summaries of the token-by-token similarity grid: how well each token finds a partner."""
    grid = prompt.states @ response.states.T
    asked, said = grid.max(axis=1), grid.max(axis=0)
    return {
        "closing_match": asked[-_CLOSING_TOKENS:].mean(),
        "opening_match": said[:_OPENING_TOKENS].mean(),
        "prompt_match": prompt.rarity @ asked / prompt.rarity.sum(),
        "prompt_mass": np.log1p(prompt.rarity @ np.maximum(asked, 0) ** 3),
        "response_match": response.rarity @ said / response.rarity.sum(),
        "response_mass": np.log1p(response.rarity @ np.maximum(said, 0) ** 3),
        "rarest_match": (prompt.rarity * asked).max(),
    }

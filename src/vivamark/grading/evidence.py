"""Joins the scores of a list's texts, and its acoustic evidence, into one log odds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein
from scipy.special import expit, log_expit

from vivamark.corpus.records import Hypothesis
from vivamark.grading.features.comparison import Comparison
from vivamark.grading.features.pronunciations import Pronunciations
from vivamark.grading.text_scores import TextScore

MOST_FUSED = 5
MOST_RANKED = 100
# In one recogniser's list without posteriors, the weight of a rank against the one before it.
RANK_DECAY = 0.25
LONGEST_SOUNDED = 3000  # letters
SURE = 12.0
"""Log odds beyond this say nothing more."""
# However poorly a correct response is pronounced, about half of its phones are still heard.
LEAST_RESEMBLANCE = 0.5

USUAL_WEIGHTS = {
    "single": {"text": 1.0},
    "fused": {"text": 1.0, "disagreement": 0},
    "acoustic": {
        "expected": 1.0,
        "posterior": 0,
        "ratio": 0,
        "confidence": 0,
        "min_phone_duration": 0,
    },
}
"""For each kind of list, the weights that hold until training shows better ones."""

Evidence = tuple[str, dict[str, float]]
"""The kind of a list, and its measures under their names in USUAL_WEIGHTS."""


def fuse(texts: Sequence[str]) -> list[Hypothesis]:
    """Several recognisers' texts as one list. Equal posteriors say that none ranks first."""
    return [
        Hypothesis(text, posterior=1 / len(texts) if len(texts) > 1 else None) for text in texts
    ]


def has_evidence(nbest: Sequence[Hypothesis]) -> bool:
    """Whether the list has posteriors that come from the sound, and not from `fuse`."""
    posteriors = {hypothesis.posterior for hypothesis in nbest}
    fused = len(nbest) > len(posteriors) == 1 and nbest[0].acoustic_cost is None
    return bool(nbest) and None not in posteriors and not fused


def considered(nbest: Sequence[Hypothesis]) -> Sequence[Hypothesis]:
    return nbest[: MOST_RANKED if has_evidence(nbest) else MOST_FUSED] or [Hypothesis("")]


def fault(nbest: Sequence[Hypothesis], text_scores: Sequence[TextScore]) -> str:
    """Why the list cannot be right: its best entry's fault, or without evidence, everyone's."""
    return text_scores[0].fault if has_evidence(nbest) or all(r.fault for r in text_scores) else ""


def gather(
    nbest: Sequence[Hypothesis], text_scores: Sequence[TextScore], lexicon: Pronunciations
) -> Evidence:
    """Without acoustic evidence the scores are averaged, so any number of them will do."""
    if has_evidence(nbest):
        return "acoustic", _acoustic(nbest, text_scores, lexicon)
    if len(text_scores) == 1:
        return "single", {"text": text_scores[0].log_odds}
    # Recognisers that disagree have trouble with the sound, which says little against the learner.
    apart = [
        Levenshtein.normalized_distance(a.text, b.text)
        for a, b in combinations(_texts(text_scores), 2)
    ]
    # One recogniser lists no text twice.
    ranked = nbest[0].posterior is None and len({one.text for one in nbest}) == len(nbest)
    weights = [RANK_DECAY**rank if ranked else 1 for rank in range(len(nbest))]
    mean = fmean([one.log_odds for one in text_scores], weights)
    return "fused", {"text": mean, "disagreement": fmean(apart or [0])}


def _texts(text_scores: Sequence[TextScore]) -> list[Comparison]:
    return [scored.comparison for scored in text_scores if scored.comparison]


def _acoustic(
    nbest: Sequence[Hypothesis], text_scores: Sequence[TextScore], lexicon: Pronunciations
) -> dict[str, float]:
    posteriors = np.array([hypothesis.posterior for hypothesis in nbest], dtype=float)
    odds = np.array([-SURE if scored.fault else scored.log_odds for scored in text_scores])
    right = [h for h, value in zip(nbest, odds, strict=True) if value > 0]
    wrong = [h for h, value in zip(nbest, odds, strict=True) if value <= 0]
    best = right[0] if right else Hypothesis("")
    strangeness = _strangeness(nbest, right, lexicon)
    return {
        "expected": _log_ratio(posteriors @ expit(odds), posteriors @ expit(-odds)) - strangeness,
        "posterior": _log_ratio(posteriors[odds > 0].sum(), posteriors[odds <= 0].sum())
        - strangeness,
        "ratio": _likelihood_ratio(right, wrong),
        "confidence": min(best.confidences, default=np.nan),
        "min_phone_duration": _min_phone_duration(best, lexicon),
        "first_is_wrong": float(odds[0] <= 0),
    }


def _strangeness(
    nbest: Sequence[Hypothesis], right: Sequence[Hypothesis], lexicon: Pronunciations
) -> float:
    """Log odds to take off if the best fit to the sound is nothing like a correct response.

    A search that knows the prompt can find its response in any speech. Training sets hold too few
    answers to other prompts for the weight of this to be learned.
    """
    fittest = min(nbest, key=lambda h: np.inf if h.acoustic_cost is None else h.acoustic_cost)
    heard = lexicon.phones(fittest.text[:LONGEST_SOUNDED]).split()
    alike = (Indel.normalized_similarity(heard, lexicon.phones(one.text).split()) for one in right)
    return SURE * max(0, 1 - max(alike, default=1) / LEAST_RESEMBLANCE)


def _log_ratio(first: float, second: float) -> float:
    least = math.exp(-SURE)
    return math.log(max(first, least) / max(second, least))


def _likelihood_ratio(right: Sequence[Hypothesis], wrong: Sequence[Hypothesis]) -> float:
    """Of the best correct path to the best other one, by sound alone, with its tails drawn in."""
    costs = [
        [h.acoustic_cost for h in side if h.acoustic_cost is not None] for side in (right, wrong)
    ]
    if not any(costs):
        return np.nan
    difference = min(costs[1], default=np.inf) - min(costs[0], default=np.inf)
    return float(np.arcsinh(np.clip(difference / 10, -20, 20)))


def _min_phone_duration(hypothesis: Hypothesis, lexicon: Pronunciations) -> float:
    """Log of the least time for a phone in any word. A word that was not said gets very little."""
    paces = [
        (end - start) / len(lexicon.phones(word).split())
        for word, (start, end) in zip(hypothesis.text.split(), hypothesis.times, strict=False)
    ]
    return math.log(max(min(paces), 0.01) / 0.05) if paces else np.nan


@dataclass(frozen=True)
class Calibrator:
    """A logistic model of one kind of evidence. `usual` stands in for a measure that is absent."""

    weights: dict[str, float]
    bias: float
    usual: dict[str, float]

    def log_odds(self, measures: dict[str, float]) -> float:
        odds = self.bias + sum(
            weight * (self.usual[name] if math.isnan(measures[name]) else measures[name])
            for name, weight in self.weights.items()
        )
        # To accept against the likeliest words would repair an error: such odds stay below even.
        return float(log_expit(odds)) if measures.get("first_is_wrong") else odds

"""Ranks candidate transcripts by a weighted sum of their costs, and learns the weights."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from vivamark.corpus.records import Hypothesis

NO_SPEECH = Hypothesis("", posterior=1.0)
# Where learning starts, and what it is drawn back to when there is little to learn from.
USUAL_WEIGHTS = {
    "acoustic": 0.1,
    "language": 0.3,
    "neural": 0.5,
    "words": 0.0,
    "wrong": 2.0,
    "further_errors": 1.0,
}
_PULL = 2.0


@dataclass(frozen=True, slots=True)
class Candidate:
    """A transcript and the evidence on it. Costs are negative log probabilities."""

    text: str
    times: Sequence[Sequence[float]]
    acoustic: float
    language: float
    neural: float = 0.0
    errors: int | None = None  # word edits to the nearest correct response, if there is a prompt

    def costs(self) -> list[float]:
        """In the order of USUAL_WEIGHTS. Past a few errors, the prompt says nothing more."""
        errors = self.errors or 0
        evidence = [self.acoustic, self.language, self.neural, len(self.times)]
        return [*evidence, min(errors, 1), min(max(errors - 1, 0), 2)]


def rank(
    candidates: Sequence[Candidate], weights: dict[str, float], nbest: int
) -> list[Hypothesis]:
    """The best, with posteriors. The best correct response is always kept, as evidence."""
    if not candidates:
        return [NO_SPEECH]
    totals = np.array([c.costs() for c in candidates]) @ [weights[name] for name in USUAL_WEIGHTS]
    order = np.argsort(totals, kind="stable").tolist()
    kept = order[:nbest]
    for wanted in (lambda errors: errors == 0, bool):
        best = next((n for n in order if wanted(candidates[n].errors)), None)
        if best is not None and best not in kept and nbest > 1:
            kept[-1] = best
    everyone = list(zip(candidates, softmax(-totals), strict=True))
    return [
        Hypothesis(
            text=candidates[n].text,
            acoustic_cost=round(candidates[n].acoustic, 3),
            language_cost=round(candidates[n].language, 3),
            posterior=float(posterior),
            confidences=_confidences(candidates[n], everyone),
            times=tuple((round(start, 3), round(end, 3)) for start, end in candidates[n].times),
        )
        for n, posterior in zip(kept, softmax(-totals[kept]), strict=True)
    ]


def _confidences(
    candidate: Candidate, everyone: Sequence[tuple[Candidate, float]]
) -> tuple[float, ...]:
    """For each word, the posterior of the candidates that have it in that place."""
    words = candidate.text.split()
    confidences = np.zeros(len(words))
    for other, posterior in everyone:
        for block in Levenshtein.editops(words, other.text.split()).as_matching_blocks():
            confidences[block.a : block.a + block.size] += posterior
    return tuple(confidences.round(4).tolist())


def learn_weights(examples: Sequence[tuple[Sequence[Candidate], str]]) -> dict[str, float]:
    """Make the candidates with the fewest word errors against each transcription likeliest."""
    lists = []
    for candidates, transcription in examples:
        if len(candidates) > 1:
            truth = transcription.split()
            errors = np.array([Levenshtein.distance(c.text.split(), truth) for c in candidates])
            lists.append((np.array([c.costs() for c in candidates]), errors == errors.min()))
    usual = np.array(list(USUAL_WEIGHTS.values()))

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        loss, gradient = _PULL * np.sum((weights - usual) ** 2), 2 * _PULL * (weights - usual)
        for costs, best in lists:
            scores = -costs @ weights
            loss += logsumexp(scores) - logsumexp(scores[best])
            gradient += softmax(scores[best]) @ costs[best] - softmax(scores) @ costs
        return loss, gradient

    # However the corpus turns out, the recording must keep a say.
    lowest = {"acoustic": 0.02, "words": None}
    bounds = [(lowest.get(name, 0.0), None) for name in USUAL_WEIGHTS]
    found = minimize(loss_and_gradient, usual, jac=True, bounds=bounds).x
    return dict(zip(USUAL_WEIGHTS, found.round(4).tolist(), strict=True))

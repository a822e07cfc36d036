"""Ranks candidate transcripts by a weighted sum of the evidence against each."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Levenshtein

from vivamark.corpus.records import Hypothesis

NO_SPEECH = Hypothesis("", posterior=1.0)
# Where learning starts, and what it is drawn back to when there is little to learn from.
USUAL_WEIGHTS = {
    "acoustic": 0.3,
    "log_acoustic": 0.5,
    "language": 0.3,
    "neural": 0.8,
    "log_neural": 0.3,
    "words": 0.3,
    "doubt": 0.5,
    "wrong": 4.0,
    "further_errors": 2.0,
    "likeness": 1.0,
    "missing_small_word": -1.0,
    "missing_word": 0.0,
    "extra_small_word": -1.0,
    "extra_word": 0.0,
    "usual_mistake": -1.0,
    "other_word": 0.0,
}


@dataclass(frozen=True, slots=True)
class Candidate:
    """A transcript and the evidence on it. Costs are negative log probabilities."""

    text: str
    times: Sequence[Sequence[float]]
    acoustic: float
    language: float
    neural: float = 0.0
    errors: int | None = None  # word edits to the nearest correct response, if there is a prompt
    slip: str = ""  # the kind of a lone error
    likeness: float = 0.0  # of an `other_word` to the right one, in sound


def evidence(candidates: Sequence[Candidate]) -> np.ndarray:
    """Candidates x USUAL_WEIGHTS, scaled so that every weight is of the order of one."""
    best_acoustic = min(candidate.acoustic for candidate in candidates)
    best_neural = min(candidate.neural for candidate in candidates)

    def row(candidate: Candidate) -> list[float]:
        acoustic, neural = candidate.acoustic - best_acoustic, candidate.neural - best_neural
        errors, words = candidate.errors or 0, len(candidate.times)
        # Both models overstate large differences, hence the logarithms.
        values = {
            "acoustic": acoustic / 30,
            "log_acoustic": math.log1p(acoustic / 10),
            "language": candidate.language / 3,
            "neural": neural / 3,
            "log_neural": math.log1p(neural),
            "words": words,
            # A correct response that fits badly may only be winning because the truth is absent.
            "doubt": candidate.neural / (words + 1) * (candidate.errors == 0),
            "wrong": min(errors, 1),
            "further_errors": min(max(errors - 1, 0), 2),
            "likeness": candidate.likeness,
            candidate.slip: 1,
        }
        return [values.get(name, 0) for name in USUAL_WEIGHTS]

    return np.array([row(candidate) for candidate in candidates])


def rank(
    candidates: Sequence[Candidate], weights: Mapping[str, float], nbest: int
) -> list[Hypothesis]:
    """The best, with posteriors. The best correct and the best wrong one stay, as evidence."""
    if not candidates:
        return [NO_SPEECH]
    totals = evidence(candidates) @ [weights[name] for name in USUAL_WEIGHTS]
    order = np.argsort(totals, kind="stable").tolist()
    kept = order[:nbest]
    for wanted in (lambda errors: errors == 0, bool):
        best = next((n for n in order if wanted(candidates[n].errors)), None)
        if best is not None and best not in kept and nbest > 1:
            kept[-1] = best
    everyone = list(zip(candidates, _posteriors(totals), strict=True))
    return [
        Hypothesis(
            text=candidates[n].text,
            acoustic_cost=round(candidates[n].acoustic, 3),
            language_cost=round(candidates[n].language, 3),
            posterior=float(posterior),
            confidences=_confidences(candidates[n], everyone),
            times=tuple((round(start, 3), round(end, 3)) for start, end in candidates[n].times),
        )
        for n, posterior in zip(kept, _posteriors(totals[kept]), strict=True)
    ]


def _posteriors(costs: np.ndarray) -> np.ndarray:
    return np.exp(-costs - np.logaddexp.reduce(-costs))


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

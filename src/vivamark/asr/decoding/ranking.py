"""Ranks candidate transcripts by a weighted sum of the evidence against each.

Each kind of evidence has a weight for each condition of the recording.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from rapidfuzz.distance import Levenshtein

from vivamark.asr.decoding.evidence import (
    CONDITIONS,
    USUAL_WEIGHTS,
    Candidate,
    conditions,
    evidence,
)
from vivamark.corpus.records import Hypothesis

NO_SPEECH = Hypothesis("", posterior=1.0)


def rank(
    candidates: Sequence[Candidate], weights: Mapping[str, Sequence[float]], nbest: int
) -> list[Hypothesis]:
    """The best, with posteriors. The best correct and the best wrong one stay, as evidence."""
    if not candidates:
        return [NO_SPEECH]
    table = [weights.get(name, [0.0] * len(CONDITIONS)) for name in USUAL_WEIGHTS]
    totals = evidence(candidates) @ np.array(table) @ conditions(candidates)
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

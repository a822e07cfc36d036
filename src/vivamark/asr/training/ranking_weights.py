"""Learns the ranking's weights from speakers that the acoustic model has not heard."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from vivamark.asr.decoding.ranking import USUAL_WEIGHTS, Candidate, evidence
from vivamark.asr.training.data.utterances import read_utterances
from vivamark.asr.training.transcripts import read_candidates

_PULL = 0.5
# However the corpus turns out, a worse fit to the recording must count against a sentence.
_LOWEST = {"acoustic": 0.15} | dict.fromkeys(
    ("log_acoustic", "language", "neural", "log_neural", "doubt"), 0.0
)


def tune_weights(utterances: Path, candidates: Sequence[Path], weights: Path) -> None:
    texts = {utterance.key: utterance.text for utterance in read_utterances(utterances)}
    examples = [(found, texts[key]) for key, found, _ in read_candidates(candidates)]
    weights.write_text(json.dumps(learn_weights(examples)), encoding="utf-8")


def learn_weights(examples: Sequence[tuple[Sequence[Candidate], str]]) -> dict[str, float]:
    """Make the candidates that are nearest to each transcription the likeliest."""
    usual = np.array(list(USUAL_WEIGHTS.values()))
    shape = (len(examples), max((len(found) for found, _ in examples), default=0) + 1)
    costs = np.zeros((*shape, len(usual)))
    listed, wanted = np.zeros(shape, bool), np.zeros(shape, bool)
    for row, (found, transcription) in enumerate(examples):
        if found:
            costs[row, : len(found)], listed[row, : len(found)] = evidence(found), True
            wanted[row, : len(found)] = _nearest(found, transcription)
    used = listed.any(axis=1)
    costs, listed, wanted = costs[used], listed[used], wanted[used]

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        every, right = (np.where(mask, -costs @ weights, -np.inf) for mask in (listed, wanted))
        loss = np.sum(logsumexp(every, axis=1) - logsumexp(right, axis=1))
        gradient = np.einsum("nc,ncw->w", softmax(right, axis=1) - softmax(every, axis=1), costs)
        drift = weights - usual
        return loss + _PULL * drift @ drift, gradient + 2 * _PULL * drift

    bounds = [(_LOWEST.get(name), None) for name in USUAL_WEIGHTS]
    found = minimize(loss_and_gradient, usual, jac=True, bounds=bounds).x
    return dict(zip(USUAL_WEIGHTS, found.round(4).tolist(), strict=True))


def _nearest(candidates: Sequence[Candidate], transcription: str) -> np.ndarray:
    """A correct response that was not what was said comes last: it would be a false accept."""
    said = transcription.split()
    errors = np.array([Levenshtein.distance(each.text.split(), said) for each in candidates], float)
    errors[np.array([each.errors == 0 for each in candidates]) & (errors > 0)] = np.inf
    return errors == errors.min()

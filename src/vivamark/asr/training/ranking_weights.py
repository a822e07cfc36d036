"""Learns the ranking's weights from speakers that the acoustic model has not heard."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from vivamark.asr.decoding.evidence import (
    CONDITIONS,
    USUAL_WEIGHTS,
    Candidate,
    conditions,
    evidence,
)
from vivamark.asr.training.data.utterances import Utterance, read_utterances
from vivamark.asr.training.transcripts import read_candidates

# Towards USUAL_WEIGHTS, and towards one weight for all conditions.
_PULL, _PULL_TOGETHER = 0.5, 0.03
# With a prompt, the right transcript counts this much beside the right verdict.
_TRANSCRIPT_WEIGHT = 0.4
# In a clear voice nothing excuses a missed error.
_CLEAR_ERROR_WEIGHT = 1.5
# The corpus's own answers are what users will bring. Its speakers seldom say another word
# altogether, and many such examples would turn their accent into an error.
_RESPONSE_WEIGHT, _ACCENTED_CHANGE_WEIGHT = 2.0, 0.1
# However the corpus turns out, a worse fit to the recording must count against a sentence.
_LOWEST = {"acoustic": 0.03, "neural": 0.1} | dict.fromkeys(
    ("log_acoustic", "ctc", "log_ctc", "log_neural", "worst_misfit", "brevity", "doubt"), 0.0
)


class RankingExample(NamedTuple):
    candidates: Sequence[Candidate]
    transcription: str
    weight: float = 1.0


def tune_weights(utterances: Path, candidates: Sequence[Path], weights: Path) -> None:
    """Misread recordings are left out: they would teach that an error is to be overlooked."""
    said = {u.key: u for u in read_utterances(utterances) if not u.misread}
    examples = [
        RankingExample(found, said[key].text, _weight(said[key], found))
        for key, found, _ in read_candidates(candidates)
        if key in said
    ]
    weights.write_text(json.dumps(learn_weights(examples)), encoding="utf-8")


def learn_weights(examples: Sequence[RankingExample]) -> dict[str, list[float]]:
    """Make likeliest the candidates nearest to each transcription, and those of its verdict."""
    examples = [example for example in examples if example.candidates]
    usual = np.outer(list(USUAL_WEIGHTS.values()), np.ones(len(CONDITIONS)))
    shape = (len(examples), max((len(each.candidates) for each in examples), default=1))
    costs, shares = np.zeros((*shape, len(usual))), np.zeros((len(examples), len(CONDITIONS)))
    listed, nearest, correct = np.zeros((3, *shape), bool)
    for row, (found, transcription, _) in enumerate(examples):
        places = row, slice(len(found))
        costs[places], shares[row], listed[places] = evidence(found), conditions(found), True
        nearest[places] = _nearest(found, transcription)
        correct[places] = [each.errors == 0 for each in found]
    was_right = (nearest & correct).sum(axis=1) > 0
    same_verdict = listed & (correct == was_right[:, None])
    stakes = np.array([each.weight for each in examples])
    goals = [(np.ones(len(examples)), nearest)]
    if correct.any():
        goals = [(_TRANSCRIPT_WEIGHT * stakes, nearest), (stakes, same_verdict)]

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        weights = flat.reshape(usual.shape)
        scores = np.where(listed, -np.einsum("ncw,nw->nc", costs, shares @ weights.T), -np.inf)
        mean = weights.mean(axis=1, keepdims=True)
        drift, spread = mean - usual[:, :1], weights - mean
        loss = _PULL * np.sum(drift**2) + _PULL_TOGETHER * np.sum(spread**2)
        gradient = 2 * _PULL * drift / len(CONDITIONS) + 2 * _PULL_TOGETHER * spread
        for worth, wanted in goals:
            right = np.where(wanted, scores, -np.inf)
            loss += worth @ (logsumexp(scores, axis=1) - logsumexp(right, axis=1))
            lacking = softmax(right, axis=1) - softmax(scores, axis=1)
            gradient += np.einsum("n,nc,ncw->nw", worth, lacking, costs).T @ shares
        return loss, gradient.ravel()

    bounds = [(_LOWEST.get(name), None) for name in USUAL_WEIGHTS for _ in CONDITIONS]
    found = minimize(loss_and_gradient, usual.ravel(), jac=True, bounds=bounds, tol=1e-6).x
    return dict(zip(USUAL_WEIGHTS, found.reshape(usual.shape).round(4).tolist(), strict=True))


def _weight(utterance: Utterance, candidates: Sequence[Candidate]) -> float:
    responses = {each.text for each in candidates if each.errors == 0}
    if utterance.origin == "synthetic" and utterance.text not in responses:
        return _CLEAR_ERROR_WEIGHT
    if utterance.origin == "spliced" and not responses & {utterance.text, utterance.intended}:
        return _ACCENTED_CHANGE_WEIGHT
    return _RESPONSE_WEIGHT if utterance.id else 1.0


def _nearest(candidates: Sequence[Candidate], transcription: str) -> np.ndarray:
    """A correct response that was not what was said comes last: it would be a false accept."""
    said = transcription.split()
    errors = np.array([Levenshtein.distance(each.text.split(), said) for each in candidates], float)
    errors[np.array([each.errors == 0 for each in candidates]) & (errors > 0)] = np.inf
    return errors == errors.min()

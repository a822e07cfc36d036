"""What counts against a candidate transcript, and how clear the recording is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

# Where learning starts, and what it is drawn back to when there is little to learn from.
USUAL_WEIGHTS = {
    "acoustic": 0.25,
    "log_acoustic": 0.3,
    "ctc": 0.1,
    "log_ctc": 0.3,
    "language": 0.1,
    "neural": 0.6,
    "log_neural": 0.6,
    "worst_misfit": 0.3,
    "words": 0.3,
    "brevity": 0.8,
    "unknown_words": 0.0,
    "doubt": 0.3,
    "wrong": 1.5,
    "further_errors": 1.5,
    "log_errors": 1.0,
    "lone_proposal": 0.0,
    "likeness": 1.0,
    "missing_small_word": -1.0,
    "missing_word": 0.0,
    "extra_small_word": -1.0,
    "extra_word": 0.0,
    "usual_mistake": -1.0,
    "other_word": 1.0,
}
CONDITIONS = ("clear", "fluent", "halting", "as_prompted", "astray")
# The middle of each scale, near the median of learners' speech.
_USUAL_CTC_A_LETTER, _USUAL_COST_A_WORD, _USUAL_SECONDS_A_LETTER = 0.15, 0.3, 0.09


@dataclass(frozen=True, slots=True)
class Candidate:
    """A transcript and the evidence on it. Costs are negative log probabilities."""

    text: str
    times: Sequence[Sequence[float]]
    acoustic: float
    language: float
    neural: float = 0.0
    ctc: float = 0.0
    misfit: float = 0.0  # of its worst word: the cost a frame over that of the best states
    unknown: int = 0  # words outside the open graph
    proposed: bool = False  # what was heard without the prompt and without ranking
    errors: int | None = None  # word edits to the nearest correct response, if there is a prompt
    slip: str = ""  # the kind of a lone error
    likeness: float = 0.0  # of an `other_word` to the right one, in sound


def evidence(candidates: Sequence[Candidate]) -> np.ndarray:
    """Candidates x USUAL_WEIGHTS, scaled so that every weight is of the order of one."""
    costs = np.array([(each.acoustic, each.ctc, each.neural) for each in candidates])

    def row(candidate: Candidate, acoustic: float, ctc: float, neural: float) -> list[float]:
        errors, words = candidate.errors or 0, len(candidate.times)
        # Each model overstates large differences, hence the logarithms.
        values = {
            "acoustic": acoustic / 30,
            "log_acoustic": math.log1p(acoustic / 10),
            "ctc": ctc / 5,
            "log_ctc": math.log1p(ctc),
            "language": candidate.language / 3,
            "neural": neural / 3,
            "log_neural": math.log1p(neural),
            "worst_misfit": math.log1p(candidate.misfit),
            "words": words,
            # Forced alignment squeezes a word that was not said into the fewest frames.
            "brevity": max([0, *(1 - 10 * (end - start) for start, end in candidate.times)]),
            "unknown_words": candidate.unknown,
            # A correct response that fits badly may only be winning because the truth is absent.
            "doubt": candidate.neural / (words + 1) * (candidate.errors == 0),
            "wrong": min(errors, 1),
            "further_errors": min(max(errors - 1, 0), 2),
            "log_errors": math.log1p(errors),
            "lone_proposal": candidate.proposed and errors == 1,
            "likeness": candidate.likeness,
            candidate.slip: 1,
        }
        return [values.get(name, 0) for name in USUAL_WEIGHTS]

    behind = (costs - costs.min(axis=0)).tolist()
    return np.array([row(each, *gaps) for each, gaps in zip(candidates, behind, strict=True)])


def conditions(candidates: Sequence[Candidate]) -> np.ndarray:
    """The share of each of CONDITIONS.

    Speech is clear if some words, right or wrong, fit it well. There a word that sounds wrong is
    an error, however slowly it is said. In unclear speech it may be the accent: the more so if the
    speech is halting, or astray from the response in other places too.
    """
    heard = next((each for each in candidates if each.proposed), candidates[0])
    words, letters = len(heard.times), len(heard.text) + 3
    blur = (0.03 + min(each.ctc for each in candidates) / letters) / _USUAL_CTC_A_LETTER
    surprise = (0.05 + min(each.neural for each in candidates) / (words + 1)) / _USUAL_COST_A_WORD
    seconds = sum(end - start for start, end in heard.times)
    unclear = expit(math.log(blur * surprise))
    halting = expit(3.6 * math.log((0.02 + seconds / letters) / _USUAL_SECONDS_A_LETTER))
    astray = min(math.sqrt(2 * max((heard.errors or 0) - 1, 0) / (words + 2)), 1)
    kinds = (1 - halting, halting, 1 - astray, astray)
    return np.array([1 - unclear, *(unclear * share / 2 for share in kinds)])

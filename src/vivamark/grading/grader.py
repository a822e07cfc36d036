"""The default grader: judges n-best lists against the exercises' correct responses."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from vivamark.corpus.records import Exercise, Hypothesis
from vivamark.grading import reasons
from vivamark.grading.postprocess import postprocess


@dataclass(frozen=True, slots=True)
class Verdict:
    """`score` is P(correct). `reason` is empty for an accepted response."""

    accept: bool
    score: float
    hypothesis: str
    nearest: str
    reason: str


def describe(exercise: Exercise, text: str) -> tuple[str, list[float]]:
    cleaned = postprocess(text, exercise)
    nearest, distance, _ = process.extractOne(
        cleaned, exercise.responses, scorer=Levenshtein.normalized_distance
    )
    return nearest, [float(distance == 0), -distance]


class Grader:
    def __init__(self, folder: Path) -> None:
        stored = json.loads((folder / "grader.json").read_text(encoding="utf-8"))
        self.threshold: float = stored["threshold"]
        self.tuned_on: str = stored["tuned_on"]
        self._weights = np.array(stored["weights"])
        self._margins = np.array(stored["margins"])

    def judge(
        self,
        exercises: Sequence[Exercise],
        nbests: Sequence[Sequence[Hypothesis]],
        off_topic: Sequence[float] | None = None,
    ) -> list[Verdict]:
        verdicts = []
        for row, (exercise, nbest) in enumerate(zip(exercises, nbests, strict=True)):
            text = nbest[0].text if nbest else ""
            nearest, features = describe(exercise, text)
            score = float(1 / (1 + np.exp(-self._weights @ [*features, 1]))) if text else 0.0
            accept = score >= self.threshold
            strayed = off_topic is not None and off_topic[row] > 0.5
            reason = reasons.explain(text, nearest, strayed) if text else reasons.NO_SPEECH
            verdicts.append(Verdict(accept, score, text, nearest, "" if accept else reason))
        return verdicts

    def refer(self, scores: Sequence[float], share: float) -> list[bool]:
        """Which scores are among the `share` (0 to 1) that a person should judge."""
        margin = np.interp(share, np.linspace(0, 1, len(self._margins)), self._margins)
        return [share > 0 and bool(abs(score - self.threshold) <= margin) for score in scores]

"""The default grader: judges n-best lists against the exercises' correct responses."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import expit, logit

from vivamark.corpus.records import Exercise, Hypothesis
from vivamark.grading import certainty, evidence, reasons
from vivamark.grading.evidence import Calibrator, has_evidence
from vivamark.grading.features.comparison import nearest_response
from vivamark.grading.features.knowledge import Knowledge
from vivamark.grading.text_scores import FeatureTable, TextScore
from vivamark.grading.trees import Trees

CROSS_VALIDATED = "train-cv"
"""The `tuned_on` of a system whose choices were made by cross-validation."""
LONGEST_COMPARED = 1000  # letters of an overlong response, in the search for `nearest`


@dataclass(frozen=True, slots=True)
class Verdict:
    """`score` is P(correct). `reason` is empty for an accepted response."""

    accept: bool
    score: float
    hypothesis: str
    nearest: str
    reason: str


def margin(scores: np.ndarray, threshold: float) -> np.ndarray:
    """How far scores lie from the threshold, in log odds."""
    return np.abs(logit(np.clip(scores, 1e-6, 1 - 1e-6)) - logit(threshold))


def save_grader(
    folder: Path,
    trees: Trees,
    features: list[str],
    pattern_share: float,
    calibrators: dict[str, Calibrator],
    threshold: float,
    scores: np.ndarray,
) -> None:
    """`features` name the columns that the trees read.

    `scores` are cross-validated, and show how near the threshold a given share lies.
    """
    folder.mkdir()
    save_file(asdict(trees), folder / "trees.safetensors")
    stored = {
        "threshold": threshold,
        "pattern_share": pattern_share,
        "features": features,
        "calibrators": {kind: asdict(calibrator) for kind, calibrator in calibrators.items()},
        "margins": np.quantile(margin(scores, threshold), np.linspace(0, 1, 101)).tolist(),
    }
    (folder / "grader.json").write_text(json.dumps(stored, indent=1), encoding="utf-8")


class Grader:
    """Loads a grader's folder. A verdict depends on its own exercise and hypotheses alone."""

    tuned_on = CROSS_VALIDATED

    def __init__(self, folder: Path) -> None:
        stored = json.loads((folder / "grader.json").read_bytes())
        self.threshold: float = stored["threshold"]
        self._calibrators = {kind: Calibrator(**one) for kind, one in stored["calibrators"].items()}
        self._pattern_share = stored["pattern_share"]
        self._features = stored["features"]
        self._margins = stored["margins"]
        self._knowledge = Knowledge.load(folder)
        self._trees = Trees(**load_file(folder / "trees.safetensors"))

    def judge(
        self,
        exercises: Sequence[Exercise],
        nbests: Sequence[Sequence[Hypothesis]],
        off_topic: Sequence[float] | None = None,
    ) -> list[Verdict]:
        """`off_topic` only chooses the wording of a reason."""
        lists = list(zip(exercises, map(evidence.considered, nbests), strict=True))
        texts = ((exercise, one.text) for exercise, nbest in lists for one in nbest)
        table = FeatureTable.describe(self._knowledge, texts)
        text_scores = table.read(
            self._trees.log_odds(table.columns(self._features), table.listed), self._pattern_share
        )
        return [
            self._verdict(
                exercise,
                nbest,
                [text_scores[exercise, one.text] for one in nbest],
                off_topic is not None and off_topic[row] > 0.5,
            )
            for row, (exercise, nbest) in enumerate(lists)
        ]

    def refer(self, scores: Sequence[float], share: float) -> list[bool]:
        """Which scores are among the `share` (0 to 1) that a person should judge."""
        if not 0 < share < 1:
            return [share >= 1] * len(scores)
        widest = np.interp(share, np.linspace(0, 1, len(self._margins)), self._margins)
        return (margin(np.array(scores), self.threshold) <= widest).tolist()

    def _verdict(
        self,
        exercise: Exercise,
        nbest: Sequence[Hypothesis],
        text_scores: list[TextScore],
        strayed: bool,
    ) -> Verdict:
        if fault := evidence.fault(nbest, text_scores):
            text = nbest[0].text
            nearest = nearest_response(text[:LONGEST_COMPARED], exercise.responses)
            return Verdict(False, 0.0, text, nearest, fault)
        kind, measures = evidence.gather(nbest, text_scores, self._knowledge.lexicon)
        # Rounded as the tables are, so that a written score gives the same decision.
        score = round(float(expit(self._calibrators[kind].log_odds(measures))), 6)
        accept = score >= self.threshold
        text = nbest[0].text  # what was heard, whether or not it suits the verdict
        found = next(scored.comparison for scored in text_scores if scored.comparison)
        if accept:
            return Verdict(True, score, text, found.nearest, "")
        heard, nearest = found.text, self._knowledge.memory.model_answer(found.text, exercise)
        if has_evidence(nbest):
            accented = certainty.may_be_accent(heard, nearest, self._knowledge.lexicon)
            if accented or score >= certainty.DOUBTFUL_SCORE:
                return Verdict(False, score, text, nearest, reasons.UNCLEAR)
            heard = certainty.surely_heard(nbest, heard, nearest)
        return Verdict(False, score, text, nearest, reasons.explain(heard, nearest, strayed))

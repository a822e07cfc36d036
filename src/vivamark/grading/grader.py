"""The default grader: judges n-best lists against the exercises' correct responses."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file
from scipy.special import expit, logit

from vivamark.corpus.records import Exercise, Hypothesis
from vivamark.grading import certainty, evidence, reasons
from vivamark.grading.error_kinds import errors_in
from vivamark.grading.evidence import Calibrator, has_evidence
from vivamark.grading.features.comparison import Comparison, nearest_response
from vivamark.grading.features.knowledge import Knowledge
from vivamark.grading.judge.judge import Judge
from vivamark.grading.judge.opinion import Opinion
from vivamark.grading.text_scores import (
    Entry,
    FeatureTable,
    TextScore,
    consult,
    entries,
    score_typed,
)
from vivamark.grading.trees import Trees

CROSS_VALIDATED = "train-cv"
"""The `tuned_on` of a system whose choices were made by cross-validation."""
LONGEST_COMPARED = 1000  # letters of an overlong response, in the search for `nearest`


@dataclass(frozen=True, slots=True)
class Verdict:
    """`score` is P(correct), the product of P(right in `language`) and P(right in `meaning`).

    `reason` is empty for an accepted response.
    """

    accept: bool
    score: float
    language: float | None
    meaning: float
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
    """Loads a grader's folder. A verdict depends on its own exercise and hypotheses alone.

    `judge` is the one that it was trained with. A folder of format 1 had none.
    """

    tuned_on = CROSS_VALIDATED

    def __init__(self, folder: Path, judge: Judge | None = None) -> None:
        self._judge = judge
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
        typed: bool = False,
    ) -> list[Verdict]:
        """`off_topic` only chooses the wording of a reason.

        With `typed`, each list is one text that is the learner's own: nothing in it was misheard.
        """
        lists = list(zip(exercises, map(evidence.considered, nbests), strict=True))
        texts = [list(entries(*one)) for one in lists]
        scored = self._score(texts, typed)
        return [
            self._verdict(
                exercise,
                nbest,
                [scored[entry] for entry in texts[row]],
                off_topic is not None and off_topic[row] > 0.5,
                typed,
            )
            for row, (exercise, nbest) in enumerate(lists)
        ]

    def refer(self, scores: Sequence[float], share: float) -> list[bool]:
        """Which scores are among the `share` (0 to 1) that a person should judge."""
        if not 0 < share < 1:
            return [share >= 1] * len(scores)
        widest = np.interp(share, np.linspace(0, 1, len(self._margins)), self._margins)
        return (margin(np.array(scores), self.threshold) <= widest).tolist()

    def _score(self, lists: Sequence[Sequence[Entry]], typed: bool) -> dict[Entry, TextScore]:
        texts = list(dict.fromkeys(chain.from_iterable(lists)))
        shown = (next((entry for entry in own if entry.text), own[0]) for own in lists)
        opinions = consult(self._judge, texts, shown, typed) if self._judge else None
        if typed:
            return {one: score_typed(one, self._knowledge, opinions) for one in texts}
        table = FeatureTable.describe(self._knowledge, texts, opinions)
        by_trees = self._trees.log_odds(table.columns(self._features), table.listed)
        return table.read(by_trees, self._pattern_share)

    def _verdict(
        self,
        exercise: Exercise,
        nbest: Sequence[Hypothesis],
        text_scores: list[TextScore],
        strayed: bool,
        typed: bool,
    ) -> Verdict:
        text = nbest[0].text  # what was heard, whether or not it suits the verdict
        if fault := evidence.fault(nbest, text_scores):
            nearest = nearest_response(text[:LONGEST_COMPARED], exercise.responses)
            return Verdict(False, 0.0, None, 0.0, text, nearest, fault)
        if typed:
            odds = text_scores[0].log_odds
        else:
            kind, measures = evidence.gather(nbest, text_scores, self._knowledge.lexicon)
            odds = self._calibrators[kind].log_odds(measures)
        # Rounded as the tables are, so that a written score gives the same decision.
        score = round(float(expit(odds)), 6)
        found, opinion = next(
            (one.comparison, one.opinion) for one in text_scores if one.comparison
        )
        share = _language_share(found, opinion)
        shown = score, float(expit(odds) ** share), float(expit(odds) ** (1 - share)), text
        if score >= self.threshold:
            return Verdict(True, *shown, found.nearest, "")
        heard = found.own_words if opinion else found.text
        nearest = self._knowledge.memory.model_answer(found.text, exercise)
        if has_evidence(nbest):
            accented = certainty.may_be_accent(heard, nearest, self._knowledge.lexicon)
            right_as_heard = opinion and opinion.log_odds > 0
            if accented or right_as_heard or score >= certainty.DOUBTFUL_SCORE:
                return Verdict(False, *shown, nearest, reasons.UNCLEAR)
            heard = certainty.surely_heard(
                nbest, heard, (opinion and opinion.correction) or nearest
            )
        if opinion:
            reason = reasons.by_the_judge(heard, nearest, opinion)
        elif exercise.exact:
            reason = reasons.against_exact_words(heard, nearest, strayed)
        else:
            reason = reasons.against_nearest(heard, nearest, strayed)
        if reason == reasons.OFF_TOPIC and has_evidence(nbest):
            unrelated = certainty.sounds_unrelated(found.text, nearest, self._knowledge.lexicon)
            reason = reason if unrelated else reasons.UNCLEAR
        return Verdict(False, *shown, nearest, reason)


def _language_share(found: Comparison, opinion: Opinion | None) -> float:
    """The part of log P(correct) that is put down to language. The rest is meaning's."""
    if opinion:
        language, meaning = -np.log(np.clip([opinion.language, opinion.meaning], 1e-9, 1 - 1e-9))
        return float(language / (language + meaning))
    of_meaning = {error.kind.of_meaning for error in errors_in(found.text, found.nearest)}
    return 0.5 if len(of_meaning) != 1 else float(of_meaning == {False})

"""Writes the off-topic results: figures by split, precision-recall curves, figures by prompt."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file
from sklearn.metrics import roc_auc_score

from vivamark.corpus.tables import read_table, write_table
from vivamark.offtopic.metrics import Curve, calibration_error, curve
from vivamark.offtopic.records import DEVELOPMENT, UNSEEN, Trial, load_trials

KEYS = ["corpus", "split", "system"]
FIGURES = ["precision", "recall", "F05", "F05_best", "AUC", "threshold", "ECE"]
MEMBER_FIGURES = ["members", "F05_best_member_mean", "F05_best_member_sd"]
_CURVE_POINTS = 100

Row = dict[str, Any]


class Results:
    """One system's scores (members x trials), and the threshold that development data give it."""

    def __init__(self, system: str, members: np.ndarray, trials: Sequence[Trial]) -> None:
        self.system, self.members, self.trials = system, members, trials
        self.scores = members.mean(axis=0)
        self.off_topic = np.array([trial.off_topic for trial in trials], dtype=bool)
        tuning = self.curve([row for row, t in enumerate(trials) if t.split == DEVELOPMENT])
        self.threshold = tuning.best_threshold() if tuning else 0.5

    def curve(self, rows: list[int]) -> Curve | None:
        return curve(self.scores[rows], self.off_topic[rows])

    def splits(self) -> Iterator[tuple[Row, list[int], Curve | None]]:
        rows = defaultdict(list)
        for row, trial in enumerate(self.trials):
            rows[trial.corpus, trial.split].append(row)
        for key, chosen in rows.items():
            yield dict(zip(KEYS, (*key, self.system), strict=True)), chosen, self.curve(chosen)

    def figures(self) -> Iterator[Row]:
        for key, rows, found in self.splits():
            if not found:
                yield key
                continue
            scores, truth = self.scores[rows], self.off_topic[rows]
            values = [*found.at(self.threshold), found.f05.max(), roc_auc_score(truth, scores)]
            values += [self.threshold, calibration_error(scores, truth), len(self.members)]
            singles = [one.f05.max() for each in self.members if (one := curve(each[rows], truth))]
            values += [np.mean(singles), np.std(singles, ddof=1) if singles[1:] else np.nan]
            yield key | dict(zip(FIGURES + MEMBER_FIGURES, map(_rounded, values), strict=True))

    def points(self) -> Iterator[Row]:
        for key, _, found in self.splits():
            if found:
                steps = np.linspace(0, 1, _CURVE_POINTS, endpoint=False)
                for index in np.unique(np.searchsorted(-found.recall, steps - 1, side="right") - 1):
                    values = (_rounded(column[index]) for column in found)
                    yield key | dict(zip(("threshold", "precision", "recall"), values, strict=True))

    def by_prompt(self, distances: list[Row]) -> Iterator[Row]:
        groups = defaultdict(list)
        for row, trial in enumerate(self.trials):
            if trial.split == UNSEEN:
                groups[trial.group].append(row)
        for entry in distances:
            rows = groups[entry["group"]]
            if entry["system"] == self.system and (found := self.curve(rows)):
                yield entry | {
                    "corpus": self.trials[rows[0]].corpus,
                    "split": UNSEEN,
                    "distance": _rounded(float(entry["distance"])),
                    "F05": _rounded(found.at(self.threshold)[2]),
                }


def write_tables(
    trials: list[Path],
    default_scores: list[Path],
    paper_scores: list[Path],
    distances: list[Path],
    f05: Path,
    curves: Path,
    prompts: Path,
    combinations: list[str],
) -> None:
    """The default detector has a file of scores for each file of trials. The paper's systems
    share one file, which covers the trials up to those that test the default's robustness.
    """
    pairs = load_trials(*trials)
    scores = {"default": np.hstack([load_file(path)["default"] for path in default_scores])}
    for path in paper_scores:
        scores |= sorted(load_file(path).items())
    for name in combinations:
        scores[name] = np.mean([scores[part] for part in name.split("+")], axis=0)
    systems = [Results(name, each, pairs[: each.shape[1]]) for name, each in scores.items()]
    measured: list[Row] = [row for path in distances for row in read_table(path)]

    figures = [row for system in systems for row in system.figures()]
    figures.sort(key=lambda row: (row["corpus"], row["split"]))
    write_table(f05, KEYS + FIGURES + MEMBER_FIGURES, figures)
    points = (row for system in systems for row in system.points())
    write_table(curves, [*KEYS, "threshold", "precision", "recall"], points)
    by_prompt = (row for system in systems for row in system.by_prompt(measured))
    write_table(prompts, [*KEYS, "prompt", "distance", "F05"], by_prompt)


def _rounded(value: float) -> float | None:
    return None if np.isnan(value) else round(value, 4)

"""Writes the off-topic results: figures by split, precision-recall curves, figures by prompt."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from safetensors.numpy import load_file

from vivamark.base.metrics.curves import auc
from vivamark.corpus.tables import read_table, write_table
from vivamark.evaluation.offtopic.metrics import Curve, calibration_error, curve
from vivamark.evaluation.result_tables import Figures
from vivamark.offtopic.training.records import DEVELOPMENT, UNSEEN, Trial, load_trials

KEYS = ["corpus", "split", "system"]
FIGURES = ["precision", "recall", "F05", "F05_best", "AUC", "threshold", "ECE"]
MEMBER_FIGURES = ["members", "F05_best_member_mean", "F05_best_member_sd"]
_CURVE_POINTS = 100


class Results:
    """One system's scores (members x trials), and the threshold that development data give it."""

    def __init__(self, system: str, members: np.ndarray, trials: pd.DataFrame) -> None:
        self.system, self.members, self.trials = system, members, trials
        self.scores = members.mean(axis=0)
        self.off_topic = trials["off_topic"].to_numpy(dtype=bool)
        tuning = self.curve(trials.index[trials["split"] == DEVELOPMENT])
        self.threshold = tuning.best_threshold() if tuning else 0.5

    def curve(self, rows: pd.Index) -> Curve | None:
        return curve(self.scores[rows], self.off_topic[rows])

    def splits(self) -> Iterator[tuple[Figures, pd.Index, Curve | None]]:
        for key, split in self.trials.groupby(["corpus", "split"], sort=False):
            rows = split.index
            yield dict(zip(KEYS, (*key, self.system), strict=True)), rows, self.curve(rows)

    def figures(self) -> Iterator[Figures]:
        for key, rows, found in self.splits():
            if not found:
                yield key
                continue
            scores, truth = self.scores[rows], self.off_topic[rows]
            values = [*found.at(self.threshold), found.f05.max(), auc(scores, truth)]
            values += [self.threshold, calibration_error(scores, truth), len(self.members)]
            singles = [one.f05.max() for each in self.members if (one := curve(each[rows], truth))]
            values += [np.mean(singles), np.std(singles, ddof=1) if singles[1:] else np.nan]
            yield key | dict(zip(FIGURES + MEMBER_FIGURES, map(_rounded, values), strict=True))

    def points(self) -> Iterator[Figures]:
        for key, _, found in self.splits():
            if found:
                steps = np.linspace(0, 1, _CURVE_POINTS, endpoint=False)
                for index in np.unique(np.searchsorted(-found.recall, steps - 1, side="right") - 1):
                    values = (_rounded(column[index]) for column in found)
                    yield key | dict(zip(("threshold", "precision", "recall"), values, strict=True))

    def by_prompt(self, distances: list[Figures]) -> Iterator[Figures]:
        unseen = self.trials[self.trials["split"] == UNSEEN]
        for entry in distances:
            rows = unseen.index[unseen["group"] == entry["group"]]
            if entry["system"] == self.system and (found := self.curve(rows)):
                yield entry | {
                    "corpus": self.trials["corpus"][rows[0]],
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
    pairs = pd.DataFrame(load_trials(*trials), columns=Trial._fields)
    scores = {"default": np.hstack([load_file(path)["default"] for path in default_scores])}
    for path in paper_scores:
        scores |= sorted(load_file(path).items())
    for name in combinations:
        scores[name] = np.mean([scores[part] for part in name.split("+")], axis=0)
    systems = [Results(name, each, pairs[: each.shape[1]]) for name, each in scores.items()]
    measured: list[Figures] = [row for path in distances for row in read_table(path)]

    figures = [row for system in systems for row in system.figures()]
    figures.sort(key=lambda row: (row["corpus"], row["split"]))
    write_table(f05, KEYS + FIGURES + MEMBER_FIGURES, figures)
    points = (row for system in systems for row in system.points())
    write_table(curves, [*KEYS, "threshold", "precision", "recall"], points)
    by_prompt = (row for system in systems for row in system.by_prompt(measured))
    write_table(prompts, [*KEYS, "prompt", "distance", "F05"], by_prompt)


def _rounded(value: float) -> float | None:
    return None if np.isnan(value) else round(value, 4)

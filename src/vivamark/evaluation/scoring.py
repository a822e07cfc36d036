"""The figures of one system on one test set, and of two systems compared."""

from pathlib import Path

import numpy as np

from vivamark.base.metrics.curves import auc, expected_calibration_error
from vivamark.base.metrics.outcomes import (
    Outcomes,
    correct_accepted,
    d,
    da,
    dfull,
    incorrect_rejected,
)
from vivamark.corpus.responses import LABELS, numbered_responses
from vivamark.errors import InputError
from vivamark.evaluation.bootstrap import Bootstrap, interval, p_value
from vivamark.evaluation.result_tables import Figures, rounded
from vivamark.evaluation.submissions import decided, read_decisions
from vivamark.evaluation.truth import Judgements, Truth

SYSTEM_COLUMNS = (
    *("system", *Outcomes._fields, "D", "Da", "Dfull", "Dfull_low", "Dfull_high"),
    *("AUC", "threshold", "tuned_on", "Dfull_at_0.5", "D_low", "D_high", "Da_low", "Da_high"),
    *("correct_accepted", "incorrect_rejected", "ECE", "responses", "not_judged", "resampled"),
)
PAIRED_COLUMNS = ("system", "baseline", "difference", "difference_low", "difference_high", "p")


def measure(system: Judgements, truth: Truth, bootstrap: Bootstrap) -> Figures:
    """The SYSTEM_COLUMNS."""
    counts = truth.outcomes(system.accepted)
    resampled = Outcomes(*bootstrap.totals(truth.masks(system.accepted), truth.units))
    row: Figures = {"system": system.system, **counts._asdict()}
    for name, metric in {"D": d, "Da": da, "Dfull": dfull}.items():
        row[name] = metric(counts)
        row[f"{name}_low"], row[f"{name}_high"] = interval(metric(resampled))
    scored = ~np.isnan(system.scores)
    by_speaker = len(set(truth.units)) < len(truth.units)
    row |= {
        "AUC": auc(system.scores, truth.correct),
        "threshold": system.threshold,
        "tuned_on": system.tuned_on,
        "Dfull_at_0.5": dfull(truth.outcomes(system.scores >= 0.5)) if scored.any() else np.nan,
        "correct_accepted": correct_accepted(counts),
        "incorrect_rejected": incorrect_rejected(counts),
        "ECE": expected_calibration_error(system.scores[scored], truth.correct[scored]),
        "responses": len(truth.responses),
        "not_judged": int((~system.judged).sum()),
        "resampled": "speakers" if by_speaker else "responses",
    }
    return {name: row[name] for name in SYSTEM_COLUMNS}


def compare(
    system: Judgements, baseline: Judgements, truth: Truth, bootstrap: Bootstrap
) -> Figures:
    """The PAIRED_COLUMNS: the gain in Dfull, with both systems on the same resamples."""
    masks = np.concatenate([truth.masks(system.accepted), truth.masks(baseline.accepted)])
    ours, theirs = np.split(bootstrap.totals(masks, truth.units), 2)
    with np.errstate(invalid="ignore"):
        gain = dfull(truth.outcomes(system.accepted)) - dfull(truth.outcomes(baseline.accepted))
        gains = dfull(Outcomes(*ours)) - dfull(Outcomes(*theirs))
    p = np.nan if np.isnan(gain) else p_value(gains)
    cells = (system.system, baseline.system, gain, *interval(gains), p)
    return dict(zip(PAIRED_COLUMNS, cells, strict=True))


def score_submission(decisions: Path | str, truth: Path | str) -> Figures:
    """One row of a Dfull table for any system's decisions, named after the two files."""
    decisions, truth = Path(decisions), Path(truth)
    labelled = Truth([one for _, one in numbered_responses(truth, None, ["Id", *LABELS])])
    if not labelled.responses:
        raise InputError(f"{truth}: the table has no rows, so there is nothing to score.")
    rows = read_decisions(decisions, [response.id for response in labelled.responses])
    figures = measure(decided(decisions.stem, decisions, rows, labelled), labelled, Bootstrap())
    return {"corpus": truth.resolve().parent.name, "set": truth.stem} | rounded(figures)

"""The default grader in cross-validation, whole and without each of its parts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vivamark.corpus.tables import write_table
from vivamark.evaluation.result_tables import rounded
from vivamark.grading.bounds import FREE
from vivamark.grading.judge.judge import Judge
from vivamark.grading.training.examples import TrainingSource, load_examples
from vivamark.grading.training.fitting import Fold, Validation, describe_folds, validate
from vivamark.grading.training.privacy import MIN_SPEAKERS

COLUMNS = ("corpus", "input", "design", "responses", "AUC", "log_loss")


def write_ablation(
    responses: Path,
    nbest: Path,
    others: Sequence[Path],
    grammar: Path,
    judge: Path,
    table: Path,
    sources: Mapping[str, TrainingSource],
    folds: int,
    seed: int,
    corpus: str,
    min_speakers: int = MIN_SPEAKERS,
) -> None:
    described = describe_folds(
        load_examples(responses, nbest, others, grammar, sources),
        Judge(judge),
        folds,
        seed,
        min_speakers,
    )
    alone = [_without(fold, "judge_") for fold in described]
    plain = [_without(fold, "channel_") for fold in alone]
    designs = {
        "edit counts": validate(plain, seed, [0]),
        "edit counts, channel": validate(alone, seed, [0]),
        "patterns": validate(plain, seed, [1]),
        "edit counts, patterns": validate(plain, seed),
        "edit counts, channel, patterns": validate(alone, seed),
        "default": validate(described, seed),
    }
    rows = [
        rounded({"corpus": corpus, "input": kind, "design": design, **found.figures()})
        for design, (_, validations) in designs.items()
        for kind, found in validations.items()
        if len(found.scores) and (kind != "acoustic" or design == "default")
    ]
    rows += [
        rounded({"corpus": corpus, "input": "acoustic", "design": design, **found.figures()})
        for design, found in _acoustic_parts(designs["default"][1]["acoustic"]).items()
        if len(found.scores)
    ]
    write_table(table, COLUMNS, sorted(rows, key=lambda row: row["input"]))


def _acoustic_parts(whole: Validation) -> dict[str, Validation]:
    """`sound alone` owes nothing to a language model, or to how likely the prompt looks."""
    parts = {"posterior alone": ("posterior",), "sound alone": ("ratio", "min_phone_duration")}
    return {
        design: Validation.calibrate(
            "acoustic",
            [{name: row[name] if name in kept else 0 for name in row} for row in whole.measures],
            whole.labels,
        )
        for design, kept in parts.items()
    }


def _without(fold: Fold, group: str) -> Fold:
    """Without a group of features, and without the judge's bounds."""
    kept = [name for name in fold.table.names if not name.startswith(group)]
    free = np.full_like(fold.table.bounds, FREE)
    table = replace(fold.table, names=kept, values=fold.table.columns(kept), bounds=free)
    return replace(fold, table=table)

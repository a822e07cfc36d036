"""The default grader in cross-validation, whole and without each of its parts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vivamark.corpus.tables import write_table
from vivamark.evaluation.result_tables import rounded
from vivamark.grading.evidence import USUAL_WEIGHTS
from vivamark.grading.training.examples import TrainingSource, load_examples
from vivamark.grading.training.fitting import Fold, Validation, describe_folds, validate

COLUMNS = ("corpus", "input", "design", "responses", "AUC", "log_loss")


def write_ablation(
    responses: Path,
    nbest: Path,
    others: Sequence[Path],
    grammar: Path,
    table: Path,
    sources: Mapping[str, TrainingSource],
    folds: int,
    seed: int,
    corpus: str,
) -> None:
    described = describe_folds(
        load_examples(responses, nbest, others, grammar, sources), folds, seed
    )
    plain = [_without_channel(fold) for fold in described]
    designs = {
        "edit counts": validate(plain, seed, [0]),
        "edit counts, channel": validate(described, seed, [0]),
        "patterns": validate(plain, seed, [1]),
        "edit counts, patterns": validate(plain, seed),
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
    names = list(USUAL_WEIGHTS["acoustic"])
    measures = np.reshape(whole.measures, (-1, len(names)))
    return {
        design: Validation.weigh(
            "acoustic", np.where(np.isin(names, kept), measures, 0).tolist(), whole.labels
        )
        for design, kept in parts.items()
    }


def _without_channel(fold: Fold) -> Fold:
    kept = [not name.startswith("channel_") for name in fold.table.names]
    return replace(fold, table=replace(fold.table, values=fold.table.values[..., kept]))

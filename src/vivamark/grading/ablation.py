"""The default grader in cross-validation, whole and without each group of features."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from vivamark.corpus.tables import write_table
from vivamark.evaluation.result_tables import rounded
from vivamark.grading.lessons import load_lessons
from vivamark.grading.training import Fold, describe_folds, validate

COLUMNS = ("corpus", "input", "features", "responses", "AUC", "log_loss")


def write_ablation(
    responses: Path,
    nbest: Path,
    others: Sequence[Path],
    grammar: Path,
    table: Path,
    sources: Mapping[str, Mapping[str, Any]],
    folds: int,
    seed: int,
    corpus: str,
) -> None:
    described = describe_folds(
        load_lessons(responses, nbest, others, grammar, sources), folds, seed
    )
    groups = {_group(name) for fold in described for name in fold.table.names}
    designs = {"all": groups} | {f"without {name}": groups - {name} for name in sorted(groups)}
    designs["edit alone"] = {"edit"}
    rows = [
        rounded({"corpus": corpus, "input": kind, "features": design, **found.figures()})
        for design, kept in designs.items()
        for kind, found in validate([_with(kept, fold) for fold in described], seed).items()
        if len(found.scores)
    ]
    write_table(table, COLUMNS, sorted(rows, key=lambda row: row["input"]))


def _group(feature: str) -> str:
    return feature.partition("_")[0]


def _with(groups: set[str], fold: Fold) -> Fold:
    """The other groups' columns become constant, which the trees cannot use."""
    kept = [_group(name) in groups for name in fold.table.names]
    return replace(fold, table=replace(fold.table, values=fold.table.values * kept))

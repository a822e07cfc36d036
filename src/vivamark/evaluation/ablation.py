"""The default grader in cross-validation, whole and without each of its parts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from vivamark.corpus.tables import write_table
from vivamark.evaluation.result_tables import rounded
from vivamark.grading.training.examples import TrainingSource, load_examples
from vivamark.grading.training.fitting import Fold, Validation, describe_folds, validate
from vivamark.grading.training.privacy import MIN_SPEAKERS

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
    min_speakers: int = MIN_SPEAKERS,
) -> None:
    described = describe_folds(
        load_examples(responses, nbest, others, grammar, sources), folds, seed, min_speakers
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
    return {
        design: Validation.calibrate(
            "acoustic",
            [{name: row[name] if name in kept else 0 for name in row} for row in whole.measures],
            whole.labels,
        )
        for design, kept in parts.items()
    }


def _without_channel(fold: Fold) -> Fold:
    kept = [name for name in fold.table.names if not name.startswith("channel_")]
    return replace(fold, table=replace(fold.table, names=kept, values=fold.table.columns(kept)))

"""Responses that learners give and labels call correct, but that the grammar lacks."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from vivamark.corpus.tables import write_table
from vivamark.grading.features.comparison import compare
from vivamark.grading.training.examples import TrainingExample, TrainingSource, load_examples

COLUMNS = ("Prompt", "Response", "Correct", "Incorrect", "Speakers", "Nearest", "corpus")
LEAST_CORRECT = 2
LEAST_SHARE = 0.75


def suggest_responses(
    responses: Path,
    nbest: Path,
    grammar: Path,
    table: Path,
    sources: Mapping[str, TrainingSource],
    corpus: str,
) -> None:
    """The commonest first. `Prompt` and `Response` can be pasted into a grammar table."""
    found: dict[tuple[str, str, str], list[TrainingExample]] = defaultdict(list)
    for example in load_examples(responses, nbest, [], grammar, sources):
        said = compare(example.said, example.exercise)
        if said.text and not said.listed:
            nearest = example.exercise.as_written(said.nearest)
            found[example.exercise.prompt, said.text, nearest].append(example)
    rows = []
    for (prompt, text, nearest), examples in sorted(found.items()):
        speakers = [example.speaker for example in examples if example.labels.correct]
        if len(speakers) >= max(LEAST_CORRECT, LEAST_SHARE * len(examples)):
            counts = len(speakers), len(examples) - len(speakers), len(set(speakers))
            rows.append((prompt, text, *counts, nearest, corpus))
    rows.sort(key=lambda row: (-row[4], -row[2]))
    write_table(table, COLUMNS, (dict(zip(COLUMNS, row, strict=True)) for row in rows))

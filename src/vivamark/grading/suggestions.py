"""Responses that learners give and labels call correct, but that the grammar lacks."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from vivamark.corpus.tables import write_table
from vivamark.grading.comparison import compare
from vivamark.grading.lessons import Lesson, load_lessons

COLUMNS = ("Prompt", "Response", "Correct", "Incorrect", "Speakers", "Nearest", "corpus")
LEAST_CORRECT = 2
LEAST_SHARE = 0.75


def suggest_responses(
    responses: Path,
    nbest: Path,
    grammar: Path,
    table: Path,
    sources: Mapping[str, Mapping[str, Any]],
    corpus: str,
) -> None:
    """The commonest first. `Prompt` and `Response` can be pasted into a grammar table."""
    found: dict[tuple[str, str, str], list[Lesson]] = defaultdict(list)
    for lesson in load_lessons(responses, nbest, [], grammar, sources):
        said = compare(lesson.said, lesson.exercise)
        if said.text and not said.listed:
            found[lesson.exercise.prompt, said.text, said.nearest].append(lesson)
    rows = []
    for (prompt, text, nearest), lessons in sorted(found.items()):
        speakers = [lesson.speaker for lesson in lessons if lesson.labels.correct]
        if len(speakers) >= max(LEAST_CORRECT, LEAST_SHARE * len(lessons)):
            counts = len(speakers), len(lessons) - len(speakers), len(set(speakers))
            rows.append((prompt, text, *counts, nearest, corpus))
    rows.sort(key=lambda row: (-row[4], -row[2]))
    write_table(table, COLUMNS, (dict(zip(COLUMNS, row, strict=True)) for row in rows))

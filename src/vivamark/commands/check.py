"""`vivamark check`: every problem of some tables, or of a recipe's corpus."""

from argparse import Namespace
from collections import Counter
from functools import reduce
from pathlib import Path

from vivamark.commands.output import write_rows
from vivamark.commands.status import Status, say
from vivamark.corpus.check import check_corpus, check_tables
from vivamark.corpus.layout import corpus_layout
from vivamark.corpus.problems import Problem
from vivamark.errors import InputError
from vivamark.installation import WORKFLOW, find_recipe
from vivamark.offtopic.training.corpus import read_corpus
from vivamark.workflow.settings import data_folder, load_settings, merge, read_yaml, validate

COLUMNS = ("Kind", "File", "Row", "Cause", "StopsTraining")


def run(options: Namespace) -> Status:
    loose = options.tables or options.grammar
    if bool(loose) == bool(options.recipe) or (options.audio if options.recipe else options.data):
        raise InputError("Give either tables with --grammar and --audio, or --recipe with --data.")
    if loose:
        problems = check_tables(options.tables, options.grammar, options.audio)
    else:
        problems = _check_recipe(options)

    problems.sort(key=lambda each: (each.kind, each.file, each.row or 0))
    cells = ((p.kind, str(p.file), p.row, p.cause, "yes" if p.fatal else "no") for p in problems)
    inputs = [*options.tables, options.grammar, *(problem.file for problem in problems)]
    write_rows(options, COLUMNS, (dict(zip(COLUMNS, row, strict=True)) for row in cells), inputs)
    counts = Counter(problem.kind for problem in problems)
    say("\n".join(f"{kind}: {count:,}" for kind, count in counts.items()) or "No problems found.")
    if options.tables and not options.grammar:
        say("The prompts were not checked. Give --grammar for that.")
    return Status.PROBLEMS if problems else Status.DONE


def _check_recipe(options: Namespace) -> list[Problem]:
    overrides = [read_yaml(find_recipe(name)) for name in options.recipe]
    if options.data:
        overrides.append({"data": str(options.data)})
    settings = load_settings(WORKFLOW, reduce(merge, overrides))
    validate(WORKFLOW, settings)
    data = data_folder(settings)
    layout = corpus_layout(settings["corpus"], data)
    return check_corpus(layout) if layout.train else _check_text_corpus(data)


def _check_text_corpus(folder: Path) -> list[Problem]:
    """The reader of off-topic corpora stops at its first problem."""
    try:
        read_corpus(folder)
    except InputError as error:
        return [Problem("off-topic corpus", folder, None, str(error))]
    return []

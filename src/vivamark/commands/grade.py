"""`vivamark grade`: accept or reject each response."""

from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from vivamark.assessor import Assessor
from vivamark.commands.loading import open_assessor, read_rows
from vivamark.commands.output import with_progress, write_rows
from vivamark.commands.recordings import find_recordings
from vivamark.commands.status import Failures, Status
from vivamark.corpus.grammar import find_exercise
from vivamark.corpus.nbest import read_nbest
from vivamark.corpus.records import Grammar, Response
from vivamark.corpus.tables import read_table
from vivamark.corpus.text import normalise
from vivamark.decisions import COLUMNS, Decision
from vivamark.errors import InputError


def run(options: Namespace) -> Status:
    assessor, responses = (_from_folder if options.table.is_dir() else _from_table)(options)
    nbest = read_nbest(options.nbest) if options.nbest else None
    failures = Failures()

    def rows() -> Iterator[dict[str, object]]:
        decisions = assessor.grade_all(responses, nbest, typed=options.typed)
        for decision in with_progress(decisions, len(responses), "responses"):
            if decision.judgement == "error":
                failures.add(decision.id, decision.reason)
            yield decision.row() | _referral(assessor, decision, options.refer)

    columns, graded = list(COLUMNS), rows()
    if options.format == "submission":
        columns, graded = _as_submission(options.table, graded)
    if options.refer is not None:
        columns.append("Refer")
    recordings = (response.recording for response in responses)
    inputs = [options.table, options.grammar, options.nbest, *filter(None, recordings)]
    write_rows(options, columns, graded, inputs)
    return failures.conclude(len(responses), "judged")


def _from_table(options: Namespace) -> tuple[Assessor, list[Response]]:
    if options.prompt:
        raise InputError("--prompt goes with a folder of recordings. A table has its own prompts.")
    responses = read_rows(options.table, options.audio, with_text=not options.nbest)
    return open_assessor(options, len(responses) if options.audio else 0), responses


def _from_folder(options: Namespace) -> tuple[Assessor, list[Response]]:
    if options.audio or options.nbest or options.typed or options.format == "submission":
        raise InputError(
            "--audio, --nbest, --typed and --format submission need a table, not a folder."
        )
    recordings = find_recordings([options.table])
    assessor = open_assessor(options, len(recordings))
    if options.prompt:
        prompt = find_exercise(assessor.grammar, options.prompt).prompt
        prompts = dict.fromkeys((file.parent for file in recordings.values()), prompt)
    else:
        prompts = _folder_prompts({file.parent for file in recordings.values()}, assessor.grammar)
    if not set(prompts.values()) & set(assessor.grammar):
        raise InputError(
            f"Say which prompt the recordings in {options.table} answer: give --prompt, or put "
            "them in folders that are named after their prompts."
        )
    return assessor, [
        Response(id, prompts[file.parent], recording=file) for id, file in recordings.items()
    ]


def _folder_prompts(folders: Iterable[Path], grammar: Grammar) -> dict[Path, str]:
    """The prompt that each folder is named after, given that names cannot hold : or ?."""
    alike: dict[str, list[str]] = {}
    for prompt in grammar:
        alike.setdefault(normalise(prompt), []).append(prompt)
    prompts = {}
    for folder in folders:
        name = folder.absolute().name
        matches = list(grammar) if len(grammar) == 1 else alike.get(normalise(name), [])
        prompts[folder] = matches[0] if len(matches) == 1 else name
    return prompts


def _referral(assessor: Assessor, decision: Decision, share: float | None) -> dict[str, object]:
    if share is None:
        return {}
    referred = decision.score is None or assessor.grader.refer([decision.score], share)[0]
    return {"Refer": "yes" if referred else "no"}


def _as_submission(
    table: Path, graded: Iterator[dict[str, object]]
) -> tuple[list[str], Iterator[dict[str, object]]]:
    """The Shared Task's form: the test table as it stands, and a Judgement column."""
    added = ["Judgement", "Refer"]
    given = read_table(table, ["Id", "Prompt"], added)
    columns = [*(name for name in given.columns if name not in added), "Judgement"]
    return columns, (
        {**cells, **{name: row.get(name) for name in added}}
        for cells, row in zip(given, graded, strict=True)
    )

"""Lists every problem of a corpus, and changes nothing."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from vivamark.corpus.grammar import find_exercise, read_grammar
from vivamark.corpus.layout import Layout, Subset
from vivamark.corpus.prepare import TRUTH_COLUMNS, needed_columns, unjudged
from vivamark.corpus.prepared import recording_stamp
from vivamark.corpus.problems import Problem, ProblemError, ignore
from vivamark.corpus.recognisers import read_hypotheses
from vivamark.corpus.records import Grammar, Response
from vivamark.corpus.responses import ALIASES, LABELS, numbered_responses
from vivamark.corpus.tables import read_table
from vivamark.errors import InputError

_SHOWN_OF_A_KIND = 5
_Rows = list[tuple[int, Response]]


def check_tables(
    tables: Sequence[Path], grammar: Path | None = None, audio: Path | None = None
) -> list[Problem]:
    """The problems of tables that are to be graded. Labels are checked where there are any."""
    checker = _Checker(grammar, decode=True)
    for table in tables:
        with checker.reading():
            columns = read_table(table, ["Id"], LABELS, ALIASES, ignore).columns
            labelled = set(LABELS) <= set(columns)
            needed = needed_columns(training=False, speech=bool(audio))
            checker.responses(Subset(table, audio), [*needed, *(LABELS if labelled else ())])
    return checker.problems


def check_corpus(layout: Layout, decode: bool = True) -> list[Problem]:
    """The problems of a recipe's files. Without `decode`, recordings only have to exist."""
    checker = _Checker(layout.grammar, decode)
    for part in layout.train:
        checker.part(part, training=True)
    for name, part in layout.test_sets.items():
        if name in layout.present_sets:
            checker.part(part, training=False)
        else:
            cause = f"the file is missing, so the set {name} is left out. {layout.source}"
            checker.problems.append(
                Problem("absent test set", part.table, None, cause, fatal=False)
            )
    return list(dict.fromkeys(checker.problems))


def require_sound(layout: Layout) -> list[str]:
    """Raise an error if the workflow cannot use the corpus; else return the warnings."""
    problems = check_corpus(layout, decode=False)
    if fatal := [problem for problem in problems if problem.fatal]:
        advice = "Run `vivamark check` to list every problem."
        raise InputError("\n".join([*_first_of_each_kind(fatal), advice]))
    return list(_first_of_each_kind(problems))


def _first_of_each_kind(problems: list[Problem]) -> Iterator[str]:
    for kind, count in Counter(problem.kind for problem in problems).items():
        yield from [str(each) for each in problems if each.kind == kind][:_SHOWN_OF_A_KIND]
        if count > _SHOWN_OF_A_KIND:
            yield f"... and {count - _SHOWN_OF_A_KIND} more of this kind."


class _Checker:
    """Collects problems while it reads the files as the workflow would."""

    def __init__(self, grammar: Path | None, decode: bool) -> None:
        self.problems: list[Problem] = []
        self.decode = decode
        self.grammar: Grammar | None = None
        if grammar:
            with self.reading():
                self.grammar = read_grammar(grammar, self.problems.append)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """A problem that ends one file's reading is noted, and the next file is read."""
        try:
            yield
        except ProblemError as error:
            self.problems.append(error.problem)

    def part(self, part: Subset, training: bool) -> None:
        rows: _Rows = []
        with self.reading():
            rows = self.responses(part, needed_columns(training, bool(part.audio)))
        if part.truth and not training:
            with self.reading():
                self.truth(part.table, part.truth, rows)
        for name, file in part.other_recognisers.items():
            if name not in part.present_recognisers:
                cause = f"the file is missing, so the recogniser {name} is left out."
                self.problems.append(Problem("absent recogniser", file, None, cause, fatal=False))
                continue
            with self.reading():
                heard = read_hypotheses(file)
                if rows and not any(response.id in heard for _, response in rows):
                    cause = f"none of its Ids is in {part.table}. Is it for another set?"
                    self.problems.append(Problem("unmatched Ids", file, None, cause))

    def responses(self, part: Subset, required: Sequence[str]) -> _Rows:
        rows = list(numbered_responses(part.table, part.audio, required, self.problems.append))
        if not rows:
            self.problems.append(Problem("empty table", part.table, None, "it has no rows."))
        self.prompts(part.table, rows)
        if part.audio:
            self.recordings(part.table, part.audio, rows)
        return rows

    def prompts(self, table: Path, rows: _Rows) -> None:
        causes = {"": "the Prompt is empty."}
        for prompt in {response.prompt for _, response in rows if self.grammar} - {""}:
            try:
                find_exercise(self.grammar or {}, prompt)
            except InputError as error:
                causes[prompt] = str(error)
        for number, response in rows:
            if cause := causes.get(response.prompt):
                self.problems.append(Problem("unknown prompt", table, number, cause))

    def truth(self, table: Path, truth: Path, rows: _Rows) -> None:
        judged = numbered_responses(truth, None, TRUTH_COLUMNS, self.problems.append)
        keys = {response.id for _, response in judged}
        for number, response in rows:
            if response.id not in keys:
                self.problems.append(unjudged(table, number, response.id, truth))

    def recordings(self, table: Path, folder: Path, rows: _Rows) -> None:
        """A few bad recordings are left out later; a table with no good one stops everything."""
        bad = [
            Problem("unusable recording", table, number, cause, fatal=False)
            for number, response in rows
            if response.recording and (cause := self.recording_fault(response.recording))
        ]
        self.problems += bad
        if rows and len(bad) == len(rows):
            cause = f"none of its recordings can be used. Is {folder} the right audio folder?"
            self.problems.append(Problem("unusable recording", table, None, cause))

    def recording_fault(self, recording: Path) -> str:
        if not self.decode:
            absent = recording_stamp(recording) == "missing"
            return f'the recording "{recording}" is missing.' if absent else ""
        from vivamark.corpus.audio import read_audio  # FFmpeg is slow to load

        try:
            read_audio(recording)
        except InputError as error:
            return str(error)
        return ""

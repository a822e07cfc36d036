"""The reference grammar: the Shared Task's XML, or a table as teachers write it."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import parse
from rapidfuzz import fuzz, process

from vivamark.corpus.answer_cells import Pattern, escape, split_answers
from vivamark.corpus.problems import Problem, ProblemError, Report, read_bytes, stop
from vivamark.corpus.records import Exercise, Grammar
from vivamark.corpus.tables import (
    Record,
    Sheet,
    column_key,
    find_sheets,
    refuse_repeats,
    write_table,
)
from vivamark.corpus.text import normalise, tidy
from vivamark.errors import InputError

MAX_BYTES = 100_000_000
MAX_RESPONSES_PER_PROMPT = 20_000
MAX_RESPONSE_WORDS = 500

_COLUMNS = {
    **dict.fromkeys(["prompt", "prompts"], "Prompt"),
    **dict.fromkeys(["translation", "translatedprompt"], "Translation"),
    **dict.fromkeys(["exact", "exactwords"], "Exact"),
}
_ANSWER_COLUMN = re.compile(
    r"(?:\d+(?:st|nd|rd|th)|other|alternative|correct|model|accepted)?"
    r"(?:response|answer|alternative)(?:s|\d+|[a-f])?"
)
_YES_OR_NO = dict.fromkeys(["yes", "y", "true", "1", "x"], True) | dict.fromkeys(
    ["no", "n", "false", "0"], False
)
_DICTATING = re.compile(
    r"\W*(?:\d+\W+)?(?:please )?(?:listen(?: and|,) )?(?:read|repeat|say after me)\b"
    r"(?: (?:aloud|out|loud|after me|this|these|the|following|words?|sentences?|text|passage)\b)*"
    r"(?P<task>[^:\"]*?)(?::|\"| [-–—] )(?P<text>.*)",
    re.IGNORECASE | re.DOTALL,
)


class _Listing(NamedTuple):
    """A row of a table, or with no `row` a unit of the XML. `cells` has responses by place."""

    row: int | None
    prompt: str
    translation: str
    cells: dict[str, str]
    exact: bool | None


@dataclass
class _Draft:
    """What the listings of one prompt have said so far."""

    row: int | None
    translation: str = ""
    exact: bool | None = None
    patterns: dict[str, Pattern] = field(default_factory=dict)
    faulty: bool = False


def read_grammar(path: Path, report: Report = stop) -> Grammar:
    """Exercises by prompt. Listings of one prompt are merged."""
    path = Path(path)
    content = read_bytes(path, MAX_BYTES)
    is_xml = path.suffix.lower() == ".xml" or content.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"<"
    drafts: dict[str, _Draft] = {}
    for listing in _from_xml(path, content, report) if is_xml else _from_table(path, report):
        prompt = tidy(listing.prompt)
        if not prompt:
            cause = f'the responses "{" / ".join(listing.cells.values())[:80]}" have no prompt.'
            report(Problem("empty cell", path, listing.row, cause))
            continue
        draft = drafts.setdefault(prompt, _Draft(listing.row))
        if {draft.exact, listing.exact} == {True, False}:
            cause = f'the prompt "{prompt}" has both yes and no under Exact. Keep one.'
            report(Problem("ambiguous cell", path, listing.row, cause))
        draft.translation = draft.translation or listing.translation
        draft.exact = listing.exact if draft.exact is None else draft.exact
        for place, cell in listing.cells.items():
            try:
                draft.patterns |= {text: Pattern(text) for text in _patterns(listing, cell)}
            except InputError as error:
                cause = f'"{" ".join(cell.split())[:80]}" in {place} {error}'
                report(Problem("ambiguous cell", path, listing.row, cause))
                draft.faulty = True
    if not drafts:
        cause = "the grammar has no prompt. It needs <prompt_unit> elements, or rows of a table."
        raise ProblemError(Problem("unreadable file", path, None, cause))

    _refuse_too_many(path, drafts, report)
    return {prompt: _exercise(path, prompt, draft, report) for prompt, draft in drafts.items()}


def write_grammar(path: Path, grammar: Grammar) -> None:
    """Write the table form, with what holds for a whole exercise on its first row."""
    rows = (
        {
            "Prompt": exercise.prompt,
            "Response": escape(response),
            "Translation": "" if index else exercise.translation,
            "Exact": "" if index else "yes" if exercise.exact else "no",
        }
        for exercise in grammar.values()
        for index, response in enumerate(exercise.written)
    )
    write_table(path, ["Prompt", "Response", "Translation", "Exact"], rows)


def prepare_grammar(source: Path, table: Path) -> None:
    """Write a user's grammar as the table that later stages read."""
    write_grammar(table, read_grammar(source))


def find_exercise(grammar: Grammar, prompt: str) -> Exercise:
    """The exercise of a prompt; the error for an unknown one names the nearest."""
    if exercise := grammar.get(prompt) or grammar.get(tidy(prompt)):
        return exercise
    shown = tidy(prompt)[:300]
    nearest = process.extractOne(shown, grammar.keys(), scorer=fuzz.ratio, processor=str.casefold)
    hint = f' The nearest is "{nearest[0]}".' if nearest else ""
    raise InputError(f'the prompt "{shown}" is not in the grammar.{hint}')


def _dictates(prompt: str, responses: tuple[str, ...]) -> bool:
    """Whether the prompt gives the words to say, and no task such as "Repeat in the past: …"."""
    if not (match := _DICTATING.match(prompt)):
        return False
    text = normalise(match["text"])
    # After a bare "Read:", a text far longer than the responses is one to answer questions on.
    as_long = any(2 * len(response) >= len(text) for response in responses)
    return text in responses or (as_long and not match["task"].strip())


def _yes_or_no(path: Path, row: int | None, cell: str, report: Report) -> bool | None:
    if cell and cell.casefold() not in _YES_OR_NO:
        report(Problem("bad label", path, row, f'Exact is "{cell}". Write yes, no or nothing.'))
    return _YES_OR_NO.get(cell.casefold())


def _refuse_too_many(path: Path, drafts: dict[str, _Draft], report: Report) -> None:
    size = 0
    for prompt, draft in drafts.items():
        if sum(pattern.count for pattern in draft.patterns.values()) > MAX_RESPONSES_PER_PROMPT:
            limit = MAX_RESPONSES_PER_PROMPT
            cause = f'the prompt "{prompt}" has too many responses; the limit is {limit:,}.'
            report(Problem("unusable prompt", path, draft.row, cause))
            draft.patterns, draft.faulty = {}, True
        size += sum(len(text) * pattern.count for text, pattern in draft.patterns.items())
        if size > MAX_BYTES:
            cause = f"written out, the patterns pass the limit of {MAX_BYTES // 10**6} MB."
            raise ProblemError(Problem("unreadable file", path, draft.row, cause))


def _exercise(path: Path, prompt: str, draft: _Draft, report: Report) -> Exercise:
    written: dict[str, str] = {}
    for pattern in draft.patterns.values():
        for answer in pattern.sentences():
            if response := normalise(answer):
                written.setdefault(response, answer)
    responses = tuple(written)
    if not draft.faulty and (fault := _fault(responses)):
        report(Problem("unusable prompt", path, draft.row, f'the prompt "{prompt}" {fault}'))
    exact = _dictates(prompt, responses) if draft.exact is None else draft.exact
    return Exercise(prompt, responses, tidy(draft.translation), tuple(written.values()), exact)


def _fault(responses: tuple[str, ...]) -> str:
    if not responses:
        return "has no response. Give it at least one."
    if any(response.count(" ") >= MAX_RESPONSE_WORDS for response in responses):
        return f"has a response longer than the limit of {MAX_RESPONSE_WORDS} words."
    return ""


def _from_table(path: Path, report: Report) -> Iterator[_Listing]:
    for sheet in find_sheets(path, ["Prompt", "Response"], _column_name):
        refuse_repeats(path, sheet, ["Prompt", "Translation", "Exact"])
        prompt = ""
        for record in sheet.records:
            row = dict(zip(sheet.columns, record.cells, strict=False))
            cells = dict(_answer_cells(path, sheet, record, report))
            if not (cells or row["Prompt"] or row.get("Translation") or row.get("Exact")):
                continue
            prompt = row["Prompt"] or prompt  # a merged cell has its text in its first row
            exact = _yes_or_no(path, record.number, row.get("Exact", ""), report)
            yield _Listing(record.number, prompt, row.get("Translation", ""), cells, exact)


def _column_name(cell: str) -> str:
    key = column_key(cell)
    return "Response" if _ANSWER_COLUMN.fullmatch(key) else _COLUMNS.get(key, cell)


def _answer_cells(
    path: Path, sheet: Sheet, record: Record, report: Report
) -> Iterator[tuple[str, str]]:
    """The place and text of each cell under Response, or in an unnamed column to its right."""
    columns, first = sheet.columns, sheet.columns.index("Response")
    response, following, *_ = *record.cells[first:], ""
    cut = following[:1].islower() and not sheet.prose
    if record.prose and (cut or any(record.cells[len(columns) :])):
        cause = (
            f'"{response[:80]}" and "{following[:80]}" may be one cell or two. Put a cell that '
            "holds a comma or semicolon in double quotes, and no space between two cells."
        )
        report(Problem("ambiguous cell", path, record.number, cause))
    named = "Response"
    for index, cell in enumerate(record.cells[first:], first):
        name = columns[index] if index < len(columns) else ""
        named = name or named
        if cell.casefold() in ("", "n/a") or name not in ("", "Response"):
            continue
        place = f"column {index + 1}" + (f' of the sheet "{sheet.name}"' if sheet.name else "")
        points = cell.isdigit() and not record.cells[first].isdigit()
        if not name and (points or named not in ("Response", *_COLUMNS.values())):
            cause = (
                f'{place} has no name, so "{cell[:80]}" may be an answer or a note. '
                "Name the column Response 2, or Notes."
            )
            report(Problem("ambiguous cell", path, record.number, cause))
        else:
            yield place, cell


def _patterns(listing: _Listing, cell: str) -> list[str]:
    """In a text that the prompt dictates, every sign is punctuation."""
    dictating = listing.exact or _DICTATING.match(listing.prompt)
    if dictating and not set(cell) & set("|\\") and normalise(cell) in normalise(listing.prompt):
        return [escape(cell)]
    return [cell] if listing.row is None else split_answers(cell)


def _from_xml(path: Path, content: bytes, report: Report) -> Iterator[_Listing]:
    try:
        root = parse(io.BytesIO(content.lstrip())).getroot()
    except (ParseError, DefusedXmlException, LookupError, ValueError) as error:
        if isinstance(error, DefusedXmlException):
            cause = "the XML declares entities, which are not allowed. Write their text in place."
        else:
            cause = f"the XML cannot be read: {error}. Save it as UTF-8, and write & as &amp;."
        raise ProblemError(Problem("unreadable file", path, None, cause)) from None
    for unit in root.iterfind(".//{*}prompt_unit"):
        prompts = _texts(unit, "prompt")
        translation = "".join(_texts(unit, "translated_prompt")[:1])
        exact = _yes_or_no(path, None, "".join(_texts(unit, "exact")[:1]).strip(), report)
        for prompt in prompts or [""]:
            texts = enumerate(_texts(unit, "response"), 1)
            cells = {f'response {number} to "{prompt}"': text for number, text in texts}
            yield _Listing(None, prompt, translation, cells, exact)


def _texts(unit: Element, tag: str) -> list[str]:
    return ["".join(element.itertext()) for element in unit.iterfind(f".//{{*}}{tag}")]

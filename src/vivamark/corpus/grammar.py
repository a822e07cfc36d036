"""The reference grammar: the Shared Task's XML, or a table with a row for each response."""

import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import parse
from rapidfuzz import fuzz, process

from vivamark.corpus.problems import Problem, ProblemError, Report, read_bytes, stop
from vivamark.corpus.records import Exercise, Grammar
from vivamark.corpus.tables import read_table, write_table
from vivamark.corpus.text import normalise, tidy
from vivamark.errors import InputError

MAX_BYTES = 100_000_000
MAX_RESPONSES_PER_PROMPT = 20_000
MAX_RESPONSE_WORDS = 500

_YES_OR_NO = dict.fromkeys(["yes", "y", "true", "1", "x"], True) | dict.fromkeys(
    ["no", "n", "false", "0"], False
)
_DICTATING = re.compile(
    r"\W*(?:\d+\W+)?(?:please )?(?:listen(?: and|,) )?(?:read|repeat|say after me)\b"
    r"(?: (?:aloud|out|loud|after me|this|these|the|following|words?|sentences?|text|passage)\b)*"
    r"(?P<task>[^:\"]*?)(?::|\"| [-–—] )(?P<text>.*)",
    re.IGNORECASE,
)


class _Listing(NamedTuple):
    row: int | None
    prompt: str
    translation: str
    responses: list[str]
    exact: bool | None = None


def read_grammar(path: Path, report: Report = stop) -> Grammar:
    """Exercises by prompt. Listings of one prompt are merged."""
    path = Path(path)
    content = read_bytes(path, MAX_BYTES)
    is_xml = path.suffix.lower() == ".xml" or content.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"<"
    merged: dict[str, _Listing] = {}
    for listing in _from_xml(path, content, report) if is_xml else _from_table(path, report):
        prompt = tidy(listing.prompt)
        if not prompt:
            cause = f'the responses "{" / ".join(listing.responses)[:80]}" have no prompt.'
            report(Problem("empty cell", path, listing.row, cause))
            continue
        first = merged.setdefault(prompt, listing._replace(responses=[]))
        first.responses.extend(listing.responses)
        if {first.exact, listing.exact} == {True, False}:
            cause = f'the prompt "{prompt}" has both yes and no under Exact. Keep one.'
            report(Problem("ambiguous cell", path, listing.row, cause))
        merged[prompt] = first._replace(
            translation=first.translation or listing.translation,
            exact=listing.exact if first.exact is None else first.exact,
        )
    if not merged:
        cause = "the grammar has no prompt. It needs <prompt_unit> elements, or rows of a table."
        raise ProblemError(Problem("unreadable file", path, None, cause))

    grammar = {}
    for prompt, listing in merged.items():
        written: dict[str, str] = {}
        for text in listing.responses:
            if response := normalise(text):
                written.setdefault(response, " ".join(text.split()))
        responses = tuple(written)
        if fault := _fault(responses):
            report(Problem("unusable prompt", path, listing.row, f'the prompt "{prompt}" {fault}'))
        exact = _dictates(prompt, responses) if listing.exact is None else listing.exact
        translation = tidy(listing.translation)
        grammar[prompt] = Exercise(prompt, responses, translation, tuple(written.values()), exact)
    return grammar


def write_grammar(path: Path, grammar: Grammar) -> None:
    """Write the table form, with what holds for a whole exercise on its first row."""
    rows = (
        {
            "Prompt": exercise.prompt,
            "Response": response,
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


def _fault(responses: tuple[str, ...]) -> str:
    if not responses:
        return "has no response. Give it at least one."
    if len(responses) > MAX_RESPONSES_PER_PROMPT:
        return f"has {len(responses):,} responses; the limit is {MAX_RESPONSES_PER_PROMPT:,}."
    if any(response.count(" ") >= MAX_RESPONSE_WORDS for response in responses):
        return f"has a response longer than the limit of {MAX_RESPONSE_WORDS} words."
    return ""


def _from_table(path: Path, report: Report) -> Iterator[_Listing]:
    optional = ["Translation", "Exact"]
    aliases = {"translated_prompt": "Translation", "Exact words": "Exact"}
    for row in read_table(path, ["Prompt", "Response"], optional, aliases, report):
        exact = _yes_or_no(path, row.number, row.get("Exact", ""), report)
        translation = row.get("Translation", "")
        yield _Listing(row.number, row["Prompt"], translation, [row["Response"]], exact)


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
            yield _Listing(None, prompt, translation, _texts(unit, "response"), exact)


def _texts(unit: Element, tag: str) -> list[str]:
    return ["".join(element.itertext()) for element in unit.iterfind(f".//{{*}}{tag}")]

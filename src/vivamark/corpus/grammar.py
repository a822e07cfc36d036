"""The reference grammar: the Shared Task's XML, or a table with a row for each response."""

import io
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


class _Listing(NamedTuple):
    row: int | None
    prompt: str
    translation: str
    responses: list[str]


def read_grammar(path: Path, report: Report = stop) -> Grammar:
    """Exercises by prompt. Listings of one prompt are merged."""
    path = Path(path)
    content = read_bytes(path, MAX_BYTES)
    is_xml = path.suffix.lower() == ".xml" or content.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] == b"<"
    merged: dict[str, _Listing] = {}
    for listing in _from_xml(path, content) if is_xml else _from_table(path, report):
        prompt = tidy(listing.prompt)
        if not prompt:
            cause = f'the responses "{" / ".join(listing.responses)[:80]}" have no prompt.'
            report(Problem("empty cell", path, listing.row, cause))
            continue
        first = merged.setdefault(prompt, listing._replace(responses=[]))
        first.responses.extend(map(normalise, listing.responses))
        merged[prompt] = first._replace(translation=first.translation or listing.translation)
    if not merged:
        cause = "the grammar has no prompt. It needs <prompt_unit> elements, or rows of a table."
        raise ProblemError(Problem("unreadable file", path, None, cause))

    grammar = {}
    for prompt, listing in merged.items():
        responses = tuple(dict.fromkeys(filter(None, listing.responses)))
        if fault := _fault(responses):
            report(Problem("unusable prompt", path, listing.row, f'the prompt "{prompt}" {fault}'))
        grammar[prompt] = Exercise(prompt, responses, tidy(listing.translation))
    return grammar


def write_grammar(path: Path, grammar: Grammar) -> None:
    """Write the table form, with each translation on its prompt's first row."""
    rows = (
        {
            "Prompt": exercise.prompt,
            "Response": response,
            "Translation": "" if index else exercise.translation,
        }
        for exercise in grammar.values()
        for index, response in enumerate(exercise.responses)
    )
    write_table(path, ["Prompt", "Response", "Translation"], rows)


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


def _fault(responses: tuple[str, ...]) -> str:
    if not responses:
        return "has no response. Give it at least one."
    if len(responses) > MAX_RESPONSES_PER_PROMPT:
        return f"has {len(responses):,} responses; the limit is {MAX_RESPONSES_PER_PROMPT:,}."
    if any(response.count(" ") >= MAX_RESPONSE_WORDS for response in responses):
        return f"has a response longer than the limit of {MAX_RESPONSE_WORDS} words."
    return ""


def _from_table(path: Path, report: Report) -> Iterator[_Listing]:
    aliases = {"translated_prompt": "Translation"}
    for row in read_table(path, ["Prompt", "Response"], ["Translation"], aliases, report):
        yield _Listing(row.number, row["Prompt"], row.get("Translation", ""), [row["Response"]])


def _from_xml(path: Path, content: bytes) -> Iterator[_Listing]:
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
        for prompt in prompts or [""]:
            yield _Listing(None, prompt, translation, _texts(unit, "response"))


def _texts(unit: Element, tag: str) -> list[str]:
    return ["".join(element.itertext()) for element in unit.iterfind(f".//{{*}}{tag}")]

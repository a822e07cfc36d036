"""Reads tables as people and spreadsheets save them, and writes them in one plain form."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from vivamark.corpus import workbooks
from vivamark.corpus.problems import Problem, ProblemError, Report, read_bytes, stop

MAX_BYTES = 1_000_000_000
_DELIMITERS = "\t;,|"
_HEADER_WITHIN = 30  # lines
_LINES_IN_A_ROW = 1000
_QUOTED = re.compile('"[^"]*"')
_BREAK = re.compile("[\r\n]")
# A spreadsheet runs such a cell as a formula, unless it is a plain number.
_FORMULA = re.compile(r"(?![-+]?(?:\d+\.?\d*(?:e[-+]?\d+)?|inf)\Z)'*\s*[=+\-@]")


class Row(dict[str, str]):
    """Cells by column name. `number` is the row's line in the file, or its row in its sheet."""

    __slots__ = ("number",)
    number: int


class Table(list[Row]):
    """The rows below the header, without the empty ones."""

    def __init__(self, columns: Sequence[str]) -> None:
        super().__init__()
        self.columns = [name for name in columns if name]


class Record(NamedTuple):
    """A row's cells. `prose` says that a space follows a separator, as it would in a sentence."""

    number: int
    cells: list[str]
    prose: bool = False


class Sheet(NamedTuple):
    """A header, whose unnamed columns are "", and the rows below it that hold something."""

    name: str
    header_number: int
    columns: list[str]
    records: Iterator[Record]
    prose: bool = False


def read_table(
    path: Path,
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
    report: Report = stop,
) -> Table:
    """Read a workbook, or a table separated by tabs, semicolons or commas. Every cell stays text.

    The header is the first line with the `required` columns. Those and the `optional` ones are
    found in any case and spacing, also under `aliases` (other name -> ours), and are returned
    under the names given here.
    """
    path = Path(path)
    names = {column_key(name): name for name in (*required, *optional)}
    names |= {column_key(alias): name for alias, name in (aliases or {}).items()}
    sheet, *others = find_sheets(path, required, lambda cell: names.get(column_key(cell), cell))
    if others:
        cause = f'the sheets "{sheet.name}" and "{others[0].name}" both hold a table. Keep one.'
        raise ProblemError(Problem("ambiguous cell", path, None, cause))
    refuse_repeats(path, sheet, names.values())
    columns, table = sheet.columns, Table(sheet.columns)
    for number, cells, _ in sheet.records:
        if any(cells[len(columns) :]):
            cause = (
                f"the row has {len(cells)} cells and the header {len(columns)}. Name the further "
                "columns, or put a cell that contains the separator in double quotes."
            )
            report(Problem("malformed row", path, number, cause))
            continue
        row = Row((name, cell) for name, cell in zip(columns, cells, strict=False) if name)
        row.number = number
        table.append(row)
    return table


def find_sheets(path: Path, required: Sequence[str], name_of: Callable[[str], str]) -> list[Sheet]:
    """The table of a text file, or of each sheet of a workbook that has the `required` columns.

    `name_of` gives the column that a cell of the header stands for.
    """
    content = read_bytes(path, MAX_BYTES)
    if content.startswith(workbooks.SIGNATURES):
        sheets, failures = [], []
        for name, rows in workbooks.read_sheets(path, content).items():
            cleaned = list(map(_clean, rows))
            tops = ((index, "", cells) for index, cells in enumerate(cleaned[:_HEADER_WITHIN]))
            try:
                start, _, header = _find_header(path, tops, required, name_of)
            except ProblemError as error:
                failures.append(error)
                continue
            below = (Record(*row) for row in enumerate(cleaned[start + 1 :], start + 2))
            sheets.append(Sheet(name, start + 1, [*map(name_of, header)], _filled(below, header)))
        if not sheets:
            raise next(iter(failures), _empty(path))
        return sheets

    lines = io.StringIO(_decode(path, content), newline="").readlines()
    candidates = (
        (index, delimiter, _clean(next(_reader([line[: csv.field_size_limit()]], delimiter), [])))
        for index, line in enumerate(lines[:_HEADER_WITHIN])
        for delimiter in _DELIMITERS
    )
    start, delimiter, header = _find_header(path, candidates, required, name_of)
    width = max(index for index, name in enumerate(header) if name) + 1
    records = _records(path, lines, start + 1, delimiter, width)
    prose = _is_prose(lines[start], delimiter)
    return [Sheet("", start + 1, [*map(name_of, header)], _filled(records, header), prose)]


def refuse_repeats(path: Path, sheet: Sheet, names: Iterable[str]) -> None:
    for name in names:
        if sheet.columns.count(name) > 1:
            cause = f"two columns stand for {name}. Remove or rename one."
            raise ProblemError(Problem("repeated column", path, sheet.header_number, cause))


def write_table(
    destination: Path | TextIO, columns: Sequence[str], rows: Iterable[Mapping[str, Any]]
) -> None:
    """Write tab-separated UTF-8. Text that would run as a formula gets a leading apostrophe."""
    if isinstance(destination, Path | str):
        with Path(destination).open("w", encoding="utf-8", newline="") as stream:
            return write_table(stream, columns, rows)
    destination.write("\t".join(map(_cell, columns)) + "\n")
    for row in rows:
        destination.write("\t".join(_cell(row.get(name)) for name in columns) + "\n")


def read_text(path: Path) -> str:
    """The text of a UTF-8 file."""
    return _decode(path, read_bytes(path, MAX_BYTES))


def column_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _decode(path: Path, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        row = error.object.count(b"\n", 0, error.start) + 1
        cause = 'the file is not UTF-8 text. Save it as UTF-8 (in Excel: "CSV UTF-8").'
        raise ProblemError(Problem("unreadable file", path, row, cause)) from None


def _clean(cells: list[str]) -> list[str]:
    return [cell.replace("\xa0", " ").strip() for cell in cells]


def _filled(records: Iterable[Record], header: list[str]) -> Iterator[Record]:
    """The records that hold something, each with a cell for every column."""
    for number, cells, prose in records:
        if any(cells) and cells != header:
            padding = [""] * (len(header) - len(cells))
            yield Record(number, [*map(_unguard, cells), *padding], prose)


def _find_header(
    path: Path,
    candidates: Iterable[tuple[int, str, list[str]]],
    required: Sequence[str],
    name_of: Callable[[str], str],
) -> tuple[int, str, list[str]]:
    """Of lines as index, delimiter and cells, the first that lacks the fewest columns."""
    ranked = []
    for index, delimiter, cells in candidates:
        found = set(map(name_of, cells))
        missing = [name for name in required if name not in found]
        if any(cells):
            ranked.append(((len(missing), index, -len(cells)), delimiter, cells, missing))
    if not ranked:
        raise _empty(path)
    (_, index, _), delimiter, cells, missing = min(ranked, key=lambda each: each[0])
    if missing:
        cause = (
            f"there is no column {' or '.join(missing)}; the line reads {str(cells)[:200]}. "
            f"The table needs a header with {', '.join(required)}"
            + (", separated by tabs, commas or semicolons." if delimiter else ".")
        )
        raise ProblemError(Problem("missing column", path, index + 1, cause))
    return index, delimiter, cells


def _empty(path: Path) -> ProblemError:
    return ProblemError(Problem("unreadable file", path, None, "the file is empty."))


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _records(
    path: Path, lines: list[str], start: int, delimiter: str, width: int
) -> Iterator[Record]:
    """A stray quotation mark never swallows the rows below it."""
    while start < len(lines):
        line = lines[start]
        cells, length = _quoted(lines, start, delimiter, width) if '"' in line else (None, 1)
        if cells is None:
            cells = line.split(delimiter)
            # Tab-separated files are often written with no quoting, and then the mark is text.
            if '"' in line and (delimiter != "\t" or lines[start - 1].count('"\t"')):
                cause = 'a quotation mark is not closed. Inside a quoted cell, write " as "".'
                raise ProblemError(Problem("malformed row", path, start + 1, cause))
        if len(line) > csv.field_size_limit():
            cause = f"the row is longer than the limit of {csv.field_size_limit():,} characters."
            raise ProblemError(Problem("malformed row", path, start + 1, cause))
        prose = _is_prose("".join(lines[start : start + length]), delimiter)
        yield Record(start + 1, _clean(cells), prose)
        start += length


def _is_prose(line: str, delimiter: str) -> bool:
    return delimiter in ",;" and f"{delimiter} " in _QUOTED.sub("Q", line)


def _quoted(
    lines: list[str], start: int, delimiter: str, width: int
) -> tuple[list[str] | None, int]:
    """The record that starts at a line and its length in lines; None if its quoting is broken."""
    padding = re.compile(rf'" +(?=[{delimiter}\r\n]|\Z)')
    rest = (lines[index] for index in range(start, len(lines)))
    reader = _reader(islice(rest, _LINES_IN_A_ROW), delimiter, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        try:
            return next(_reader([padding.sub('"', lines[start])], delimiter, strict=True)), 1
        except csv.Error:
            return None, 1
    spanned = lines[start : start + reader.line_num]
    if delimiter == "\t":  # hardly a cell holds one, so the marks stand in different cells
        stray = any("\t" in cell and (_BREAK.search(cell) or len(cells) < width) for cell in cells)
    else:  # in a sentence, a space follows the sign
        counts = {len(re.findall(f"[{delimiter}](?! )", line)) for line in spanned}
        stray = len(spanned) > 1 and width > 1 and counts == {width - 1}
    return (None, 1) if stray else (cells, len(spanned))


def _cell(value: Any) -> str:
    text = "" if value is None else str(value)
    if _FORMULA.match(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if re.search('["\t\r\n]', text) else text


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell

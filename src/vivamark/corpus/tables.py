"""Reads tables as people and spreadsheets save them, and writes them in one plain form."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, TextIO

from vivamark.corpus.problems import Problem, ProblemError, Report, read_bytes, stop

MAX_BYTES = 1_000_000_000
_DELIMITERS = "\t;,|"
_HEADER_WITHIN = 30  # lines
# A spreadsheet runs such a cell as a formula, unless it is a plain number.
_FORMULA = re.compile(r"(?![-+]?(?:\d+\.?\d*(?:e[-+]?\d+)?|inf)\Z)'*\s*[=+\-@]")


class Row(dict[str, str]):
    """Cells by column name. `number` is the row's line in the file."""

    __slots__ = ("number",)
    number: int


class Table(list[Row]):
    """The rows below the header, without the empty ones."""

    def __init__(self, columns: Sequence[str]) -> None:
        super().__init__()
        self.columns = [name for name in columns if name]


def read_table(
    path: Path,
    required: Sequence[str] = (),
    optional: Sequence[str] = (),
    aliases: Mapping[str, str] | None = None,
    report: Report = stop,
) -> Table:
    """Read a table separated by tabs, semicolons or commas. Every cell stays text.

    The header is the first line with the `required` columns. Those and the `optional` ones are
    found in any case and spacing, also under `aliases` (other name -> ours), and are returned
    under the names given here.
    """
    path = Path(path)
    names = {_key(name): name for name in (*required, *optional)}
    names |= {_key(alias): name for alias, name in (aliases or {}).items()}
    lines = io.StringIO(read_text(path), newline="").readlines()
    start, delimiter, header = _find_header(path, lines, required, names)
    columns = [names.get(_key(cell), cell) for cell in header]
    for name in dict.fromkeys(names.values()):
        if columns.count(name) > 1:
            cause = f"two columns stand for {name}. Remove or rename one."
            raise ProblemError(Problem("repeated column", path, start + 1, cause))

    table = Table(columns)
    width = max(index for index, name in enumerate(columns) if name) + 1
    for number, cells in _records(path, lines, start + 1, delimiter, width):
        if not any(cells) or cells == header:
            continue
        if any(cells[len(columns) :]):
            cause = (
                f"the row has {len(cells)} cells and the header {len(columns)}. "
                f"Put a cell that contains {delimiter!r} in double quotes."
            )
            report(Problem("malformed row", path, number, cause))
            continue
        cells += [""] * (len(columns) - len(cells))
        row = Row(
            (name, _unguard(cell)) for name, cell in zip(columns, cells, strict=False) if name
        )
        row.number = number
        table.append(row)
    return table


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
    try:
        return read_bytes(path, MAX_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        row = error.object.count(b"\n", 0, error.start) + 1
        cause = 'the file is not UTF-8 text. Save it as UTF-8 (in Excel: "CSV UTF-8").'
        raise ProblemError(Problem("unreadable file", path, row, cause)) from None


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _clean(cells: list[str]) -> list[str]:
    return [cell.replace("\xa0", " ").strip() for cell in cells]


def _find_header(
    path: Path, lines: list[str], required: Sequence[str], names: Mapping[str, str]
) -> tuple[int, str, list[str]]:
    """The header's index, delimiter and cells: the first line that lacks the fewest columns."""
    candidates = []
    for index, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in _DELIMITERS:
            cells = _clean(next(_reader([line[: csv.field_size_limit()]], delimiter), []))
            found = {names.get(_key(cell)) for cell in cells}
            missing = [name for name in required if name not in found]
            if any(cells):
                rank = (len(missing), index, -len(cells))
                candidates.append((rank, delimiter, cells, missing))
    if not candidates:
        raise ProblemError(Problem("unreadable file", path, None, "the file is empty."))
    (_, index, _), delimiter, cells, missing = min(candidates, key=lambda each: each[0])
    if missing:
        cause = (
            f"there is no column {' or '.join(missing)}; the line reads {str(cells)[:200]}. "
            f"The table needs a header with {', '.join(required)}, separated by tabs, commas "
            "or semicolons."
        )
        raise ProblemError(Problem("missing column", path, index + 1, cause))
    return index, delimiter, cells


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _records(
    path: Path, lines: list[str], start: int, delimiter: str, width: int
) -> Iterator[tuple[int, list[str]]]:
    """Line numbers and cells. A stray quotation mark never swallows the rows below it."""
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
        yield start + 1, _clean(cells)
        start += length


def _quoted(
    lines: list[str], start: int, delimiter: str, width: int
) -> tuple[list[str] | None, int]:
    """The record that starts at a line and its length in lines; None if its quoting is broken."""
    padding = re.compile(rf'" +(?=[{delimiter}\r\n]|\Z)')
    rest = (lines[index] for index in range(start, len(lines)))
    reader = _reader(islice(rest, 100), delimiter, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        try:
            return next(_reader([padding.sub('"', lines[start])], delimiter, strict=True)), 1
        except csv.Error:
            return None, 1
    spanned = lines[start : start + reader.line_num]
    if len(spanned) > 1 and all(line.count(delimiter) >= max(width - 1, 1) for line in spanned):
        return None, 1
    return cells, len(spanned)


def _cell(value: Any) -> str:
    text = "" if value is None else str(value)
    if _FORMULA.match(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if re.search('["\t\r\n]', text) else text


def _unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell

"""Excel workbooks, read as the text that their cells show."""

import io
import re
import warnings
from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from vivamark.corpus.problems import Problem, ProblemError

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
"""How .xlsx and .ods files start, and how .xls and password-protected ones do."""
MAX_UNPACKED_BYTES = 100_000_000


def read_sheets(path: Path, content: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet, from its first."""
    from openpyxl import load_workbook  # slow to import

    try:
        if sum(one.file_size for one in ZipFile(io.BytesIO(content)).filelist) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 10**6
            cause = f'the workbook holds more than the limit of {limit} MB. Save it as "CSV UTF-8".'
            raise ProblemError(Problem("unreadable file", path, None, cause))
        with warnings.catch_warnings(action="ignore"):  # of styles that it would not write back
            workbook = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = {}
            for sheet in workbook.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # some programs state them wrongly
                    sheets[sheet.title] = [list(map(_shown, row)) for row in sheet.iter_rows()]
            return sheets
    except (BadZipFile, KeyError, OSError, ParseError, ValueError):
        cause = 'the file is no readable .xlsx workbook. Save it as one, or as "CSV UTF-8".'
        raise ProblemError(Problem("unreadable file", path, None, cause)) from None


def _shown(cell: Any) -> str:
    """Excel turns a typed 7:00, 3 May, £120 or 50% into a number with a format."""
    value = cell.value
    if value is None or isinstance(value, str | bool):
        return "" if value is None else str(value)
    # [$€-407] is a currency and a locale, and [Red] a colour.
    style = re.sub(r"\[(?:\$([^\]-]*))?[^\]]*\]", r"\1", cell.number_format.partition(";")[0])
    if isinstance(value, timedelta):
        return "{}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    if isinstance(value, time):
        clock = value.strftime("%I:%M %p" if "AM/PM" in style else "%H:%M")
        return clock.removeprefix("0")
    if isinstance(value, datetime):
        if "mmm" not in style:
            return value.isoformat(" ").removesuffix(" 00:00:00")
        day, year = (value.day if "d" in style else ""), (value.year if "y" in style else "")
        return f"{day} {value:%B} {year}".strip()
    if "%" in style:
        return f"{100 * value:.12g}%"
    if currency := re.search("[£$€]|CHF", style):
        return f"{currency[0]}{value:.2f}".removesuffix(".00")
    return f"{value:.15g}".zfill(len(style) if set(style) == {"0"} else 0)

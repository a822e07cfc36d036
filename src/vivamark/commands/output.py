"""Where a command's rows go, and in what form."""

import json
import math
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TextIO, TypeVar

from tqdm import tqdm

from vivamark.corpus.tables import write_table
from vivamark.errors import InputError

Item = TypeVar("Item")
# A file name that is not UTF-8 cannot be encoded as it stands.
_ENCODING = {"encoding": "utf-8", "errors": "backslashreplace"}


def with_progress(items: Iterable[Item], total: int, unit: str) -> Iterable[Item]:
    """A bar on standard error, if that is a terminal and the work is slow enough to need one."""
    return tqdm(items, total=total, unit=f" {unit}", delay=1, disable=None, leave=False)


def write_rows(
    options: Namespace,
    columns: Sequence[str],
    rows: Iterable[Mapping[str, object]],
    inputs: Iterable[Path | None],
) -> None:
    """Write each row as it comes, as `--output` and `--format` say, never over an input."""
    output: Path | None = options.output
    if output and output.is_file():
        for path in inputs:
            if path and path.exists() and output.samefile(path):
                raise InputError(f"--output would overwrite the input {path}. Name another file.")
    as_json = options.format == "jsonl" or (
        not options.format and output and output.suffix == ".jsonl"
    )
    with _opened(output) as stream:
        remaining = iter(rows)
        # Models load with the first row. If they cannot, not even a header is written.
        rows = chain(list(islice(remaining, 1)), remaining)
        if as_json:
            for row in rows:
                cells = {name: _json_value(row.get(name)) for name in columns}
                stream.write(json.dumps(cells, ensure_ascii=False) + "\n")
        else:
            write_table(stream, columns, rows)
        stream.flush()


def _json_value(value: object) -> object:
    """JSON has no infinite or undefined number, so those become the text "inf" and "nan"."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


@contextmanager
def _opened(output: Path | None) -> Iterator[TextIO]:
    """A file appears under its name only when it is complete."""
    if output is None:
        sys.stdout.reconfigure(**_ENCODING)  # type: ignore[union-attr]
        yield sys.stdout
    elif output.exists() and not output.is_file():  # a pipe or a device
        with _create(output, output) as stream:
            yield stream
    else:
        target = output.resolve()
        partial = target.with_name(f".partial-{os.getpid()}-{target.name}")
        stream = _create(partial, output)
        try:
            with stream:
                if target.exists():
                    partial.chmod(target.stat().st_mode)
                yield stream
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _create(path: Path, shown: Path) -> TextIO:
    try:
        return path.open("w", newline="", **_ENCODING)  # type: ignore[call-overload]
    except OSError as error:
        raise InputError(f"{shown} cannot be written ({error.strerror}).") from None

"""Tells Snakemake which source files a rule runs, since its code trigger sees no imports."""

import hashlib
import re
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A pattern, not `ast`: parsing the whole package would slow every dry run.
_IMPORT = re.compile(r"^\s*from vivamark((?:\.\w+)*) import (\([^)]*\)|.*)", re.MULTILINE)


def call(target: str) -> str:
    """`package.module:function`, with a digest of that module and all that it imports from us."""
    reached: set[Path] = set()
    pending = _files(target.partition(":")[0])
    if not pending:
        raise ValueError(f"vivamark has no module for {target!r}")
    while pending:
        file = pending.pop()
        if file not in reached:
            reached.add(file)
            pending.extend(_imports(file))
    digest = hashlib.sha256("".join(_source(file) for file in sorted(reached)).encode())
    return f"{target}@{digest.hexdigest()[:12]}"


@cache
def _source(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def _files(module: str) -> list[Path]:
    stem = PACKAGE.joinpath(*module.strip(".").split("."))
    return [file for file in (stem.with_suffix(".py"), stem / "__init__.py") if file.is_file()]


@cache
def _imports(file: Path) -> list[Path]:
    found = []
    for module, names in _IMPORT.findall(_source(file)):
        if module:
            found += _files(module)
        for name in re.findall(r"\w+", names):
            found += _files(f"{module}.{name}")
    return found

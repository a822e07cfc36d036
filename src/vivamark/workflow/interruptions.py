"""Finds the outputs of jobs that failed or were killed.

Snakemake deletes a job's outputs before it runs, and later takes a missing file for one that the
user has cleared away. After a changed setting and a fault, it would keep the old results.
"""

from collections.abc import Iterable
from pathlib import Path

FINISHED = "cost:"
"""Begins the last message in the log of a job that has succeeded."""


def unfinished(outputs: Iterable[str], log: str) -> list[str]:
    """The missing outputs, unless the job that makes them last ran to its end."""
    missing = [output for output in outputs if not Path(output).exists()]
    if missing and Path(log).exists() and FINISHED.encode() in Path(log).read_bytes()[-200:]:
        return []
    return missing

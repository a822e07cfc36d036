"""What is wrong with a user's file. Readers stop at the first problem, or list them all."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from vivamark.errors import InputError


@dataclass(frozen=True, slots=True)
class Problem:
    """`row` counts from the file's first line. The workflow goes on if nothing is `fatal`."""

    kind: str
    file: Path
    row: int | None
    cause: str
    fatal: bool = True

    def __str__(self) -> str:
        place = f"{self.file}, row {self.row}" if self.row else self.file
        return f"{place}: {self.cause}"


class ProblemError(InputError):
    """A problem that ends the reading of a file."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


Report = Callable[[Problem], None]


def stop(problem: Problem) -> None:
    """The `Report` of a reader that is not asked to list every problem."""
    if problem.fatal:
        raise ProblemError(problem)


def ignore(problem: Problem) -> None:
    """The `Report` for what does not matter to the caller."""


def read_bytes(path: Path, limit: int) -> bytes:
    """The content of a file of at most `limit` bytes."""
    try:
        if path.stat().st_size <= limit:
            return path.read_bytes()
        cause = f"the file is larger than the limit of {limit // 10**6} MB. Split it."
    except OSError as error:
        cause = f"the file cannot be read ({error.strerror})."
    raise ProblemError(Problem("unreadable file", path, None, cause))

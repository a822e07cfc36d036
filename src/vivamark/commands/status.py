"""What a command tells the user besides its data: messages and an exit status."""

import re
import sys
from enum import IntEnum

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


class Status(IntEnum):
    DONE = 0
    PROBLEMS = 1
    BAD_INPUT = 2
    BAD_MODEL = 3
    NO_KALDI = 4
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def printable(text: str) -> str:
    """Users' text with its control characters spelled out, which a terminal would obey."""
    return _CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


class Failures:
    """Counts the rows that got no result, and remembers the first few to show."""

    def __init__(self, shown: int = 10) -> None:
        self._shown = shown
        self._count = 0
        self._first: list[str] = []

    def add(self, id: str, cause: str) -> None:
        self._count += 1
        if self._count <= self._shown:
            self._first.append(f"  {id}: {cause}")

    def conclude(self, total: int, undone: str) -> Status:
        if not self._count:
            return Status.DONE
        rest = [f"  and {self._count - self._shown:,} more"] if self._count > self._shown else []
        say(
            "\n".join([f"{self._count:,} of {total:,} could not be {undone}:", *self._first, *rest])
        )
        return Status.PROBLEMS

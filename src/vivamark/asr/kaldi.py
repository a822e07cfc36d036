"""Runs Kaldi's and OpenGrm's programs, without a shell.

Kaldi treats some file names as commands, so it only gets paths and keys of our own making.
"""

import logging
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from signal import SIGPIPE

from vivamark.errors import VivamarkError

log = logging.getLogger(__name__)

Command = Sequence[object]
_MESSAGE_LINES = 12


class KaldiError(VivamarkError):
    """A program failed. The text is the end of what it printed."""


def run(*commands: Command, feed: str = "") -> str:
    """Run the commands as a pipe, and return what the last one writes to standard output."""
    with ExitStack() as stack:
        source = stack.enter_context(tempfile.TemporaryFile())
        source.write(feed.encode())
        source.seek(0)
        messages = [stack.enter_context(tempfile.TemporaryFile()) for _ in commands]
        processes: list[subprocess.Popen[bytes]] = []
        for (program, *arguments), message in zip(commands, messages, strict=True):
            upstream = processes[-1].stdout if processes else source
            processes.append(
                subprocess.Popen(
                    [Path(sys.prefix, "bin", str(program)), *map(str, arguments)],
                    stdin=upstream,
                    stdout=subprocess.PIPE,
                    stderr=message,
                )
            )
            if upstream:
                upstream.close()
        output, _ = processes[-1].communicate()
        failures = []
        for command, process, message in zip(commands, processes, messages, strict=True):
            status = process.wait()
            message.seek(0)
            printed = message.read().decode(errors="replace").split("[ Stack-Trace: ]")[0]
            ending = "\n".join(printed.strip().splitlines()[-_MESSAGE_LINES:])
            log.debug("%s", ending)
            # A broken pipe only says that a later program has failed.
            if status not in (0, -SIGPIPE):
                failures.append(f"{command[0]} failed with status {status}:\n{ending}")
    if failures:
        raise KaldiError("\n".join(failures))
    return output.decode()

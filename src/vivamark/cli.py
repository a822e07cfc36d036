"""The `vivamark` command. A subcommand's module is imported only when it runs."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from vivamark.base.machine import SetupError
from vivamark.commands.parser import parse_arguments
from vivamark.commands.status import Status, say
from vivamark.errors import VivamarkError
from vivamark.model.folder import ModelError


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse_arguments(sys.argv[1:] if arguments is None else arguments)
    try:
        return import_module(f"vivamark.commands.{options.command}").run(options)
    except BrokenPipeError:
        # The reader, such as `head`, has gone. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Status.PIPE_CLOSED
    except KeyboardInterrupt:
        return Status.INTERRUPTED
    except (VivamarkError, OSError) as error:
        say(f"vivamark {options.command}: {error}")
        if isinstance(error, ModelError):
            return Status.BAD_MODEL
        return Status.NO_KALDI if isinstance(error, SetupError) else Status.BAD_INPUT

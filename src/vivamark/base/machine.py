"""What this machine and this Python can do."""

import os
from importlib.util import find_spec

from vivamark.errors import VivamarkError


class SetupError(VivamarkError):
    """The work needs the Kaldi environment, which is absent or cannot be built."""


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def has_kaldi() -> bool:
    return find_spec("kalpy") is not None


def require_kaldi() -> None:
    if not has_kaldi():
        raise SetupError(
            "Recordings need Kaldi, which pip cannot install. Run `vivamark setup` once. The "
            "vivamark commands then find it themselves; for Python code, use the interpreter "
            "whose path it prints."
        )

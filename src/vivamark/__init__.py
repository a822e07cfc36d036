"""Marks the spoken answers of language learners."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vivamark.assessor import Assessor

__all__ = ["Assessor"]

# ONNX Runtime reports its use to Microsoft unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> object:
    """Import `Assessor` on demand, so that `--help` and dry runs do not pay for it."""
    if name == "Assessor":
        from vivamark.assessor import Assessor

        return Assessor
    raise AttributeError(f"module 'vivamark' has no attribute {name!r}")

"""Marks the spoken answers of language learners."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from vivamark.assessor import Assessor

__all__ = ["Assessor"]


def __getattr__(name: str) -> object:
    """Import `Assessor` on demand, so that `--help` and dry runs do not pay for it."""
    if name == "Assessor":
        from vivamark.assessor import Assessor

        return Assessor
    raise AttributeError(f"module 'vivamark' has no attribute {name!r}")

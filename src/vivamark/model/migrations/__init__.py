"""Brings a part of an older model folder up to the current format, in a temporary draft.

A step runs at every start, so it is quick, and imports neither torch nor onnx. Once its format is
released it never changes: it spells out the names and sizes of that time.
"""

import atexit
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from vivamark.model.migrations import from_1
from vivamark.model.migrations.draft import Draft, Step

STEPS: dict[int, dict[str, Step]] = {1: from_1.STEPS}
"""By format, and by a part's name in the folder: what takes that part to the next format."""

FORMAT = max(STEPS) + 1


def migrated(model: Path, part: str, files: Iterable[str], found: int) -> Path:
    """The path of a part in the current format, good until the program ends."""
    steps = [STEPS[old][part] for old in range(found, FORMAT) if part in STEPS[old]]
    if not steps:
        return model / part
    scratch = Path(tempfile.mkdtemp(prefix="vivamark-"))
    atexit.register(shutil.rmtree, scratch, ignore_errors=True)
    draft = Draft(scratch / part)
    for name in files:
        draft.fresh(Path(name).relative_to(part)).symlink_to((model / name).absolute())
    for step in steps:
        step(draft)
    return scratch / part

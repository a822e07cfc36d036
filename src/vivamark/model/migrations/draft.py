"""The copy of a part that migrations work on."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any


class Draft:
    """Its files start as links to the user's, so write only through `fresh` or `write_json`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def fresh(self, name: str | Path) -> Path:
        """A path to write a file to, in place of any file of that name."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        return path

    def read_json(self, name: str) -> Any:
        return json.loads((self.folder / name).read_bytes())

    def write_json(self, name: str, content: Any) -> None:
        self.fresh(name).write_text(json.dumps(content), encoding="utf-8")


Step = Callable[[Draft], None]

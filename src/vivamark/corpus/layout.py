"""Where a corpus keeps its files, as its recipe says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vivamark.errors import InputError


@dataclass(frozen=True)
class Subset:
    """A training file or a test set. With `audio`, its recordings are used."""

    table: Path
    audio: Path | None = None
    truth: Path | None = None
    other_recognisers: Mapping[str, Path] = field(default_factory=dict)

    def absent_files(self) -> list[Path]:
        return [path for path in (self.table, self.truth, self.audio) if path and not path.exists()]

    @property
    def present_recognisers(self) -> dict[str, Path]:
        """Other recognisers' files are extras, which most users of a recipe will not have."""
        return {name: path for name, path in self.other_recognisers.items() if path.exists()}


@dataclass(frozen=True)
class Layout:
    """`source` tells users where to get files that they lack."""

    grammar: Path | None
    train: list[Subset]
    test_sets: dict[str, Subset]
    source: str = ""

    @property
    def present_sets(self) -> list[str]:
        """The test sets whose table is there. The others matter only when they are asked for."""
        return [name for name, part in self.test_sets.items() if part.table.exists()]

    def absence(self, paths: list[Path]) -> str:
        """The message for files that the recipe names and the data folder lacks."""
        listed = "".join(f"  {path}\n" for path in dict.fromkeys(paths))
        advice = "Put them there, or correct `data` or the names in the recipe."
        return f"These files are missing:\n{listed}" + f"{self.source} {advice}".strip()


def corpus_layout(corpus: Mapping[str, Any], data: Path) -> Layout:
    """The files of the `corpus` settings, which are named relative to `data`."""

    def locate(name: str | None) -> Path | None:
        return data / Path(name).expanduser() if name else None

    def part(entry: Mapping[str, Any]) -> Subset:
        others = entry.get("other_recognisers", {})
        return Subset(
            table=data / Path(entry["table"]).expanduser(),
            audio=locate(entry.get("audio") or corpus["audio"]),
            truth=locate(entry.get("truth") or entry["table"]),
            other_recognisers={name: path for name in others if (path := locate(others[name]))},
        )

    train = [part(entry) for entry in corpus["train"]]
    test_sets = {name: part(entry) for name, entry in corpus["test_sets"].items()}
    parts = [*train, *test_sets.values()]
    if parts and not (train and corpus["grammar"]):
        raise InputError("The recipe needs both corpus.train and corpus.grammar.")
    if len({each.audio is None for each in parts}) > 1:
        raise InputError("Only some tables have an audio folder. Set corpus.audio for the others.")
    if len({each.table.stem for each in train}) < len(train):
        raise InputError("Two tables in corpus.train have the same file name. Rename one.")
    return Layout(locate(corpus["grammar"]), train, test_sets, corpus["source"])

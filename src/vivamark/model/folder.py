"""The model folder: a manifest and the parts that it vouches for."""

import hashlib
import json
import shutil
from collections.abc import Mapping, Sequence
from enum import Enum
from pathlib import Path

from vivamark.base.pretrained import revisions
from vivamark.errors import VivamarkError
from vivamark.model.migrations import FORMAT, migrated

MANIFEST = "manifest.json"
_MAKE_AGAIN = "Copy the folder again, or make it anew with `vivamark run`."


class Part(Enum):
    """What a model folder can hold, by its name in the folder."""

    GRAMMAR = "grammar.tsv"
    GRADER = "grader"
    JUDGE = "judge"
    DETECTOR = "offtopic"
    RECOGNISER = "asr"


class ModelError(VivamarkError):
    """A model folder that is absent, damaged, of a newer format, or lacks a part that is needed."""


def write_model(model: Path, corpus: str, pretrained: Sequence[str] = (), **parts: Path) -> None:
    """Copy trained parts, named as in `Part`, into a new folder and list their checksums."""
    model.mkdir(parents=True)
    for name, source in parts.items():
        _copy(source, model / Part[name.upper()].value)
    files = {
        file.relative_to(model).as_posix(): {"bytes": file.stat().st_size, "sha256": _digest(file)}
        for file in sorted(model.rglob("*"))
        if file.is_file()
    }
    manifest = {
        "format": FORMAT,
        "corpus": corpus,
        "pretrained": revisions(pretrained),
        "files": files,
    }
    (model / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def _copy(source: Path, target: Path) -> None:
    """Links are followed, so that the copy is complete in itself.

    Modes are not copied: safetensors writes files that only their owner can read.
    """
    if source.is_dir():
        ignore = shutil.ignore_patterns(".snakemake_timestamp")
        shutil.copytree(source, target, ignore=ignore, copy_function=shutil.copyfile)
    else:
        shutil.copyfile(source, target)


class ModelFolder:
    """A model folder whose format and file sizes have been checked.

    Checksums wait until a part is asked for, so transcripts never pay for reading the
    recogniser. Its folder may be left out of a copy that will only grade transcripts.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.format, self.corpus, self._files = self._read_manifest()
        if not (path / Part.RECOGNISER.value).exists():
            for name in self._files_of(Part.RECOGNISER):
                del self._files[name]
        for name, (size, _) in self._files.items():
            if not (path / name).is_file():
                raise self._damaged(f"{name} is missing")
            if (found := (path / name).stat().st_size) != size:
                raise self._damaged(f"{name} has {found:,} bytes instead of {size:,}")

    def holds(self, part: Part) -> bool:
        return bool(self._files_of(part))

    def verified(self, part: Part) -> Path:
        """The path of a part in the current format, once its files have matched their checksums."""
        if not self.holds(part):
            raise ModelError(
                f"The model folder {self.path} holds no {part.name.lower()}. " + _remedy(part)
            )
        for name, (_, checksum) in self._files_of(part).items():
            if _digest(self.path / name) != checksum:
                raise self._damaged(f"{name} does not match its checksum")
        return migrated(self.path, part.value, self._files_of(part), self.format)

    def _files_of(self, part: Part) -> Mapping[str, tuple[int, str]]:
        return {name: file for name, file in self._files.items() if _top(name) == part.value}

    def _read_manifest(self) -> tuple[int, str, dict[str, tuple[int, str]]]:
        if not (self.path / MANIFEST).is_file():
            cause = f"it has no {MANIFEST}" if self.path.is_dir() else "there is no such folder"
            raise ModelError(
                f"{self.path} is not a model folder: {cause}. "
                "`vivamark run` writes one to results/model."
            )
        try:
            manifest = json.loads((self.path / MANIFEST).read_bytes())
            self._check_format(manifest["format"])
            if any(name.startswith("/") or ".." in name.split("/") for name in manifest["files"]):
                raise self._damaged(f"{MANIFEST} lists a file outside the folder")
            return (
                manifest["format"],
                str(manifest["corpus"]),
                {
                    name: (int(file["bytes"]), file["sha256"])
                    for name, file in manifest["files"].items()
                },
            )
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise self._damaged(f"{MANIFEST} cannot be read") from error

    def _check_format(self, found: int) -> None:
        if found > FORMAT:
            raise ModelError(
                f"The model folder {self.path} has format {found}, which is newer than the "
                f"format {FORMAT} that this vivamark reads. Upgrade vivamark."
            )
        if not isinstance(found, int) or found < 1:
            raise ValueError(f"there is no format {found}")

    def _damaged(self, cause: str) -> ModelError:
        return ModelError(f"The model folder {self.path} is damaged: {cause}. {_MAKE_AGAIN}")


def _remedy(part: Part) -> str:
    if part is Part.RECOGNISER:
        return "Give transcripts, or use a model that was trained on recordings."
    return "Use a model that was trained on a corpus with a grammar and labels."


def _top(name: str) -> str:
    return name.partition("/")[0]


def _digest(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()

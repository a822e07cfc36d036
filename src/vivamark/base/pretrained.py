"""Pretrained models: `owner/name` or `owner/name@revision` on Hugging Face, or a local folder."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable, Sequence
from fnmatch import fnmatch
from pathlib import Path
from urllib.parse import quote, unquote

import huggingface_hub as hub

from vivamark.errors import InputError

PINS = Path(__file__).with_name("pretrained_pins.json")
"""The commit that a name stands for when it gives no revision."""
SOURCE_FILE = ".downloaded-from"

_HUB_NAME = re.compile(r"\w[\w.-]*/[\w.-]+(@.+)?")
_DESCRIPTIONS = ["*.json", "*.txt", "*.model", "*.spm"]
# Whole or in shards, but no variant such as model.fp32-00001-of-00002.safetensors.
_WEIGHTS = (
    ["model.safetensors", "model-*-of-*.safetensors"],
    ["pytorch_model.bin", "pytorch_model-*-of-*.bin"],
)


def pinned(name: str) -> str:
    """`owner/name@revision`: the revision that is given, or else the pinned one, or else main."""
    repository, _, revision = name.partition("@")
    revision = revision or json.loads(PINS.read_bytes()).get(repository, "main")
    return f"{repository}@{quote(unquote(revision), safe='')}"  # refs/pr/1 must be one file name


def locate(name: str, downloads: Path) -> Path:
    """The model's own folder, or its place in `downloads`, where each revision has another."""
    local = Path(os.path.expanduser(name))  # noqa: PTH111  pathlib raises for an unknown user
    return downloads / pinned(name) if _HUB_NAME.fullmatch(name) and not local.is_dir() else local


def short_name(folder: Path) -> str:
    """A file name for what is made from a located model. `a/final` and `b/final` get two."""
    digest = hashlib.sha256(os.fsencode(folder)).hexdigest()
    return f"{quote(folder.name.partition('@')[0])[:40]}-{digest[:8]}"


def fetch_model(name: str, folder: Path) -> None:
    """Download a model's configuration, tokeniser and one set of weights into a new folder."""
    [configuration] = _download(name, ["config.json"])
    # Asked for a commit, the client makes only requests that it repeats after a 429.
    repository, commit = name.partition("@")[0], configuration.parent.name
    for weights in _WEIGHTS:
        patterns = _DESCRIPTIONS + weights
        try:
            snapshot = Path(
                hub.snapshot_download(
                    repository, revision=commit, allow_patterns=patterns, ignore_patterns="*/*"
                )
            )
        except OSError as error:
            raise _failure(name, error) from error
        # The cache may hold other weights of this commit too.
        cached = [file.name for file in snapshot.iterdir()]
        if _matching(cached, weights):
            _store(repository, snapshot, _matching(cached, patterns), folder)
            return
    raise InputError(f"{name} on Hugging Face has no PyTorch weights.")


def fetch_files(name: str, files: Sequence[str], folder: Path) -> None:
    """Download the named files of a repository into a new folder, under the same paths."""
    first = _download(name, files)[0]
    _store(name.partition("@")[0], first.parents[files[0].count("/")], files, folder)


def revisions(folders: Iterable[str | Path]) -> dict[str, str]:
    """The commit of each download, by name. A local folder has a digest of its files instead."""
    found = {}
    for folder in map(Path, folders):
        name = "/".join(folder.absolute().parts[-2:])  # a whole path may tell the user's name
        if (folder / SOURCE_FILE).is_file():
            source = json.loads((folder / SOURCE_FILE).read_bytes())
            found[source["name"]] = source["commit"]
        elif folder.is_dir():
            found[name] = f"sha256:{_digest(folder)}"
        else:  # deleted since it was used
            repository, _, revision = unquote(name).partition("@")
            found[repository] = revision or "unknown"
    return found


def _download(name: str, files: Sequence[str]) -> list[Path]:
    repository, _, revision = pinned(name).partition("@")
    try:
        return [
            Path(hub.hf_hub_download(repository, file, revision=unquote(revision)))
            for file in files
        ]
    except (OSError, ValueError) as error:  # the second for a name that the hub does not allow
        raise _failure(name, error) from error


def _failure(name: str, error: Exception) -> InputError:
    # The client blames the connection for any refusal, and keeps the hub's answer as the cause.
    cause = error.__cause__ if isinstance(error.__cause__, OSError) else error
    return InputError(
        f"Could not download {unquote(pinned(name))} from Hugging Face: {cause}\n"
        "Check the name and the revision, or give the path of a folder that holds the model."
    )


def _matching(files: list[str], patterns: list[str]) -> list[str]:
    return [file for file in files if any(fnmatch(file, pattern) for pattern in patterns)]


def _store(repository: str, snapshot: Path, files: Sequence[str], folder: Path) -> None:
    folder.mkdir(parents=True)
    for file in files:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        try:
            os.link((snapshot / file).resolve(), folder / file)  # saves a copy of the weights
        except OSError:  # another file system
            shutil.copyfile(snapshot / file, folder / file)
    source = {"name": repository, "commit": snapshot.name}
    (folder / SOURCE_FILE).write_text(json.dumps(source) + "\n", encoding="utf-8")


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(file for file in folder.iterdir() if file.is_file()):
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()

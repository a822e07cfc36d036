"""The workflow files that the package carries, and the Kaldi environment of a pip install."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import NoReturn

from vivamark.base.machine import SetupError, has_kaldi
from vivamark.errors import InputError

_PACKAGE = Path(__file__).resolve().parent
WORKFLOW = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]
"""The folder with the Snakefile: inside the package, or the root of a checkout."""


def find_recipe(name: str) -> Path:
    """The file of a recipe, given as a bundled one's name, a file, or a folder."""
    path = _find("recipe", name, WORKFLOW / "recipes")
    return path / "config.yaml" if path.is_dir() else path


def find_profile(name: str) -> Path:
    return _find("profile", name, WORKFLOW / "workflow/profiles")


def _find(kind: str, name: str, folder: Path) -> Path:
    bundled = sorted(path.name for path in folder.iterdir() if path.is_dir())
    if name in bundled:
        return folder / name
    if not Path(name).exists():
        raise InputError(f'There is no {kind} "{name}". Give a path, or {" or ".join(bundled)}.')
    return Path(name)


def move_to_kaldi_environment(arguments: Sequence[str]) -> None:
    """Start the command anew in the Kaldi environment, if it needs to and that has been built."""
    if not has_kaldi() and _built(_prefix()) and Path(sys.prefix) != _prefix():
        replace_process(_prefix() / "bin/python", "vivamark", arguments)


def replace_process(python: Path, module: str, arguments: Sequence[str]) -> NoReturn:
    # -P: files in the user's folder must not be taken for modules.
    os.execv(python, [str(python), "-P", "-m", module, *arguments])


def set_up_kaldi_environment(kind: str | None = None) -> Path:
    """The environment's Python, built from envs/<kind>.yaml unless that has been done."""
    from vivamark.environment import unsupported_machine

    if cause := unsupported_machine():
        raise SetupError(cause)
    import fcntl

    prefix = _prefix()
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with prefix.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        built = _built(prefix)
        if not built or (kind and kind != built):
            _build(prefix, kind or "cpu")
    return prefix / "bin/python"


def _build(prefix: Path, kind: str) -> None:
    from vivamark.environment import build_environment

    print(f"Building the Kaldi environment in {prefix}. This is done once.", file=sys.stderr)
    (prefix / "built-from").unlink(missing_ok=True)
    try:
        build_environment(WORKFLOW / "envs" / f"{kind}.yaml", prefix, _requirements())
    except Exception as error:  # rattler's exceptions have no common class
        cause = "pip failed" if isinstance(error, subprocess.CalledProcessError) else error
        raise SetupError(
            f"The Kaldi environment could not be built: {cause}\n"
            "It needs conda-forge, PyPI and some 5 GB of disk. Run `vivamark setup` to try again."
        ) from error
    _link_package(prefix)
    (prefix / "built-from").write_text(kind, encoding="utf-8")


def _link_package(prefix: Path) -> None:
    """Give the environment this very copy of vivamark: its wheel or URL may be long gone."""
    site = next(prefix.glob("lib/python3.*/site-packages"))
    (site / "vivamark").unlink(missing_ok=True)
    (site / "vivamark").symlink_to(_PACKAGE)
    installed = metadata.distribution("vivamark")
    description = site / f"vivamark-{installed.version}.dist-info" / "METADATA"
    description.parent.mkdir(exist_ok=True)
    description.write_text(installed.read_text("METADATA") or "", encoding="utf-8")


def _requirements() -> list[str]:
    """What `vivamark[workflow]` depends on."""
    listed = (line.partition(";") for line in metadata.requires("vivamark") or [])
    return [name.strip() for name, _, marker in listed if not marker or "workflow" in marker]


def _prefix() -> Path:
    """One environment for each installed copy, and a new one when its requirements change."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    home = Path(os.environ.get("VIVAMARK_HOME") or cache / "vivamark")
    files = [*WORKFLOW.glob("envs/*.yaml"), *WORKFLOW.glob("envs/pins/*.txt")]
    specifications = [file.read_bytes() for file in sorted(files)]
    identity = (_PACKAGE, metadata.version("vivamark"), sorted(_requirements()), specifications)
    return home.resolve() / f"env-{hashlib.sha256(repr(identity).encode()).hexdigest()[:12]}"


def _built(prefix: Path) -> str | None:
    marker = prefix / "built-from"
    return marker.read_text(encoding="utf-8") if marker.exists() else None

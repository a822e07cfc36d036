"""Runs one Snakemake job as one call into the package."""

import hashlib
import importlib
import inspect
import logging
import os
import shutil
import sys
import traceback
from pathlib import Path
from typing import Any

from vivamark.errors import VivamarkError


def run_job(job: Any) -> None:
    """Call `params.call` with the rule's named inputs, outputs and other params.

    A function that names them also gets wildcards, `threads`, and `checkpoint`: a file that
    survives a killed job and is only found again by a job with the same inputs and params.
    Outputs are written under a hidden name and renamed when the call has succeeded.
    """
    terminal = os.fdopen(os.dup(2), "w", encoding="utf-8")
    _send_output_to(Path(job.log[0]))
    try:
        _call(job)
    except Exception as error:
        traceback.print_exc()
        expected = isinstance(error, VivamarkError | OSError)
        print(f"\n{error}\n" if expected else traceback.format_exc(), file=terminal, flush=True)
        sys.exit(1)


def _call(job: Any) -> None:
    params = dict(job.params.items())
    module, _, name = params.pop("call").partition("@")[0].partition(":")
    function = getattr(importlib.import_module(f"vivamark.{module}"), name)

    outputs = [Path(output) for output in job.output]
    for output in outputs:
        _remove(_partial(output))
    checkpoint = outputs[0].with_name(f".resume-{outputs[0].name}-{_identity(job)}")
    offered = {**dict(job.wildcards.items()), "threads": job.threads, "checkpoint": checkpoint}
    wanted = inspect.signature(function).parameters
    function(
        **{key: value for key, value in offered.items() if key in wanted and key not in params},
        **{key: _each(value, Path) for key, value in job.input.items()},
        **{key: _each(value, _partial) for key, value in job.output.items()},
        **params,
    )
    for output in outputs:
        _remove(output)
        _partial(output).rename(output)
    for stale in checkpoint.parent.glob(f".resume-{outputs[0].name}-*"):
        _remove(stale)


def _each(value: Any, convert: Any) -> Any:
    return [convert(item) for item in value] if isinstance(value, list) else convert(value)


def _partial(output: str | Path) -> Path:
    return Path(output).with_name(f".partial-{Path(output).name}")


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _identity(job: Any) -> str:
    stamps = [(file, Path(file).stat().st_mtime_ns) for file in map(str, job.input)]
    return hashlib.sha256(repr((stamps, list(job.params))).encode()).hexdigest()[:12]


def _send_output_to(log: Path) -> None:
    """Redirect the descriptors themselves, so that Kaldi's C++ output lands in the log too."""
    with log.open("wb") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("vivamark").setLevel(logging.INFO)

"""Runs one Snakemake job as one call into the package."""

import gc
import hashlib
import importlib
import inspect
import logging
import os
import resource
import shutil
import sys
import time
import traceback
from contextlib import suppress
from glob import escape
from pathlib import Path
from typing import Any, get_type_hints

from vivamark.errors import VivamarkError
from vivamark.workflow.interruptions import FINISHED

log = logging.getLogger(__name__)

# Snakemake itself sets the variables of OpenMP and BLAS.
_THREAD_LIMITS = ("NUMBA_NUM_THREADS", "RAYON_NUM_THREADS")
# At Python's 700, collecting takes half the time of importing torch or transformers.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_FULL_DISK_BYTES = 1_000_000
# A job may outlive a killed Snakemake, and must not write into the files of the rerun's job.
_ATTEMPT = os.urandom(4).hex()


def run_job(job: Any) -> None:
    """Call `params.call` with the rule's named inputs, outputs and other params.

    A function that names them also gets wildcards, `threads`, and `checkpoint`: a file that
    survives a killed job and is only found again by a job with the same inputs and params.
    Outputs are written under a hidden name and renamed when the call has succeeded.
    """
    terminal = os.fdopen(os.dup(2), "w", encoding="utf-8")
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, str(job.threads)))
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        _send_output_to(Path(job.log[0]))
        _call(job)
    except Exception as error:
        expected = isinstance(error, VivamarkError | OSError)
        print(f"\n{error}\n" if expected else traceback.format_exc(), file=terminal, flush=True)
        with suppress(OSError):  # the disk may be full
            traceback.print_exc()
        sys.exit(1)
    finally:
        gc.freeze()  # or Python scans every object once more as it exits


def _call(job: Any) -> None:
    began = time.monotonic()
    params = dict(job.params.items())
    module, _, name = params.pop("call").partition("@")[0].partition(":")
    function = getattr(importlib.import_module(f"vivamark.{module}"), name)
    starting = time.process_time()

    outputs = [Path(output) for output in job.output]
    for output in outputs:
        attempts = f".partial-{'?' * len(_ATTEMPT)}-{escape(output.name)}"
        _remove(*output.parent.glob(attempts), output)
    first = outputs[0]
    checkpoint = first.with_name(f".resume-{first.name}-{_identity(job)}")
    offered = {**dict(job.wildcards.items()), "threads": job.threads, "checkpoint": checkpoint}
    wanted = inspect.signature(function).parameters
    declared = get_type_hints(function)
    try:
        function(
            **{key: value for key, value in offered.items() if key in wanted and key not in params},
            **{key: _each(value, Path) for key, value in job.input.items()},
            **{key: _each(value, _partial) for key, value in job.output.items()},
            **{key: _as_declared(value, declared.get(key, Any)) for key, value in params.items()},
        )
        for output in outputs:
            _partial(output).rename(output)
    except Exception as error:
        # Kaldi, NumPy and ONNX report a failed write without its cause.
        if shutil.disk_usage(first.parent).free < _FULL_DISK_BYTES:
            raise VivamarkError(f"No space left for {first}. Make room and run again.") from error
        raise
    finally:
        _remove(*map(_partial, outputs))
    _remove(*first.parent.glob(f".resume-{escape(first.name)}-*"))
    _log_cost(time.monotonic() - began, job.threads, starting)


def _as_declared(value: Any, declared: Any) -> Any:
    """A section of the configuration becomes the frozen dataclass that the function asks for."""
    if not any(isinstance(item, dict) for item in (value if isinstance(value, list) else [value])):
        return value
    from pydantic import TypeAdapter  # half of the jobs have no such section

    return TypeAdapter(declared).validate_python(value)


def _each(value: Any, convert: Any) -> Any:
    return [convert(item) for item in value] if isinstance(value, list) else convert(value)


def _partial(output: str | Path) -> Path:
    return Path(output).with_name(f".partial-{_ATTEMPT}-{Path(output).name}")


def _remove(*paths: Path) -> None:
    for path in paths:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _identity(job: Any) -> str:
    stamps = [(file, Path(file).stat().st_mtime_ns) for file in map(str, job.input)]
    return hashlib.sha256(repr((stamps, list(job.params))).encode()).hexdigest()[:12]


def _send_output_to(log_file: Path) -> None:
    """Redirect the descriptors themselves, so that Kaldi's C++ output lands in the log too."""
    with log_file.open("wb") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("vivamark").setLevel(logging.INFO)


def _log_cost(seconds: float, threads: int, starting: float) -> None:
    """Exact, where Snakemake's benchmark files sample a long job only every 30 seconds."""
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    log.info(
        "%s %.2f CPU seconds in %.2f s with threads=%d, %.2f to start; peak memory %d MB",
        FINISHED,
        sum(each.ru_utime + each.ru_stime for each in used),
        seconds,
        threads,
        starting,
        max(each.ru_maxrss for each in used) // 1024,
    )

"""`vivamark run`: Snakemake on the workflow that the package carries, in the current folder."""

import os
import sys
from argparse import Namespace
from importlib.util import find_spec
from pathlib import Path
from typing import NoReturn

from vivamark.base.machine import available_cores, has_kaldi
from vivamark.installation import (
    WORKFLOW,
    find_profile,
    find_recipe,
    replace_process,
    set_up_kaldi_environment,
)


def run(options: Namespace) -> NoReturn:
    arguments = snakemake_arguments(options)  # first, so that a misspelt recipe builds nothing
    ready = has_kaldi() and find_spec("snakemake")
    python = Path(sys.executable) if ready else set_up_kaldi_environment()
    os.environ["PATH"] = os.pathsep.join([str(python.parent), os.environ.get("PATH", os.defpath)])
    replace_process(python, "snakemake", arguments)


def snakemake_arguments(options: Namespace) -> list[str]:
    arguments = [*(options.targets or ["main_job"]), "--snakefile", str(WORKFLOW / "Snakefile")]
    arguments += ["--workflow-profile", str(find_profile("default"))]
    if options.profile:
        arguments += ["--profile", str(find_profile(options.profile))]
    if options.cores or not options.profile:
        arguments += ["--cores", str(options.cores or available_cores())]
    if options.recipe:
        arguments += ["--configfile", *(str(find_recipe(name)) for name in options.recipe)]
    settings = [*([f"data={options.data.absolute()}"] if options.data else []), *options.config]
    if settings:
        arguments += ["--config", *settings]
    return [*arguments, *(["--dry-run"] if options.dry_run else []), *options.passed_on]

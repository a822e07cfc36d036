"""Fixtures that run the real workflow."""

import fcntl
import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Workflow:
    """Snakemake on this checkout, in a working directory of a test's own."""

    root = ROOT

    def command(self, directory, *arguments, recipe=ROOT / "tests/workflow/tiny.yaml", cores=2):
        return [
            *(sys.executable, "-m", "snakemake", *map(str, arguments)),
            *("--snakefile", str(ROOT / "Snakefile"), "--directory", str(directory)),
            *("--cores", str(cores), "--configfile", str(recipe)),
        ]

    def run(self, directory, *arguments, succeeds=True, env=None, **options):
        """What Snakemake printed, after checking that it succeeded, or that it did not."""
        done = subprocess.run(
            self.command(directory, *arguments, **options),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=os.environ | (env or {}),
        )
        assert (done.returncode == 0) == succeeds, done.stdout[-6000:]
        return done.stdout


@pytest.fixture(scope="session")
def workflow():
    return Workflow()


@pytest.fixture(scope="session")
def tiny_run(workflow, tmp_path_factory):
    """The working directory after the tiny run, from audio to report. Tests only read it.

    VIVAMARK_TINY_RUN names a directory to keep the run in between test sessions.
    """
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    directory = Path(os.environ.get("VIVAMARK_TINY_RUN") or shared / "tiny").resolve()
    (directory / "work").mkdir(parents=True, exist_ok=True)
    with (directory / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (directory / "results/report.html").exists():
            downloads = ROOT / "work/_pretrained"
            downloads.mkdir(parents=True, exist_ok=True)
            if not (directory / "work/_pretrained").exists():
                (directory / "work/_pretrained").symlink_to(downloads)
            workflow.run(directory)
    return directory


@pytest.fixture(scope="session")
def tiny_model(tiny_run):
    return tiny_run / "results/model"

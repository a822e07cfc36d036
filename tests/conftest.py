"""Fixtures that run the real workflow, and one that makes recordings."""

import fcntl
import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parents[1]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Workflow:
    """Snakemake on this checkout, in a working directory of a test's own."""

    root = ROOT

    def command(self, directory, *arguments, recipe=None, cores=2, prefix=()):
        """`recipe` is a file of settings to lay over the tiny run's."""
        recipes = [ROOT / "tests/workflow/tiny.yaml", *([recipe] if recipe else [])]
        return [
            *map(str, [*prefix, sys.executable, "-m", "snakemake", *arguments]),
            *("--snakefile", str(ROOT / "Snakefile"), "--directory", str(directory)),
            *("--cores", str(cores), "--configfile", *map(str, recipes)),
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

    def plan(self, directory, *arguments, **options):
        """The rules that a dry run would start."""
        printed = self.run(directory, *arguments, "--dry-run", **options)
        rules = set(re.findall(r"^(\w+) +\d+$", printed, re.MULTILINE)) - {"total", "all"}
        assert rules or "Nothing to be done" in printed, printed
        return rules

    def share_downloads(self, directory):
        downloads, link = ROOT / "work/_pretrained", directory / "work/_pretrained"
        downloads.mkdir(parents=True, exist_ok=True)
        link.parent.mkdir(parents=True, exist_ok=True)
        if not link.exists():
            link.symlink_to(downloads)

    def tables(self, directory):
        """The published tables, but for those of run times and versions."""
        files = (directory / "results").glob("*.tsv")
        return {file.name: file.read_text() for file in files if not file.name.startswith("run_")}


@pytest.fixture(scope="session")
def workflow():
    return Workflow()


@pytest.fixture(scope="session")
def make_tiny(workflow, tmp_path_factory):
    """Runs the tiny workflow if a file of it is missing, and gives its working directory.

    VIVAMARK_TINY_RUN names a directory to keep the run in between test sessions.
    """
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    directory = Path(os.environ.get("VIVAMARK_TINY_RUN") or shared / "tiny").resolve()
    directory.mkdir(parents=True, exist_ok=True)

    def make(file, *targets):
        with (directory / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # the other pytest workers wait for the first's run
            if not (directory / file).exists():
                workflow.share_downloads(directory)
                workflow.run(directory, *targets)
        return directory

    return make


@pytest.fixture(scope="session")
def tiny_run(make_tiny):
    """The working directory after the tiny run, from audio to report. Tests only read it."""
    return make_tiny("results/report.html")


@pytest.fixture(scope="session")
def judge_folder(make_tiny):
    """The shipped judge, exported without the rest of the run."""
    folder = "work/demo/grading/judge"
    return make_tiny(folder, folder) / folder


@pytest.fixture
def tiny_copy(tiny_run, tmp_path):
    """A finished tiny run that the test may change."""
    yield shutil.copytree(tiny_run, tmp_path / "copy", symlinks=True)
    shutil.rmtree(tmp_path / "copy")


@pytest.fixture(scope="session")
def tiny_model(tiny_run):
    return tiny_run / "results/model"


@pytest.fixture(scope="session")
def encode():
    def encode(samples, container="wav", codec="pcm_s16le", rate=16000):
        """A file's content, from 16 kHz samples with a row for each channel."""
        channels = np.ascontiguousarray(np.atleast_2d(samples), np.float32)
        layout = "mono" if len(channels) == 1 else "stereo"
        frame = av.AudioFrame.from_ndarray(channels, format="fltp", layout=layout)
        frame.rate, frame.pts = 16000, 0
        content = io.BytesIO()
        with av.open(content, "w", format=container) as file:
            stream = file.add_stream(codec, rate=rate, layout=layout)
            file.mux([*stream.encode(frame), *stream.encode(None)])
        return content.getvalue()

    return encode

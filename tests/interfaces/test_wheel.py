"""The wheel in an empty environment outside the checkout, with only what pip brings."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from vivamark.installation import WORKFLOW


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    python = [sys.executable, "-m"]
    subprocess.run([*python, "build", "--wheel", "--outdir", folder, WORKFLOW], check=True)
    subprocess.run([*python, "venv", "--without-pip", folder / "venv"], check=True)
    pip = [*python, "pip", "--python", folder / "venv/bin/python"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", *folder.glob("*.whl")], check=True)
    return folder / "venv"


@pytest.fixture
def installed(venv, tmp_path):
    """Runs one of the environment's programs in an empty folder, with no conda on PATH."""

    def run(program, *arguments, **more):
        environment = {"PATH": os.defpath, "HOME": tmp_path, "VIVAMARK_HOME": tmp_path / "home"}
        command = [venv / "bin" / program, *arguments]
        return subprocess.run(
            command, cwd=tmp_path, env=environment | more, capture_output=True, encoding="utf-8"
        )

    return run


def test_transcripts_are_graded_as_in_the_workflow(installed, tiny_run, tiny_model, corpus):
    hypotheses = tiny_run / "results/st3_nbest.tsv"
    done = installed(
        "vivamark", "grade", corpus / "st3.csv", "--nbest", hypotheses, "--model", tiny_model
    )
    assert done.stdout == (tiny_run / "results/st3_decisions.tsv").read_text("utf-8"), done.stderr


def test_every_command_imports_and_the_page_is_there(installed):
    code = """
import importlib, pkgutil, vivamark.commands as commands, vivamark.environment
for module in pkgutil.iter_modules(commands.__path__, "vivamark.commands."):
    importlib.import_module(module.name)
from importlib.resources import files
print(*sorted(file.name for file in (files("vivamark.service") / "page").iterdir()))
"""
    done = installed("python", "-c", code)
    assert done.stdout.split() == ["index.html", "practice.css", "practice.js"], done.stderr


def test_recordings_and_training_go_through_the_kaldi_environment(
    installed, venv, assessor, tiny_model, spoken, tmp_path
):
    transcribe = ["vivamark", "transcribe", spoken.path, "--model", tiny_model]
    refused = installed(*transcribe)
    assert (refused.returncode, refused.stdout) == (4, "") and "vivamark setup" in refused.stderr

    # The checkout's environment takes the place of a built one, and runs the wheel's package.
    where = "from vivamark.installation import _prefix; print(_prefix())"
    prefix = Path(installed("python", "-c", where).stdout.strip())
    (prefix / "bin").mkdir(parents=True)
    (prefix / "bin/python").symlink_to(sys.executable)
    (prefix / "built-from").write_text("cpu")
    (prefix / "vivamark").symlink_to(next(venv.glob("lib/*/site-packages/vivamark")))

    heard = installed(*transcribe, PYTHONPATH=prefix)
    words = assessor.transcribe(spoken.path)[0].text
    assert f"{spoken.path.stem}\t1\t{words}\t" in heard.stdout, heard.stderr
    plan = installed("vivamark", "run", "--dry-run", PYTHONPATH=prefix)
    assert plan.returncode == 0, plan.stderr
    assert "st3_dfull.tsv" in plan.stdout and "vivamark/bundled" in plan.stdout + plan.stderr
    assert (tmp_path / ".snakemake").is_dir()

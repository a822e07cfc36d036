"""The tiny run's model behind the Python API, the command line and a real service."""

import io
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import NamedTuple

import httpx
import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

from vivamark import Assessor
from vivamark.cli import main
from vivamark.corpus.audio import read_audio
from vivamark.corpus.responses import read_responses
from vivamark.corpus.tables import read_table


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


class Spoken(NamedTuple):
    prompt: str
    words: str
    path: object
    samples: np.ndarray

    def errors(self, heard):
        return Levenshtein.distance(self.words.split(), heard.split())


@pytest.fixture(scope="session")
def vivamark():
    """Runs the command in this process, which saves importing everything each time."""

    def run(*arguments):
        out, err = io.TextIOWrapper(io.BytesIO(), "ascii"), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            try:
                status = main(list(map(str, arguments)))
            except SystemExit as stop:
                status = stop.code
        out.flush()
        return Outcome(status, out.buffer.getvalue().decode(), err.getvalue())

    return run


@pytest.fixture(scope="session")
def grade(vivamark, tiny_model):
    return lambda *arguments: vivamark(
        "grade", "--model", tiny_model, "--format", "jsonl", *arguments
    )


@pytest.fixture(scope="session")
def assessor(tiny_model):
    return Assessor(tiny_model)


@pytest.fixture(scope="session")
def corpus(tiny_run):
    return tiny_run / "work/demo/data"


@pytest.fixture(scope="session")
def spoken(tiny_run, corpus):
    """The test recording that the model accepts most surely."""
    decisions = read_table(tiny_run / "results/st3_decisions.tsv", ["Id"])
    best = max(decisions, key=lambda row: float(row["Score"]))
    assert best["Judgement"] == "accept"
    responses = read_responses(corpus / "st3.csv", corpus / "audio/st3")
    path = next(response.recording for response in responses if response.id == best["Id"])
    return Spoken(best["Prompt"], best["Hypothesis"], path, read_audio(path))


@pytest.fixture(scope="session")
def own_grammar(tmp_path_factory, assessor):
    """The model's exercises, and some that it has never met."""
    path = tmp_path_factory.mktemp("grammar") / "teacher.csv"
    known = [(each.prompt, text) for each in assessor.grammar.values() for text in each.responses]
    new = [
        ("Ask for two kites", "i'd like two kites please"),
        ("Say that there are none", "none"),
        ("Listed twice", "it is raining"),
        ("To be or not", "to be or not to be"),
        ("Listed twice", "the sun is shining"),
        ("<img src=x onerror=alert(1)>", "a picture"),
    ]
    lines = [f'"{prompt}",{text}\n' for prompt, text in [("Prompt", "Response"), *known, *new]]
    path.write_text("".join(lines), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def serving(tiny_model):
    @contextmanager
    def serve(*options, model=tiny_model, **process):
        command = [sys.executable, "-m", "vivamark", "serve", "--model", model, "--port", "0"]
        command += ["--token", "", *options]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **process) as server:
            try:
                said = ""
                while not (address := re.search(r"http://127\.0\.0\.1:\d+", said)):
                    said += (line := server.stderr.readline())
                    assert line, said
                with httpx.Client(base_url=address[0], trust_env=False, timeout=120) as client:
                    yield client
            finally:
                server.terminate()
            assert "Traceback" not in server.stderr.read()

    return serve


@pytest.fixture(scope="session")
def service_home(tmp_path_factory):
    return tmp_path_factory.mktemp("service")


@pytest.fixture(scope="session")
def service(serving, own_grammar, service_home):
    """A client of the service with its default settings."""
    environment = {"PATH": os.environ["PATH"], "HOME": service_home, "TMPDIR": service_home}
    with serving("--grammar", own_grammar, cwd=service_home, env=environment) as client:
        yield client


@pytest.fixture(scope="session")
def guarded_service(serving, tmp_path_factory):
    """A client that lacks the token `open-sesame`, and the folder of kept recordings."""
    kept = tmp_path_factory.mktemp("guarded") / "kept"
    limits = ["--max-megabytes", "1", "--max-seconds", "10", "--allow-origin", "https://app.test/"]
    with serving("--token", "open-sesame", "--keep-recordings", kept, *limits) as client:
        yield client, kept

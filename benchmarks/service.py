"""The service on loopback: one learner's wait, then eight clients at once."""

import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import httpx
import psutil

from benchmarks.recordings import read_aloud_test
from benchmarks.timing import Timing, seconds
from vivamark.corpus.audio import read_audio
from vivamark.model.folder import ModelFolder

CLIENTS = 8


class Answer(NamedTuple):
    prompt: str
    recording: bytes
    duration_s: float


def measure(data: Path | None, model: Path, load_s: float = 60) -> list[Timing]:
    """Needs real recordings, and a model with a recogniser."""
    if not (data and (data / "read_aloud").is_dir() and (model / "asr").is_dir()):
        return []
    answers = list(islice(_four_second_answers(data), 120))
    with serving(model, data / "read_aloud/referenceGrammar.xml") as (address, server):
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
            # Each prompt is new to the service, so none of these finds its graph ready.
            waits = [seconds(partial(_must_answer, client, answer)) for answer in answers[:21]]
        load = _under_load(address, server, answers, load_s)
    note = (
        f"median of {len(waits)} recordings of about 4 s, with the {ModelFolder(model).corpus} "
        f"model; the slowest took {max(waits):.2f} s"
    )
    return [Timing("service", "", statistics.median(waits), None, note), load]


def _under_load(
    address: str, server: psutil.Process, answers: list[Answer], load_s: float
) -> Timing:
    def client(first: int) -> list[tuple[bool, float]]:
        outcomes = []
        with httpx.Client(base_url=address, trust_env=False, timeout=60) as session:
            for answer in cycle(answers[first::CLIENTS]):
                if time.perf_counter() > start + load_s:
                    break
                try:
                    _must_answer(session, answer)
                    outcomes.append((True, answer.duration_s))
                except httpx.HTTPError:
                    outcomes.append((False, answer.duration_s))
        return outcomes

    start = time.perf_counter()
    with ThreadPoolExecutor(CLIENTS) as pool:
        running = [pool.submit(client, first) for first in range(CLIENTS)]
        megabytes = []
        for _ in range(4):
            time.sleep(load_s / 4)
            megabytes.append(f"{server.memory_info().rss / 1e6:.0f}")
        outcomes = [outcome for each in running for outcome in each.result()]
    elapsed = time.perf_counter() - start
    judged = [duration for succeeded, duration in outcomes if succeeded]
    note = (
        f"{CLIENTS} clients: {len(judged)} answers with {sum(judged):.0f} s of audio, "
        f"{len(outcomes) - len(judged)} errors; "
        f"memory after each quarter {', '.join(megabytes)} MB"
    )
    return Timing("service-load", "", elapsed, None, note)


def _four_second_answers(data: Path) -> Iterator[Answer]:
    for response in read_aloud_test(data):
        content = response.recording.read_bytes()
        duration = len(read_audio(content)) / 16000
        if 3.7 <= duration <= 4.3:
            yield Answer(response.prompt, content, duration)


def _must_answer(client: httpx.Client, answer: Answer) -> None:
    post_recording(client, answer.prompt, answer.recording).raise_for_status()


def post_recording(client: httpx.Client, prompt: str, recording: bytes) -> httpx.Response:
    return client.post("/grade/recording", data={"prompt": prompt}, files={"recording": recording})


@contextmanager
def serving(model: Path, grammar: Path) -> Iterator[tuple[str, psutil.Process]]:
    options = ["--model", model, "--grammar", grammar, "--port", "0", "--token", ""]
    command = [sys.executable, "-m", "vivamark", "serve", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            for line in server.stderr:
                if address := re.search(r"http://127\.0\.0\.1:\d+", line):
                    break
                print(line, end="", file=sys.stderr)
            else:
                raise RuntimeError("The service did not start.")
            # Passed on, so that a server with much to say never waits on a full pipe.
            ThreadPoolExecutor(1).submit(sys.stderr.writelines, server.stderr)
            yield address[0], psutil.Process(server.pid)
        finally:
            server.terminate()
            server.wait()

"""Times grading through the command line, the Python API and the service, on one row and on all."""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx
import psutil

from benchmarks.service import CLIENTS, post_recording, serving
from benchmarks.timing import seconds
from vivamark import Assessor
from vivamark.base.machine import available_cores
from vivamark.corpus.records import Response
from vivamark.corpus.responses import read_responses
from vivamark.corpus.tables import read_table, write_table

COLUMNS = ("interface", "responses", "wall_s", "cpu_s")
SINGLES = 21
Work = Callable[[], object]
Row = tuple[str, int, float, float]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--model", type=Path, required=True)
    parser.add_argument("--audio", type=Path)
    options = parser.parse_args()
    responses = read_responses(options.table, options.audio)
    rows = (
        dict(zip(COLUMNS, (name, count, round(wall, 4), round(cpu, 4)), strict=True))
        for measure in (_command, _api, _service)
        for name, count, wall, cpu in measure(options, responses)
    )
    write_table(sys.stdout, COLUMNS, rows)


def _command(options: argparse.Namespace, responses: list[Response]) -> Iterator[Row]:
    """From a cold start."""

    def grade(table: Path) -> None:
        command = [sys.executable, "-m", "vivamark", "grade", table, "--model", options.model]
        audio = ["--audio", options.audio] if options.audio else []
        subprocess.run([*command, *audio], stdout=subprocess.DEVNULL, check=True)

    def cpu() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    with tempfile.TemporaryDirectory() as folder:
        table, first = read_table(options.table), Path(folder, "first.tsv")
        write_table(first, table.columns, table[:1])
        yield "command", 1, *_median([partial(grade, first)] * 3, cpu)
    yield "command", len(responses), *_median([partial(grade, options.table)], cpu)


def _api(options: argparse.Namespace, responses: list[Response]) -> Iterator[Row]:
    assessor = Assessor(options.model, workers=available_cores())

    def grade(some: list[Response]) -> None:
        for decision in assessor.grade_all(some):
            assert decision.judgement != "error", decision.reason

    grade(responses[-1:])
    singles = [partial(grade, [one]) for one in _spread(responses)]
    yield "api", 1, *_median(singles, time.process_time)
    yield "api", len(responses), *_median([partial(grade, responses)], time.process_time)


def _service(options: argparse.Namespace, responses: list[Response]) -> Iterator[Row]:
    """A request for each response. The CPU time is the server's."""
    with (
        serving(options.model, options.model / "grammar.tsv") as (address, server),
        httpx.Client(base_url=address, trust_env=False, timeout=60) as client,
        ThreadPoolExecutor(CLIENTS) as clients,
    ):
        grade, cpu = partial(_post, client), partial(_cpu_of, server)
        yield "service", 1, *_median([partial(grade, one) for one in _spread(responses)], cpu)
        yield "service", len(responses), *_median([lambda: [*clients.map(grade, responses)]], cpu)


def _spread(responses: list[Response]) -> list[Response]:
    """Neighbouring rows tend to share their prompt, which would then be found ready."""
    return responses[:: max(1, len(responses) // SINGLES)][:SINGLES]


def _post(client: httpx.Client, one: Response) -> None:
    if one.recording:
        answer = post_recording(client, one.prompt, one.recording.read_bytes())
    else:
        answer = client.post("/grade", json={"prompt": one.prompt, "transcript": one.recognised})
    answer.raise_for_status()


def _cpu_of(process: psutil.Process) -> float:
    return sum(process.cpu_times()[:2])


def _median(works: list[Work], cpu: Callable[[], float]) -> tuple[float, float]:
    """The median wall-clock time, and the mean CPU time, whose clock is too coarse for one."""
    before = cpu()
    wall = statistics.median(map(seconds, works))
    return wall, (cpu() - before) / len(works)


if __name__ == "__main__":
    main()

"""What a benchmark reports, and how it is timed."""

import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Timing:
    """Seconds that vivamark and a peer, if there is one, take for one job on the same cores."""

    benchmark: str
    peer: str
    ours_s: float
    peer_s: float | None
    note: str = ""


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start

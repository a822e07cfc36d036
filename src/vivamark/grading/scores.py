"""The table in which systems hand their scores to evaluation."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from vivamark.corpus.tables import write_table

COLUMNS = ("system", "Id", "Score", "threshold", "tuned_on")


@dataclass(frozen=True)
class SystemScores:
    """A system's scores on a test set. It accepts where the score reaches the threshold."""

    system: str
    ids: Sequence[str]
    scores: Iterable[float]
    threshold: float = 0.5
    tuned_on: str = "none"


def write_scores(path: Path, systems: Iterable[SystemScores]) -> None:
    rows = (
        dict(zip(COLUMNS, (one.system, id, float(score), one.threshold, one.tuned_on), strict=True))
        for one in systems
        for id, score in zip(one.ids, one.scores, strict=True)
    )
    write_table(path, COLUMNS, rows)

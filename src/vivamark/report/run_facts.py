"""Tables that say how a run was made: its settings, versions, times and unused rows."""

import json
import platform
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

import pandas as pd

from vivamark.base.pretrained import revisions
from vivamark.corpus.tables import read_table, write_table

PACKAGES = (
    *("vivamark", "snakemake", "kalpy-kaldi", "torch", "transformers", "onnxruntime"),
    *("lightgbm", "gensim", "scikit-learn", "numba", "numpy", "av"),
)


def write_settings(path: Path, corpus: str, config: Mapping[str, Any]) -> None:
    rows = ({"corpus": corpus, "setting": key, "value": value} for key, value in _flatten(config))
    write_table(path, ["corpus", "setting", "value"], rows)


def write_versions(path: Path, corpus: str, pretrained: Sequence[str]) -> None:
    versions = {"python": platform.python_version()}
    for name in PACKAGES:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    # Kaldi is a conda package with no Python metadata.
    for record in Path(sys.prefix, "conda-meta").glob("kaldi-[0-9]*.json"):
        versions["kaldi"] = record.name.split("-")[1]
    versions |= revisions(pretrained)
    rows = ({"corpus": corpus, "program": name, "version": v} for name, v in versions.items())
    write_table(path, ["corpus", "program", "version"], rows)


def write_times(path: Path, corpus: str, benchmarks: Path) -> None:
    """Sum Snakemake's benchmark files by rule, which is how each one's path begins."""
    jobs = pd.DataFrame(
        (
            (
                re.split(r"[./]", file.relative_to(benchmarks).as_posix())[0],
                job["s"],
                job["max_rss"],
            )
            for file in benchmarks.rglob("*.tsv")
            if file.stat().st_size  # a job that is killed or still running leaves its file empty
            for job in read_table(file, ["s"], ["max_rss"])
        ),
        columns=["stage", "s", "max_rss"],
    )
    figures = jobs.set_index("stage").apply(pd.to_numeric, errors="coerce")
    stages = figures.groupby("stage").agg(
        jobs=("s", "size"), seconds=("s", "sum"), memory_mb=("max_rss", "max")
    )
    stages = stages.round({"seconds": 1, "memory_mb": 0}).astype({"memory_mb": "Int64"})
    stages = stages.sort_values(["seconds", "stage"], ascending=[False, True])
    rows = stages.reset_index().assign(corpus=corpus).to_dict("records")
    write_table(path, ["corpus", "stage", "jobs", "seconds", "memory_mb"], rows)


def write_left_out(path: Path, corpus: str, lists: Sequence[Path]) -> None:
    """Join the lists of rows that training could not use."""
    rows = (
        {"corpus": corpus, "Id": row["Id"], "cause": row["Cause"]}
        for table in lists
        for row in read_table(table, ["Id", "Cause"])
    )
    write_table(path, ["corpus", "Id", "cause"], rows)


def _flatten(settings: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in settings.items():
        if isinstance(value, Mapping) and value:
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", json.dumps(value, ensure_ascii=False, default=str)

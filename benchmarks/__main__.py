"""Runs the benchmarks and writes their table. Each module's `measure` gives its rows."""

import argparse
import importlib
import sys
from pathlib import Path

from vivamark.corpus.tables import write_table

NAMES = ("wmd", "transcribe", "offtopic", "service")
COLUMNS = ("benchmark", "peer", "ours_s", "peer_s", "ratio", "note")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=NAMES, help=f"of {', '.join(NAMES)}")
    parser.add_argument("--data", type=Path, help="the folder that holds the real corpora")
    parser.add_argument("--model", type=Path, default=Path("results/model"))
    parser.add_argument("--output", type=Path, default=Path("results/benchmarks.tsv"))
    options = parser.parse_args()
    rows = []
    for name in options.names:
        timings = importlib.import_module(f"benchmarks.{name}").measure(options.data, options.model)
        if not timings:
            print(f"{name}: not run; it needs other data or another model", file=sys.stderr)
        for each in timings:
            figures = (each.ours_s, each.peer_s, each.peer_s and each.peer_s / each.ours_s)
            rounded = ("" if value is None else round(value, 3) for value in figures)
            cells = (each.benchmark, each.peer, *rounded, each.note)
            print(*cells, sep="\t", file=sys.stderr)
            rows.append(dict(zip(COLUMNS, cells, strict=True)))
        write_table(options.output, COLUMNS, rows)


if __name__ == "__main__":
    main()

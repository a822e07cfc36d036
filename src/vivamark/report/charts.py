"""The report's plots. Each is drawn from rows of a result table, and returned as an SVG address."""

import base64
import io
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from vivamark.report.cells import finite

Rows = Sequence[Mapping[str, str]]

# Okabe and Ito's palette, which stays distinct with colour blindness.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_GUIDE: dict[str, Any] = {"color": "#586472", "linewidth": 0.8, "linestyle": ":"}
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "vivamark",
    "text.parse_math": False,
    "font.size": 9,
    "font.sans-serif": ["Helvetica", "Arial", "DejaVu Sans"],
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": "#8a94a0",
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8ecf0",
    "legend.frameon": False,
}


@matplotlib.rc_context(_STYLE)
def lines(
    rows: Rows,
    systems: Sequence[str],
    x: tuple[str, str],
    y: tuple[str, str],
    diagonal: bool = False,
    joined: bool = True,
    chosen_x: str = "",
) -> str:
    """A curve for each of `systems`. `x` and `y` are a column and its label."""
    axes = _axes(x[1], y[1])
    if diagonal:
        axes.plot([0, 1], [0, 1], **_GUIDE)
    if chosen_x:
        axes.axvline(float(chosen_x), **_GUIDE)
    by_system = grouped(rows, "system")
    for system, colour in zip(systems, cycle(COLOURS)):
        points = by_system.get(system, [])
        # A rule has two scores, and no operating point between them.
        few = len(points) <= 2
        if points:
            axes.plot(
                _numbers(points, x[0]),
                _numbers(points, y[0]),
                label=system,
                color=colour,
                linewidth=1.5 if joined and not few else 0,
                marker="o" if few or not joined else "",
                markersize=3.5,
                zorder=3 if few or system == systems[0] else 2,
            )
    return _address(axes)


@matplotlib.rc_context(_STYLE)
def calibration(rows: Rows, systems: Sequence[str]) -> str:
    """A dot for each bin of scores. Its area shows the responses, as small bins are mere noise."""
    axes = _axes("Mean score in a bin", "Share that is correct")
    axes.plot([0, 1], [0, 1], **_GUIDE)
    by_system = grouped(rows, "system")
    for system, colour in zip(systems, cycle(COLOURS)):
        if bins := by_system.get(system):
            sizes = np.array(_numbers(bins, "responses"))
            x, y = _numbers(bins, "mean_score"), _numbers(bins, "share_correct")
            axes.scatter(x, y, 4 + 300 * sizes / sizes.sum(), colour, alpha=0.75, clip_on=False)
            axes.plot([], [], "o", color=colour, label=system)
    return _address(axes)


@matplotlib.rc_context(_STYLE)
def distances(rows: Rows) -> str:
    """Dfull by `distance` for each `embedding`, with its interval and the published figure."""
    axes = _axes("Distance", "Dfull")
    places = {name: place for place, name in enumerate(grouped(rows, "distance"))}
    embeddings = grouped(rows, "embedding")
    offsets = np.linspace(-0.4, 0.4, len(embeddings) + 2)[1:-1]
    for (name, points), offset, colour in zip(embeddings.items(), offsets, cycle(COLOURS)):
        x = [places[point["distance"]] + offset for point in points]
        bounds = _numbers(points, "Dfull_low"), _numbers(points, "Dfull_high")
        axes.vlines(x, *bounds, color=colour, linewidth=1.2)
        axes.plot(x, _numbers(points, "Dfull"), "o", color=colour, markersize=4.5, label=name)
        published = _numbers(points, "published_Dfull")
        axes.plot(x, published, "D", color=colour, markerfacecolor="white", markersize=4.5)
    axes.set_xticks(list(places.values()), list(places))
    axes.grid(axis="x", visible=False)
    return _address(axes)


def grouped(rows: Iterable[Mapping[str, str]], name: str) -> dict[str, list[Mapping[str, str]]]:
    """Rows by the value of a column, in the order in which the values first appear."""
    groups = defaultdict(list)
    for row in rows:
        groups[row[name]].append(row)
    return dict(groups)


def _numbers(rows: Rows, name: str) -> list[float]:
    return [finite(row[name]) for row in rows]


def _axes(x_label: str, y_label: str) -> Axes:
    return Figure(figsize=(3.9, 3.2)).add_subplot(xlabel=x_label, ylabel=y_label)


def _address(axes: Axes) -> str:
    figure = axes.get_figure(root=True)
    assert figure is not None
    # Fixed margins: a layout engine would draw each figure twice.
    figure.subplots_adjust(left=0.16, right=0.97, bottom=0.15, top=0.86)
    if axes.get_legend_handles_labels()[0]:
        figure.legend(loc="upper center", ncols=3, columnspacing=1, handlelength=1.2, fontsize=8)
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()

"""The marks that every view shares: class by shape and colour, category by a halo."""

import html
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from playground.drawing import palette
from playground.maths.arrays import Indices, Points
from playground.maths.solution import Category
from playground.scene import words
from playground.scene.model import View
from playground.scene.outcome import Outcome

Trace: TypeAlias = dict[str, Any]
Figure: TypeAlias = dict[str, Any]

NUMBERED_UP_TO = 15
DASHED, DOTTED = "9px,7px", "3px,5px"
CLASS_SYMBOLS = {-1: "square", 1: "circle"}
HALOS = {  # the symbol, and its size relative to the point's
    Category.ON_MARGIN: ("circle-open", 2.1),
    Category.INSIDE_MARGIN: ("diamond-open", 1.9),
    Category.ON_BOUNDARY: ("square-open", 1.9),
    Category.MISCLASSIFIED: ("x", 2.1),
}


def plain(text: str) -> str:
    """Plotly reads tags and entities in its labels, and a user's text must stay text."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def point_size(count: int) -> float:
    return float(np.interp(np.log10(max(count, 1)), [1.2, 1.8, 2.3, 3, 4], [13, 11, 8.5, 6, 3.5]))


def class_marker(label: int, size: float) -> Trace:
    return {
        "symbol": CLASS_SYMBOLS[label],
        "size": size * (1 if label > 0 else 0.9),
        "color": palette.CLASS[label],
        "line": {"color": palette.PAPER, "width": size / 12},
    }


def halo_marker(category: Category, size: float) -> Trace:
    symbol, factor = HALOS[category]
    color = palette.CATEGORY[category]
    width = size / 3.4 if symbol.endswith("-open") else 0
    return {
        "symbol": symbol,
        "size": size * factor,
        "color": color,
        "line": {"color": color, "width": width},
    }


def scatter(points: Points, mode: str, **style: Any) -> Trace:
    """A 2-D or a 3-D trace, by the number of columns."""
    coordinates = dict(zip("xyz", points.T.tolist(), strict=False))
    kind = "scatter3d" if "z" in coordinates else "scatter"
    return {"type": kind, "mode": mode, "hoverinfo": "skip", **coordinates, **style}


def line(points: Points, color: str, width: float, dash: str = "solid", **style: Any) -> Trace:
    return scatter(points, "lines", line={"color": color, "width": width, "dash": dash}, **style)


def area(outline: Points, color: str, **style: Any) -> Trace:
    return scatter(outline, "none", fill="toself", fillcolor=color, **style)


def text(
    points: Points, texts: Sequence[str], color: str, size: float, where: str = "middle center"
) -> Trace:
    font = {"color": color, "size": size}
    return scatter(points, "text", text=[*map(plain, texts)], textfont=font, textposition=where)


def points_at(
    positions: Points,
    outcome: Outcome,
    view: View,
    size: float,
    shown: Indices | None = None,
) -> list[Trace]:
    """Each point at its row of `positions`, with its class's mark and its category's halo."""
    shown = np.arange(len(positions)) if shown is None else shown
    traces = []
    if outcome.solution:
        categories = np.array(outcome.solution.categories, dtype=object)[shown]
        for category in HALOS:
            rows = shown[categories == category]
            name = f"{words.CATEGORY_NAMES[category]}: {words.CATEGORY_CONDITIONS[category]}"
            meta = {"role": "halo", "category": category, "indices": rows.tolist()}
            marker = halo_marker(category, size)
            traces.append(scatter(positions[rows], "markers", marker=marker, name=name, meta=meta))
    for label in (-1, 1):
        rows = shown[outcome.labels[shown] == label]
        meta = {"role": "class", "label": label, "indices": rows.tolist()}
        name, marker = plain(words.class_name(view, label)), class_marker(label, size)
        traces.append(scatter(positions[rows], "markers", marker=marker, name=name, meta=meta))
    if view.selection is not None:
        traces.append(selection_ring(positions, view.selection, size))
    return traces


def selection_ring(positions: Points, index: int, size: float) -> Trace:
    """A soft disc, which cannot be taken for a category's halo."""
    marker = {"symbol": "circle", "size": 2.2 * size + 14, "color": palette.INK, "opacity": 0.2}
    meta = {"role": "selection", "indices": [index]}
    return scatter(positions[[index]], "markers", marker=marker, meta=meta)


def axis(title: str = "", /, **settings: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 6},
        "gridcolor": palette.GRID,
        "zerolinecolor": palette.AXIS,
        "exponentformat": "power",
        "automargin": True,
        "fixedrange": True,
    } | settings


def figure(traces: list[Trace], **layout: Any) -> Figure:
    defaults = {
        "paper_bgcolor": palette.PAPER,
        "plot_bgcolor": palette.PAPER,
        "font": {"color": palette.INK, "size": 14, "family": "Source Sans, sans-serif"},
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "showlegend": False,
        "hovermode": "closest",
    }
    return {"data": traces, "layout": defaults | layout}

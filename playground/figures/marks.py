"""The marks that every view shares: class by shape and colour, category by a ring."""

import html
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from playground.figures import palette
from playground.maths.arrays import Indices, Points, Vector
from playground.maths.solution import Category
from playground.scene import descriptions
from playground.scene.outcome import Outcome
from playground.scene.view import View

Trace: TypeAlias = dict[str, Any]
Figure: TypeAlias = dict[str, Any]

NUMBERED_UP_TO = 15
DASHED, DOTTED = "8px,6px", "3px,4px"
AXIS_ROLE = {"meta": {"role": "axis"}}  # on traces that stand in for Plotly's own axes
CLASS_SYMBOLS = {-1: "square", 1: "circle"}
RINGS = {  # the cue that is not colour: a symbol, and its outline's dashes
    Category.ON_MARGIN: ("circle", "solid"),
    Category.INSIDE_MARGIN: ("circle", "4px,3px"),
    Category.ON_BOUNDARY: ("diamond", "solid"),
    Category.MISCLASSIFIED: ("circle-x", "solid"),
}


def plain(text: str) -> str:
    """Plotly reads tags and entities in its labels, and a user's text must stay text."""
    return html.escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def point_size(count: int) -> float:
    """In pixels. The more points there are, the smaller each is drawn."""
    sizes = [15, 11.5, 9, 6, 3.5]
    return round(float(np.interp(np.log10(max(count, 1)), [1.1, 1.8, 2.3, 3, 4], sizes)), 1)


def radii(outcome: Outcome, size: float) -> Vector:
    """How far each point's mark reaches, with the largest ring that its category can have."""
    reach = np.full(len(outcome.labels), 0.62 * size)
    if solution := outcome.solution:
        reach[solution.multipliers > 0] = 1.22 * size
        reach[solution.undecided] = 1.55 * size  # a diamond's corners stand out
    return reach


def class_marker(label: int, size: float) -> Trace:
    return {
        "symbol": CLASS_SYMBOLS[label],
        "size": size * (1 if label > 0 else 0.88),
        "color": palette.CLASS[label],
        "line": {"color": palette.PAPER, "width": size / 12},
    }


def ring_marker(category: Category, size: float | list[float], width: float = 1.8) -> Trace:
    symbol, dash = RINGS[category]
    outline = {"color": palette.CATEGORY[category], "width": width, "dash": dash}
    wash = palette.color(f"{category.value}-wash")
    return {"symbol": symbol, "size": size, "color": wash, "opacity": 1, "line": outline}


def scatter(points: Points, mode: str, **style: Any) -> Trace:
    """A 2-D or a 3-D trace, by the number of columns. A row of NaN breaks a line."""
    coordinates = dict(zip("xyz", points.T.tolist(), strict=False))
    kind = "scatter3d" if "z" in coordinates else "scatter"
    return {"type": kind, "mode": mode, **coordinates, **style}


def line(points: Points, color: str, width: float, dash: str = "solid", **style: Any) -> Trace:
    return scatter(points, "lines", line={"color": color, "width": width, "dash": dash}, **style)


def area(outline: Points, color: str, **style: Any) -> Trace:
    return scatter(outline, "none", fill="toself", fillcolor=color, **style)


def boxes(lows: Points, highs: Points, color: str) -> Trace:
    """Rectangles between these corners, such as bars."""
    (x0, y0), (x1, y1), gap = lows.T, highs.T, np.full(len(lows), np.nan)
    outlines = np.array([[x0, x1, x1, x0, gap], [y0, y0, y1, y1, gap]])
    return area(outlines.T.reshape(-1, 2), color)


def text(
    points: Points, texts: Sequence[str], color: str, size: float, where: str = "middle center"
) -> Trace:
    """Plain text at each point. `where` is "middle left", "middle center" or "middle right"."""
    font = {"color": color, "size": size}
    return scatter(points, "text", text=[*map(plain, texts)], textfont=font, textposition=where)


def tips(points: Points, texts: Sequence[str]) -> Trace:
    """Draws nothing. On hover or tap, the page shows the text of the nearest of these points."""
    lines = [plain(text).replace("\n", "<br>") for text in texts]
    return scatter(points, "none", hovertext=lines)


def points_at(
    positions: Points, outcome: Outcome, view: View, size: float, shown: Indices | None = None
) -> list[Trace]:
    """Each point at its row of `positions`, over its category's ring, which grows with λ."""
    shown = np.arange(len(positions)) if shown is None else shown
    traces = []
    if solution := outcome.solution:
        support = shown[solution.multipliers[shown] > 0].tolist()
        growth = np.sqrt(solution.multipliers / (solution.multipliers.max() or 1))
        for category in RINGS:
            rows = np.array([i for i in support if solution.categories[i] is category], np.intp)
            sizes = (size * (1.7 + 0.6 * growth[rows])).round().tolist()
            marker = ring_marker(category, sizes, width=round(0.6 + size / 10, 1))
            meta = {"role": "ring", "category": category, "indices": rows.tolist()}
            name = descriptions.category_name(category)
            traces.append(scatter(positions[rows], "markers", marker=marker, name=name, meta=meta))
    chosen = shown[shown == view.selection]
    disc = {"symbol": "circle", "size": 2.3 * size + 12, "color": palette.color("selection")}
    meta = {"role": "selection", "indices": chosen.tolist()}
    traces.append(scatter(positions[chosen], "markers", marker=disc, meta=meta))
    for label in (-1, 1):
        rows = shown[outcome.labels[shown] == label]
        meta = {"role": "class", "label": label, "indices": rows.tolist()}
        name, marker = plain(descriptions.class_name(view, label)), class_marker(label, size)
        traces.append(scatter(positions[rows], "markers", marker=marker, name=name, meta=meta))
    return traces


def figure(traces: list[Trace], **layout: Any) -> Figure:
    """These traces, with the page's colours and font."""
    defaults = {
        "paper_bgcolor": palette.PAPER,
        "plot_bgcolor": palette.PAPER,
        "font": {"color": palette.INK, "size": 14, "family": "Source Sans, Arial, sans-serif"},
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "showlegend": False,
    }
    return {"data": traces, "layout": defaults | layout}

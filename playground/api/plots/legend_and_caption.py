"""Adds what the page draws around a figure: the legend, a caption and the tip of each point."""

import textwrap
from collections import Counter
from typing import Any

import numpy as np
from plotly import graph_objects

from playground.api.plots.plot_input import Subject
from playground.figures import marks, palette
from playground.figures.marks import Trace
from playground.maths.solution import Category
from playground.scene import descriptions
from playground.text.language import _, notated, whole
from playground.text.numbers import decision, number

SIZE = {"width": 820, "height": 600}
CAPTION_CHARACTERS = 110
LINE_PIXELS = 19
MARKER_SCALE_IN_3D = 0.6  # Plotly's markers are larger in 3-D, and its lines thinner
RINGS_IN_3D = {"circle": "circle-open", "diamond": "diamond-open", "circle-x": "circle-open"}


def role(trace: Trace) -> str:
    return trace.get("meta", {}).get("role", "")


def keyed(traces: list[Trace], subject: Subject) -> list[Trace]:
    """The traces that are not empty, each with its entry in the legend and its tip."""
    drawn = [trace for trace in traces if trace["type"] == "heatmap" or len(trace["x"])]
    return [_keyed(trace, subject) for trace in drawn]


def finished(traces: list[Trace], layout: dict[str, Any], *caption: str) -> graph_objects.Figure:
    """The figure under its caption, each part of which starts a line."""
    lines = [line for part in caption for line in textwrap.wrap(part, CAPTION_CHARACTERS)]
    top = 24 + LINE_PIXELS * len(lines)
    title = {"text": "<br>".join(map(marks.plain, lines)), "font": {"size": 14}}
    frame = {
        "template": "none",
        "showlegend": True,
        "legend": {"itemsizing": "constant", "yanchor": "top", "y": 1},
        "title": title
        | {"x": 0.01, "y": 1, "yanchor": "top", "pad": {"t": 22 if lines[1:] else 12}},
        "margin": {"l": 64, "r": 16, "t": top + layout["margin"]["t"], "b": 60},
    }
    if "scene" in layout:
        frame["margin"] = {"l": 0, "r": 0, "t": top, "b": 0}
    data = [_in_3d(trace) if trace["type"] == "scatter3d" else trace for trace in traces]
    figure = {"data": data, "layout": SIZE | layout | frame}
    return graph_objects.Figure(palette.in_light_theme(figure))


def titled(name: str) -> dict[str, Any]:
    return {"title": {"text": marks.plain(name)}}


def _keyed(trace: Trace, subject: Subject) -> Trace:
    solution, name = subject.outcome.solution, trace.get("name")
    if role(trace) == "class":
        indices = trace["meta"]["indices"]
        tips = [_tip(subject, i) for i in indices]
        hover = {"customdata": indices, "hovertext": tips, "hoverinfo": "text"}
        return trace | hover | {"showlegend": True, "legendrank": 1}
    if role(trace) == "ring" and solution:
        category = trace["meta"]["category"]
        count = Counter[Category](solution.categories)[category]
        condition = descriptions.category_condition(category, subject.outcome.settings)
        name = marks.plain(f"{descriptions.category_name(category, count)} ({whole(count)})")
        name += f"<br>{marks.plain(condition)}"
        return trace | {"name": name, "showlegend": True, "legendrank": 2, "hoverinfo": "skip"}
    return {"hoverinfo": "skip", "showlegend": bool(name)} | trace


def _tip(subject: Subject, i: int) -> str:
    heading = _("Point {number} (row {index})", number=i + 1, index=i)
    if (solution := subject.outcome.solution) is None:
        return heading
    return f"{heading}<br>" + notated(
        "{y}(x) = {value}, {λ} = {multiplier}",
        value=decision(solution.values[i]),
        multiplier=number(solution.multipliers[i], 4),
    )


def _in_3d(trace: Trace) -> Trace:
    """The trace, in the few symbols and dashes that Plotly has in 3-D."""
    if line := trace.get("line"):
        dash = "solid" if line["dash"] == "solid" else "dash"
        if line["color"] == palette.AXIS:  # a translucent colour all but vanishes
            trace, line = trace | {"opacity": 0.4}, line | {"color": palette.MUTED}
        return trace | {"line": line | {"dash": dash, "width": 2.5 * line["width"]}}
    if (marker := trace.get("marker")) is None:
        return trace
    solid = {"size": np.multiply(marker["size"], MARKER_SCALE_IN_3D).tolist(), "line": {"width": 0}}
    if role(trace) == "ring":
        solid |= {"symbol": RINGS_IN_3D[marker["symbol"]], "color": marker["line"]["color"]}
        solid["size"] = marker["size"]  # a list of sizes is drawn half as large as one size
    return trace | {"marker": marker | solid}

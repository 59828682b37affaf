"""The multipliers, the margin's width and the categories against log C."""

import math

import numpy as np

from playground.drawing import marks, palette
from playground.drawing.marks import Figure, Trace
from playground.maths.arrays import Vector
from playground.maths.solution import Category
from playground.numerics import terms
from playground.numerics.path import PATH_VALUES, Path
from playground.scene import words

MOST_LINES = 200


def path_figure(path: Path, labels: Vector, C: float, selection: int | None) -> Figure:
    shown = terms.largest(np.count_nonzero(path.multipliers, axis=0), MOST_LINES, selection)
    traces = [
        _lines(path, shown[labels[shown] == label].tolist(), palette.CLASS[label], 1.3)
        for label in (-1, 1)
    ]
    if selection is not None:
        traces.append(_lines(path, [selection], palette.INK, 4))
    traces.append(_series(path.C, path.widths.tolist(), "margin", palette.INK, "circle", "y2"))
    for category, (symbol, _) in marks.HALOS.items():
        name, color = words.CATEGORY_NAMES[category], palette.CATEGORY[category]
        counts = _series(path.C, path.counts[category], name, color, symbol, "y3")
        traces.append(counts | {"showlegend": True})
    none = Category.NOT_SUPPORT
    others = _series(path.C, path.counts[none], "λ = 0", palette.MUTED, "circle", "y3")
    traces.append(others | {"showlegend": True})

    now = {"type": "line", "x0": C, "x1": C, "yref": "paper", "y0": 0, "y1": 1}
    span = [math.log10(PATH_VALUES[0]) - 0.2, math.log10(PATH_VALUES[-1]) + 0.2]
    return marks.figure(
        traces,
        xaxis=marks.axis("C", anchor="y3", range=span, dtick=1, type="log"),
        yaxis=_log_axis("λᵢ", path.multipliers[:, shown], [0.6, 1]),
        yaxis2=_log_axis("2/‖w‖", path.widths, [0.34, 0.55]),
        yaxis3=marks.axis("points", domain=[0, 0.29], nticks=4),
        shapes=[now | {"line": {"color": palette.INK, "width": 2.5}}] if math.isfinite(C) else [],
        showlegend=True,
        legend={"orientation": "h", "y": 1, "yanchor": "bottom", "font": {"size": 12}},
        hovermode="x",
        hoverdistance=-1,
    )


def _log_axis(title: str, values: Vector, domain: list[float]) -> dict[str, object]:
    """On a linear axis the huge values at one end would make all the others look like 0."""
    drawn = values[(values > 0) & np.isfinite(values)]
    decades = np.ptp(np.log10(drawn)) if drawn.size else 0
    if decades < 1.25:
        return marks.axis(title, domain=domain, type="log", nticks=4, tickformat="~g")
    return marks.axis(title, domain=domain, type="log", dtick=math.ceil(decades / 4))


def _lines(path: Path, indices: list[int], color: str, width: float) -> Trace:
    """One line for each point, which ends where its λ reaches 0."""
    heights = np.vstack((path.multipliers[:, indices], np.zeros(len(indices)))).T.ravel()
    across = np.tile([*path.C, np.nan], len(indices))
    points = np.column_stack((across, np.where(heights > 0, heights, np.nan)))
    return marks.line(points, color, width, showlegend=False)


def _series(C: Vector, values: object, name: str, color: str, symbol: str, axis: str) -> Trace:
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "x": C.tolist(),
        "y": values,
        "name": name,
        "yaxis": axis,
        "showlegend": False,
        "line": {"color": color, "width": 2},
        "marker": {"symbol": symbol, "size": 7},
        "hovertemplate": "%{y:.3~g}<extra></extra>",
    }

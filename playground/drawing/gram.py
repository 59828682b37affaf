"""The Gram matrix and its eigenvalues."""

import numpy as np

from playground.drawing import marks, palette
from playground.drawing.marks import Figure
from playground.maths.arrays import Vector
from playground.numerics.terms import GramView
from playground.text import numbers

WRITTEN_UP_TO = 8


def gram_figure(gram: GramView, labels: Vector, selection: int | None) -> Figure:
    size, eigenvalues = len(gram.indices), gram.verdict.eigenvalues
    heatmap = {
        "type": "heatmap",
        "z": gram.matrix.tolist(),
        "zmid": 0,
        "colorscale": [[0, palette.GRAM[0]], [0.5, palette.PAPER], [1, palette.GRAM[1]]],
        "colorbar": {"x": 0.62, "thickness": 10, "len": 0.7, "outlinewidth": 0},
        "hovertemplate": "%{z:.4g}<extra></extra>",
    }
    if size <= WRITTEN_UP_TO:
        written = [[numbers.number(value, 4) for value in row] for row in gram.matrix]
        heatmap |= {"text": written, "texttemplate": "%{text}"}
    is_negative = eigenvalues < -gram.verdict.rounding
    spectrum = {
        "type": "scatter",
        "mode": "markers",
        "x": list(range(1, size + 1)),
        "y": eigenvalues.tolist(),
        "marker": {
            "color": [palette.color("misclassified" if bad else "ink") for bad in is_negative],
            "symbol": ["x" if bad else "circle" for bad in is_negative],
            "size": 8,
        },
        "hovertemplate": "%{y:.4g}<extra></extra>",
        "cliponaxis": False,
        "xaxis": "x2",
        "yaxis": "y2",
    }

    negatives, end = int(np.count_nonzero(labels[gram.indices] < 0)), size - 0.5
    if size <= marks.NUMBERED_UP_TO:
        ticks = {"tickvals": list(range(size)), "ticktext": [str(i + 1) for i in gram.indices]}
    else:
        middles = [negatives / 2, (negatives + size) / 2]
        ticks = {"tickvals": middles, "ticktext": ["−1", "+1"]}
    split = negatives - 0.5
    shapes = [
        _box(-0.5, split, -0.5, split, palette.CLASS[-1]),
        _box(split, end, split, end, palette.CLASS[1]),
    ]
    for row in np.flatnonzero(gram.indices == selection).tolist():
        shapes.append(_box(-0.5, end, row - 0.5, row + 0.5, palette.INK))
    cells = {"showgrid": False, "zeroline": False, "constrain": "domain", **ticks}
    return marks.figure(
        [heatmap, spectrum],
        xaxis=marks.axis(domain=[0, 0.62], range=[-0.5, end], **cells),
        yaxis=marks.axis(range=[end, -0.5], scaleanchor="x", **cells),
        xaxis2=marks.axis(
            "eigenvalues of K",
            domain=[0.8, 1],
            anchor="y2",
            showticklabels=False,
            showgrid=False,
            zeroline=False,
        ),
        yaxis2=marks.axis(anchor="x2", domain=[0.1, 0.95], side="right", rangemode="tozero"),
        shapes=shapes,
    )


def _box(x0: float, x1: float, y0: float, y1: float, color: str) -> dict[str, object]:
    outline = {"color": color, "width": 2.5}
    return {"type": "rect", "x0": x0, "x1": x1, "y0": y0, "y1": y1, "line": outline}

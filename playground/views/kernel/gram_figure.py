"""The Gram matrix and its eigenvalues."""

import numpy as np

from playground.analysis.terms import GramView
from playground.figures import axes, marks, palette
from playground.figures.axes import Axis
from playground.figures.marks import Figure
from playground.maths.arrays import Matrix, Vector
from playground.maths.mercer import MercerResult
from playground.maths.solution import Category
from playground.text.language import _, notated
from playground.text.numbers import number, signed


def shades(matrix: Matrix) -> Matrix:
    """The entries scaled to lie between −1 and 1."""
    return matrix / (np.abs(matrix).max() or 1)


def gram_figure(gram: GramView, labels: Vector, selection: int | None, has_tips: bool) -> Figure:
    """A heat map with a frame around each class's block, and around the selected point's row."""
    size, negatives = len(gram.indices), int(np.count_nonzero(labels[gram.indices] < 0))
    heatmap = {
        "type": "heatmap",
        "z": (100 * shades(gram.matrix)).round().astype(int).tolist(),
        "zmin": -100,
        "zmax": 100,
        "colorscale": [[0, palette.GRAM[0]], [0.5, palette.PAPER], [1, palette.GRAM[1]]],
        "showscale": False,
    }
    if has_tips:
        heatmap["hovertext"] = _entry_tips(gram)
    start, split, end = -0.5, negatives - 0.5, size - 0.5
    outlines = [
        (start, split, start, split, palette.CLASS[-1]),
        (split, end, split, end, palette.CLASS[1]),
    ]
    rows = np.flatnonzero(gram.indices == selection)
    outlines += [(start, end, row - 0.5, row + 0.5, palette.INK) for row in rows]
    frames = [
        marks.line(np.array([(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)]), color, 2)
        for x0, x1, y0, y1, color in outlines
    ]
    ticks: tuple[tuple[float, str], ...] = (
        ((start + split) / 2, signed(-1)),
        ((split + end) / 2, signed(1)),
    )
    across, down = Axis(start, end, ticks=ticks), Axis(end, start, ticks=ticks)
    return axes.chart([heatmap, *frames], across, down, left=28, grid="", equal=True)


def _entry_tips(gram: GramView) -> list[list[str]]:
    names, symbol = (gram.indices + 1).tolist(), notated("{K}")
    return [
        [f"{symbol}({i}, {j}) = {number(entry, 4)}" for j, entry in zip(names, row, strict=True)]
        for i, row in zip(names, gram.matrix.tolist(), strict=True)
    ]


def spectrum_figure(verdict: MercerResult) -> Figure:
    """The eigenvalues in order, with a cross for each that is negative beyond rounding."""
    places = np.column_stack(
        (np.arange(len(verdict.eigenvalues), dtype=float), verdict.eigenvalues)
    )
    is_negative = verdict.eigenvalues < -verdict.rounding
    fine = {"symbol": "circle", "size": 7, "color": palette.INK}
    fatal = {"symbol": "x", "size": 10, "color": palette.CATEGORY[Category.MISCLASSIFIED]}
    room = 0.5 + len(places) / 20
    across = Axis(-room, len(places) - 1 + room)
    traces = [
        marks.line(np.array([[across.low, 0], [across.high, 0]]), palette.AXIS, 1),
        marks.scatter(places[~is_negative], "markers", marker=fine),
        marks.scatter(places[is_negative], "markers", marker=fatal),
    ]
    heights = Axis.around(np.append(verdict.eigenvalues, 0), _("eigenvalues of {K}"))
    return axes.chart(traces, across, heights, grid="y")

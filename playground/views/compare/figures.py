"""A small canvas, and the map of the unseen error."""

from collections.abc import Sequence

import numpy as np

from playground.figures import axes, canvas, marks, palette
from playground.figures.axes import Axis
from playground.figures.marks import Figure
from playground.figures.regions import regions
from playground.maths.arrays import Mask, Matrix
from playground.scene.outcome import Outcome
from playground.scene.view import Window

PIXELS = 150
CHANCE = 0.5  # the error of guessing, which gets the deepest shade


def small_canvas(outcome: Outcome, window: Window, is_sketch: bool) -> Figure:
    traces = []
    if outcome.solution:
        drawn = regions(outcome, window, PIXELS, is_sketch).rounded(window, PIXELS)
        traces = [*canvas.tints(drawn), *canvas.curves(drawn, outcome, weight=0.55)]
    size = round(0.42 * marks.point_size(len(outcome.labels)), 1)
    for label in (-1, 1):
        points, marker = outcome.placed[outcome.labels == label], marks.class_marker(label, size)
        traces.append(marks.scatter(points, "markers", marker=marker))
    return axes.framed(traces, window, PIXELS)


def error_map(
    errors: Matrix,
    lost: Mask,
    across: Axis,
    up: Axis,
    now: Sequence[tuple[float, float]],
    tips: Sequence[str],
) -> Figure:
    """Cell (i, j) is centred on (j, i). Its error is NaN until it is known, or if it is `lost`.

    `tips` has a text for each known cell, row by row.
    """
    known = np.isfinite(errors)
    heatmap = {
        "type": "heatmap",
        "z": np.sqrt(errors / CHANCE).clip(max=1).round(2).tolist(),
        "zmin": 0,
        "zmax": 1.5,  # short of the full colour, so that the numbers stay legible
        "colorscale": [[0, palette.PAPER], [1, palette.GRAM[0]]],
        "showscale": False,
    }
    numbers = [f"{100 * error:.0f}" if not 0 < error < 0.01 else "<1" for error in errors[known]]
    corners = 0.5 * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])
    traces = [
        heatmap,
        marks.text(np.argwhere(known)[:, ::-1].astype(float), numbers, palette.INK, 13),
        marks.text(np.argwhere(lost)[:, ::-1].astype(float), ["×"] * lost.sum(), palette.MUTED, 12),
        *(marks.line(place + corners, palette.color("accent"), 3) for place in now),
    ]
    traces.append(marks.tips(np.argwhere(known)[:, ::-1].astype(float), tips))
    return axes.chart(traces, across, up, left=38, grid="")

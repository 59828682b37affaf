"""The canvas's grid and its numbers, as traces, so that both renderers draw them alike."""

import math
from functools import lru_cache

import numpy as np

from playground.drawing import marks, palette
from playground.drawing.marks import Figure, Trace
from playground.maths.arrays import Points, Vector
from playground.scene.model import Window
from playground.text import numbers

PIXELS = 500  # the size that marks are designed for; the browser scales them from there


def grid_step(half: float) -> float:
    """1, 2 or 5 times a power of ten, for about six lines across."""
    power = 10.0 ** math.floor(math.log10(half / 3.5))
    return power * next(digit for digit in (1, 2, 5, 10) if digit * power >= half / 3.5)


def rounding_step(half: float, snap: bool) -> float:
    """What a clicked coordinate is rounded to: about a pixel, or half a grid cell."""
    return grid_step(half) / 2 if snap else 10.0 ** math.floor(math.log10(2.5 * half / PIXELS))


def pixel(window: Window) -> Vector:
    return np.array([window.half_width, window.half_height]) * 2 / PIXELS


@lru_cache(maxsize=64)
def grid(window: Window, names: tuple[str, str]) -> tuple[Trace, ...]:
    (low, high), px = window.corners, pixel(window)
    xs, ys = _ticks(low[0], high[0]), _ticks(low[1], high[1])
    # Numbers keep clear of the corners, where they would be cut off or meet.
    across = xs[(xs > low[0] + 40 * px[0]) & (xs < high[0] - 20 * px[0])]
    up = ys[(ys > low[1] + 25 * px[1]) & (ys < high[1] - 30 * px[1])]
    bottom = np.column_stack((across, np.full(len(across), low[1] + 11 * px[1])))
    left = np.column_stack((np.full(len(up), low[0] + 5 * px[0]), up))
    name_1 = np.array([[high[0] - 6 * px[0], low[1] + 30 * px[1]]])
    name_2 = np.array([[low[0] + 6 * px[0], high[1] - 13 * px[1]]])
    return (
        marks.line(_rules(xs, ys, low, high), palette.GRID, 1),
        marks.line(_rules(xs[xs == 0], ys[ys == 0], low, high), palette.AXIS, 1),
        marks.text(bottom, [numbers.number(x, 12) for x in across], palette.MUTED, 14),
        marks.text(left, [numbers.number(y, 12) for y in up], palette.MUTED, 14, "middle right"),
        marks.text(name_1, names[:1], palette.INK, 16, "middle left"),
        marks.text(name_2, names[1:], palette.INK, 16, "middle right"),
    )


def framed(traces: list[Trace], window: Window) -> Figure:
    """A figure whose plotting area is exactly the window, and square."""
    x_range, y_range = window.corners.T.tolist()
    hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
    ratio = window.half_width / window.half_height
    return marks.figure(
        traces,
        xaxis={"range": x_range, **hidden},
        yaxis={"range": y_range, "scaleanchor": "x", "scaleratio": ratio, **hidden},
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        hovermode=False,
    )


def _ticks(low: float, high: float) -> Vector:
    step = grid_step((high - low) / 2)
    return step * np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float)


def _rules(xs: Vector, ys: Vector, low: Vector, high: Vector) -> Points:
    gap = (np.nan, np.nan)
    vertical = [point for x in xs for point in ((x, low[1]), (x, high[1]), gap)]
    horizontal = [point for y in ys for point in ((low[0], y), (high[0], y), gap)]
    return np.array(vertical + horizontal).reshape(-1, 2)

"""Axes with every range, tick and margin given, so that Plotly and our own renderer agree."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np

from playground.figures import marks, palette
from playground.figures.marks import Figure, Trace
from playground.maths.arrays import Points, Vector
from playground.scene.view import Window
from playground.text.numbers import SUPERSCRIPTS, number

PIXELS = 600  # the side that the canvas's marks are designed for; the browser scales them


@dataclass(frozen=True)
class Axis:
    """One axis of a chart. Each tick is a place and its text."""

    low: float
    high: float
    title: str = ""
    ticks: tuple[tuple[float, str], ...] = ()

    @classmethod
    def around(cls, values: Vector, title: str = "", room: float = 0.08) -> Self:
        """An axis that holds these values, with `room` times their range to spare at each end."""
        finite = values[np.isfinite(values)]
        low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 1.0)
        spare = room * (high - low) if high - low > 1e-9 * abs(high) else abs(high) / 2 or 1
        places = _ticks(low - spare, high + spare, lines=2.5).tolist()
        return cls(low - spare, high + spare, title, tuple((x, number(x, 6)) for x in places))

    @classmethod
    def of_logs(cls, logs: Vector, title: str = "", most: int = 4) -> Self:
        """An axis for values that are drawn at their log₁₀, with about `most` ticks."""
        plain = cls.around(logs, room=0.04)
        low, high = min(plain.low, plain.high - 0.8), plain.high
        if high - low < 2:
            nice = [d * 10.0**p for p in range(math.floor(low), math.ceil(high)) for d in (1, 2, 5)]
            ticks = [(math.log10(x), number(x)) for x in nice]
        else:
            step = math.ceil((high - low) / most)
            powers = range(step * math.ceil(low / step), math.ceil(high), step)
            ticks = [(p, _power_of_ten(p)) for p in powers]
        return cls(low, high, title, tuple(tick for tick in ticks if low <= tick[0] <= high))

    def layout(self, grid: bool) -> dict[str, Any]:
        return {
            "range": [self.low, self.high],
            "tickvals": [place for place, _ in self.ticks],
            "ticktext": [marks.plain(text) for _, text in self.ticks],
            "ticks": "",
            "tickangle": 0,
            "ticklabeloverflow": "allow",
            "showgrid": grid,
            "gridcolor": palette.GRID,
            "zeroline": False,
        }


def chart(
    traces: list[Trace], x: Axis, y: Axis, left: int = 48, grid: str = "xy", equal: bool = False
) -> Figure:
    """A figure with two axes. The y axis has its title above it, and `left` pixels for ticks."""
    titles = [
        _title(y.title, 0, 1, "left", (-min(left, 24), 11)),
        _title(x.title, 0.5, 0, "center", (0, -29)),
    ]
    bottom = 4 + 18 * bool(x.ticks) + 19 * bool(x.title)
    same_scale = {"scaleanchor": "x", "constrain": "domain"} if equal else {}
    return marks.figure(
        traces,
        xaxis=x.layout("x" in grid),
        yaxis=y.layout("y" in grid) | same_scale,
        annotations=[title for title in titles if title["text"]],
        margin={"l": left, "r": 14, "t": 22 if y.title else 6, "b": bottom},
    )


def framed(traces: list[Trace], window: Window, pixels: int = PIXELS) -> Figure:
    """A square figure of exactly the window, whose marks are designed for this many pixels."""
    x_range, y_range = window.corners.T.tolist()
    hidden = {"visible": False, "constrain": "domain"}
    ratio = window.half_width / window.half_height
    return marks.figure(
        traces,
        xaxis={"range": x_range, **hidden},
        yaxis={"range": y_range, "scaleanchor": "x", "scaleratio": ratio, **hidden},
        meta={"pixels": pixels},
    )


def grid_step(half: float, lines: float = 3.5) -> float:
    """1, 2 or 5 times a power of ten, for up to so many lines on each side of the middle."""
    power = 10.0 ** math.floor(math.log10(half / lines))
    return power * next(digit for digit in (1, 2, 5, 10, 20) if digit * power >= half / lines)


def rounding_step(half: float, snap: bool) -> float:
    """What a clicked coordinate is rounded to: about a pixel, or half a grid cell."""
    return grid_step(half) / 2 if snap else 10.0 ** math.floor(math.log10(3 * half / PIXELS))


def pixel(window: Window) -> Vector:
    """The width and the height of a pixel, in the user's units."""
    return np.array([window.half_width, window.half_height]) * 2 / PIXELS


@lru_cache(maxsize=64)
def grid(window: Window, names: tuple[str, str]) -> tuple[Trace, ...]:
    """The canvas's grid lines, and the axes' numbers and names, which stand inside it."""
    (low, high), px = window.corners, pixel(window)
    xs, ys = _ticks(low[0], high[0]), _ticks(low[1], high[1])
    # Numbers keep clear of the corners, where they would be cut off or meet.
    across = xs[(xs > low[0] + 45 * px[0]) & (xs < high[0] - 30 * px[0])]
    up = ys[(ys > low[1] + 30 * px[1]) & (ys < high[1] - 40 * px[1])]
    bottom = np.column_stack((across, np.full(len(across), low[1] + 13 * px[1])))
    left = np.column_stack((np.full(len(up), low[0] + 6 * px[0]), up))
    name_1 = np.array([[high[0] - 8 * px[0], low[1] + 42 * px[1]]])
    name_2 = np.array([[low[0] + 8 * px[0], high[1] - 16 * px[1]]])
    short = [name if len(name) <= 48 else f"{name[:47]}…" for name in names]
    texts = (
        marks.text(bottom, [number(x, 12) for x in across], palette.MUTED, 15),
        marks.text(left, [number(y, 12) for y in up], palette.MUTED, 15, "middle right"),
        marks.text(name_1, short[:1], palette.MUTED, 17, "middle left"),
        marks.text(name_2, short[1:], palette.MUTED, 17, "middle right"),
    )
    lines = marks.line(_grid_lines(xs, ys, low, high), palette.GRID, 1)
    return lines, *(text | marks.AXIS_ROLE for text in texts)


def _power_of_ten(power: int) -> str:
    if -2 <= power <= 3:
        return number(10.0**power, 4)
    return "10" + str(power).translate(SUPERSCRIPTS)


def _title(text: str, x: float, y: float, anchor: str, shift: tuple[int, int]) -> dict[str, Any]:
    place = {
        "x": x,
        "y": y,
        "xref": "paper",
        "yref": "paper",
        "xshift": shift[0],
        "yshift": shift[1],
    }
    anchors = {"xanchor": anchor, "yanchor": "middle"}
    return {"text": marks.plain(text), "showarrow": False, "borderpad": 0, **place, **anchors}


def _ticks(low: float, high: float, lines: float = 3.5) -> Vector:
    step = grid_step((high - low) / 2, lines)
    return step * np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float)


def _grid_lines(xs: Vector, ys: Vector, low: Vector, high: Vector) -> Points:
    gap = (np.nan, np.nan)
    vertical = [point for x in xs for point in ((x, low[1]), (x, high[1]), gap)]
    horizontal = [point for y in ys for point in ((low[0], y), (high[0], y), gap)]
    return np.array(vertical + horizontal).reshape(-1, 2)

"""A worksheet's figure as a few plain shapes, which SVG and TikZ draw alike.

Places are in the unit square, with y upwards.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from playground.figures.regions import regions
from playground.maths.arrays import Points, Vector
from playground.scene.outcome import Outcome
from playground.scene.view import View, Window
from playground.text import numbers

MAX_NUMBERED = 20
NAME_CHARACTERS = 40  # the question gives a longer name in full
FRAME = np.array([(0.0, 0.0), (1, 0), (1, 1), (0, 1), (0, 0)])
CORNERS = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1)])


class Line(NamedTuple):
    style: Literal["grid", "axis", "boundary", "margin"]
    places: Points


class Mark(NamedTuple):
    style: Literal["negative", "positive", "ring"]
    place: Vector


class Label(NamedTuple):
    style: Literal["below", "left", "upright", "number"]
    place: tuple[float, float]
    text: str


@dataclass(frozen=True)
class Figure:
    side: float  # of the unit square, in centimetres
    lines: list[Line]
    marks: list[Mark]
    labels: list[Label]


def question_figure(outcome: Outcome, view: View) -> Figure:
    """The points alone."""
    return _figure(outcome, view, side=10.0, curves=[], rings=[])


def answer_figure(outcome: Outcome, view: View) -> Figure:
    window, curves, rings = _window(outcome, view), [], []
    if outcome.solution:
        support = _placed(outcome.placed[outcome.solution.multipliers > 0], window)
        rings = [Mark("ring", place) for place in support]
    if outcome.has_boundary:
        found = regions(outcome, window)
        curves += [Line("margin", piece) for piece in _pieces(_placed(found.margins, window))]
        curves += [Line("boundary", piece) for piece in _pieces(_placed(found.boundary, window))]
    return _figure(outcome, view, 7.5, curves, rings)


def _figure(
    outcome: Outcome, view: View, side: float, curves: list[Line], rings: list[Mark]
) -> Figure:
    window = _window(outcome, view)
    places = _placed(outcome.placed, window)
    marks = [
        Mark("positive" if label > 0 else "negative", place)
        for place, label in zip(places, outcome.labels, strict=True)
    ]
    grid, labels = _axes(outcome, window, view.axis_names, side)
    if len(places) <= MAX_NUMBERED:
        labels += _point_numbers(places, curves, reach=0.31 / side)
    return Figure(side, grid + curves, marks + rings, labels)


def _axes(
    outcome: Outcome, window: Window, names: tuple[str, str], side: float
) -> tuple[list[Line], list[Label]]:
    low, high = window.corners
    lines = [Line("axis", FRAME)]
    labels, longest = [], 0
    for axis in (0, 1):
        ticks = _ticks(low[axis], high[axis], is_whole=not (outcome.placed[:, axis] % 1).any())
        texts = [numbers.number(tick, 12) for tick in ticks]
        longest = max(map(len, texts), default=0)
        every = 1 if axis else math.ceil(len(ticks) * (longest + 1) * 0.18 / side)
        for k, tick in enumerate(ticks):
            at = (tick - low[axis]) / (high[axis] - low[axis])
            ends = np.array([(0, at), (1, at)] if axis else [(at, 0), (at, 1)])
            lines.insert(0, Line("grid" if tick else "axis", ends))
            if k % every == 0:
                labels.append(Label("left" if axis else "below", tuple(ends[0]), texts[k]))
    first, second = map(_shortened, names)
    labels.append(Label("below", (0.5, -0.5 / side), first))
    labels.append(Label("upright", (-(0.45 + 0.17 * longest) / side, 0.5), second))
    return lines, labels


def _window(outcome: Outcome, view: View) -> Window:
    """The scene's own, unless it cuts off a point."""
    is_clear = (np.abs(_placed(outcome.placed, view.window) - 0.5) < 0.48).all()
    return view.window if is_clear else Window.around(outcome.problem)


def _placed(points: Points, window: Window) -> Points:
    low, high = window.corners
    return (points - low) / (high - low)


def _ticks(low: float, high: float, is_whole: bool) -> Vector:
    """Whole-number points lie on the grid where they can, so that a student can draw on it."""
    least = max((high - low) / 12, 1 if is_whole and high - low >= 2 else 0)
    power = 10.0 ** math.floor(math.log10(least))
    step = power * next(digit for digit in (1, 2, 5, 10) if digit * power >= least)
    return step * np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float)


def _point_numbers(places: Points, curves: list[Line], reach: float) -> list[Label]:
    """Each at the corner of its point that is clearest. Points in one place share a label."""
    strokes = [curve.places for curve in curves] + [FRAME]
    inked = (
        np.linspace(a, b, 2 + int(50 * math.dist(a, b))) for s in strokes for a, b in pairwise(s)
    )
    labels, taken = [], np.vstack((places, *inked))
    for place in np.unique(places, axis=0):
        corners = place + reach * CORNERS
        room = np.linalg.norm(corners[:, None] - taken, axis=2)
        corner = corners[room.min(axis=1, initial=reach).argmax()]
        taken = np.vstack((taken, corner))
        here = np.flatnonzero((places == place).all(axis=1)) + 1
        labels.append(Label("number", tuple(corner), ",".join(map(str, here))))
    return labels


def _pieces(curve: Points) -> list[Points]:
    pieces = np.split(curve, np.flatnonzero(np.isnan(curve[:, 0])))
    return [drawn for piece in pieces if len(drawn := piece[~np.isnan(piece[:, 0])]) > 1]


def _shortened(name: str) -> str:
    return name if len(name) <= NAME_CHARACTERS else name[: NAME_CHARACTERS - 1] + "…"

"""The views of points with one coordinate."""

import numpy as np

from playground.api.plots.legend_and_caption import titled
from playground.api.plots.plot_input import Subject
from playground.figures import marks, palette
from playground.figures.axes import Axis
from playground.figures.marks import Figure, Trace
from playground.maths.arrays import Mask, Points, Vector
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution
from playground.text.language import notated

SAMPLES = 1_000


def canvas(subject: Subject) -> Figure:
    """The points on their line, under the graph of y(x)."""
    return _graph(subject, np.zeros(len(subject.outcome.points)))


def surface(subject: Subject) -> Figure:
    """The points on the graph of y(x)."""
    return _graph(subject, subject.solution.values)


def parabola(subject: Subject, has_line: bool) -> Figure:
    """The points at (x, x²). If y(x) = w₁x + w₂x² + b, its boundary there is a straight line."""
    xs, x = _samples(subject), subject.outcome.points[:, 0]
    across, up = Axis(xs[0], xs[-1]), Axis.around(xs**2)
    traces = [marks.line(np.column_stack((xs, xs**2)), palette.AXIS, 1.2)]
    if has_line:
        traces += _straight_levels(subject.solution, across, up)
    name = subject.view.axis_names[0]
    return _chart(subject, traces, np.column_stack((x, x**2)), across, up, f"{name}²")


def _samples(subject: Subject) -> Vector:
    """Evenly spaced, and also the points themselves, so that no narrow bump is missed."""
    low, high = subject.view.window.corners[:, 0]
    return np.union1d(np.linspace(low, high, SAMPLES), subject.outcome.points[:, 0])


def _graph(subject: Subject, heights: Vector) -> Figure:
    xs, solution = _samples(subject), subject.outcome.solution
    reach = np.append(solution.values if solution else [], [-1.5, 1.5])
    across, up, traces = Axis(xs[0], xs[-1]), Axis.around(reach), list[Trace]()
    if solution:
        ys = solution.function(xs[:, None])
        for t in (-1, 1):
            traces.append(_bands(xs, t * ys > TOLERANCE, up, palette.ROAD[t]))
            traces.append(_bands(xs, t * ys >= 1 - TOLERANCE, up, palette.TINT[t]))
        traces.append(_bands(xs, np.abs(ys) <= TOLERANCE, up, palette.UNDECIDED))
        levels = [[[xs[0], t], [xs[-1], t], [np.nan, np.nan]] for t in (-1, 1, 0)]
        traces += [
            _margins(np.vstack(levels[:2])),
            marks.line(np.array(levels[2]), palette.AXIS, 1),
            marks.line(np.column_stack((xs, ys)), palette.INK, 2, name=notated("{y}(x)")),
            _thresholds(xs, ys, up),
        ]
    places = np.column_stack((subject.outcome.points[:, 0], heights))
    return _chart(subject, traces, places, across, up, notated("{y}(x)"))


def _bands(xs: Vector, holds: Mask, up: Axis, color: str) -> Trace:
    """A full-height band over each run of samples where something holds."""
    edges = np.concatenate((xs[:1], (xs[1:] + xs[:-1]) / 2, xs[-1:]))
    runs = edges[np.flatnonzero(np.diff(holds, prepend=False, append=False))].reshape(-1, 2)
    lows = np.column_stack((runs[:, 0], np.full(len(runs), up.low)))
    return marks.boxes(lows, np.column_stack((runs[:, 1], np.full(len(runs), up.high))), color)


def _thresholds(xs: Vector, ys: Vector, up: Axis) -> Trace:
    """An upright line wherever y changes sign, unless it does so across an undecided stretch."""
    known = np.flatnonzero(np.abs(ys) > TOLERANCE)
    left, right = known[:-1], known[1:]
    crosses = (ys[left] * ys[right] < 0) & (right - left <= 3)
    left, right = left[crosses], right[crosses]
    roots = xs[left] + (xs[right] - xs[left]) * ys[left] / (ys[left] - ys[right])
    ends = np.array([[[x, up.low], [x, up.high], [np.nan, np.nan]] for x in roots]).reshape(-1, 2)
    return marks.line(ends, palette.MUTED, 2, marks.DOTTED, name=notated("{y} = 0"))


def _straight_levels(solution: Solution, across: Axis, up: Axis) -> list[Trace]:
    nodes = np.linspace(across.low, across.high, 3)
    fitted = np.polynomial.Polynomial.fit(nodes, solution.function(nodes[:, None]), 2).convert()
    b, w1, w2 = np.append(fitted.coef, [0, 0])[:3]

    def level(value: float) -> Points:
        if abs(w2) * (up.high - up.low) > abs(w1) * (across.high - across.low) / 100:
            u = np.array([across.low, across.high, np.nan])
            return np.column_stack((u, (value - b - w1 * u) / w2))
        v = np.array([up.low, up.high, np.nan])  # the line is all but upright
        return np.column_stack(((value - b - w2 * v) / w1, v))

    boundary = marks.line(level(0), palette.INK, 2.8, name=notated("{y} = 0"))
    return [_margins(np.vstack((level(-1), level(1)))), boundary]


def _margins(lines: Points) -> Trace:
    return marks.line(lines, palette.MUTED, 1.4, marks.DASHED, name=notated("{y} = ±1"))


def _chart(
    subject: Subject, traces: list[Trace], places: Points, across: Axis, up: Axis, height: str
) -> Figure:
    points = marks.points_at(places, subject.outcome, subject.view, marks.point_size(len(places)))
    plain = {"zeroline": False, "showgrid": False, "ticks": "outside"}
    return marks.figure(
        [*traces, *points],
        xaxis={"range": [across.low, across.high]} | plain | titled(subject.view.axis_names[0]),
        yaxis={"range": [up.low, up.high]} | plain | titled(height),
        height=440,
    )

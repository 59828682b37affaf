"""The gauge of weak duality, and the dual itself. No scale here depends on a hidden optimum."""

import math

import numpy as np
from contourpy import contour_generator

from playground.figures import axes, marks, palette
from playground.figures.axes import Axis
from playground.figures.marks import Figure, Trace
from playground.maths.arrays import Points, Vector
from playground.scene.attempt_values import Ascent
from playground.text.language import _
from playground.text.numbers import number
from playground.views.practice.attempt_figure import OWN
from playground.views.practice.smo_step import SmoStep, name

GOOD = palette.color("good")
HERE = {"symbol": "circle", "size": 11, "color": OWN}
OPTIMUM = {"symbol": "diamond-open", "size": 15, "color": GOOD, "line": {"width": 2.5}}
RING = {"symbol": "circle-open", "size": 17, "color": palette.INK, "line": {"width": 2}}
DISC = {"symbol": "circle", "size": 8, "color": palette.INK}
CONTOURS = 9


def round_above(value: float) -> float:
    """A scale that ends at 1, 2 or 5 times a power of ten seldom has to change."""
    return axes.grid_step(value, lines=1) if 1e-300 < value < 1e300 else 1.0


def gauge(dual: float, primal: float, optimum: float | None, top: float) -> Figure:
    """The dual fills it from the left and the primal from the right. The optimum is in the gap."""
    low, high = np.clip((dual, primal), 0, top) / top

    def label(text: str, x: float, y: float, color: str) -> Trace:
        where = "right" if x < 0.2 else "left" if x > 0.8 else "center"
        return marks.text(np.array([[x, y]]), [text], color, 14, f"middle {where}")

    traces = [
        marks.boxes(np.array([[0, -0.2]]), np.array([[1, 0.2]]), palette.color("panel")),
        marks.boxes(
            np.array([[-0.006, -0.2], [high, -0.2]]), np.array([[low, 0.2], [1.006, 0.2]]), OWN
        ),
        label(_("primal {value}", value=number(primal, 4)), high, 0.65, palette.INK),
        label(_("dual {value}", value=number(dual, 4)), low, -0.65, palette.INK),
    ]
    if optimum is not None:
        traces.append(_optimum(np.array([[min(optimum / top, 1), 0]])))
    return axes.chart(traces, Axis(-0.03, 1.03), Axis(-1, 1), left=0, grid="")


def parabola(ascent: Ascent, reach: float, optimum: Vector | None) -> Figure:
    """The dual as the chosen pair moves. It is dotted where a λ would leave its bounds."""
    traces, x, y = _along_pair(ascent, 0, reach)
    if optimum is not None and len(optimum) == 2:  # with more points it need not be on this curve
        traces.append(_optimum(_curve(ascent, optimum[[ascent.pair[0]]])))
    return axes.chart(traces, x, y)


def smo_parabola(ascent: Ascent, step: SmoStep, limits: tuple[float, float]) -> Figure:
    """The same, with L and H named, and the chosen λ before and after clipping."""
    traces, x, y = _along_pair(ascent, *limits)
    walls = {step.low: "L", step.high: "H"} if step.low < step.high else {step.low: "L = H"}
    for value, text in walls.items():
        if value <= limits[1]:
            place = np.array([[value, y.low + 0.08 * (y.high - y.low)]])
            side = "right" if value < sum(limits) / 2 else "left"
            traces.append(marks.text(place, [f" {text} "], palette.INK, 15, f"middle {side}"))
    for title, value, marker in (("unclipped", step.unclipped, RING), ("clipped", step.new, DISC)):
        if limits[0] <= value <= limits[1]:
            place = _curve(ascent, np.array([value]))
            traces.append(marks.scatter(place, "markers", marker=marker, name=title))
    return axes.chart(traces, x, y)


def limits_of(step: SmoStep, reach: float) -> tuple[float, float]:
    """The ends of the λ axis. It takes in the unclipped value, unless that would crush the rest."""
    if not abs(step.unclipped) <= 10 * reach:
        return 0, reach
    end = round_above(1.15 * abs(step.unclipped))
    return (-end, reach) if step.unclipped < 0 else (0, max(reach, end * (step.unclipped > 0)))


def _along_pair(ascent: Ascent, left: float, right: float) -> tuple[list[Trace], Axis, Axis]:
    i, (low, high) = ascent.pair[0], ascent.room
    whole = _curve(ascent, np.linspace(left, right, 60))
    allowed = _curve(ascent, np.linspace(low, min(high, right), 60))
    top, start = whole[:, 1].max(), min(ascent.value, allowed[0, 1])
    y = Axis.around(np.array([min(0, start), top]), _("dual"), room=0.2)
    walls = [
        wall for x in (low, high) if x <= right for wall in ((x, y.low), (x, y.high), (np.nan,) * 2)
    ]
    traces = [
        marks.line(np.array(walls).reshape(-1, 2), palette.MUTED, 2, name="bounds"),
        marks.line(whole, palette.MUTED, 1.4, marks.DOTTED),
        marks.line(allowed, OWN, 2.5, name="dual"),
        _here(np.array([[ascent.multipliers[i], ascent.value]])),
    ]
    return traces, Axis.around(np.array([left, right]), name(i), 0.03), y


def _curve(ascent: Ascent, values: Vector) -> Points:
    """The dual at these values of the chosen λ, with its partner following."""
    (i, j), now = ascent.pair, ascent.multipliers
    along = now + np.outer(values - now[i], ascent.objectives.direction(i, j))
    return np.column_stack((values, ascent.objectives.dual(ascent.gram, along)))


def contours(ascent: Ascent, reach: float, optimum: Vector | None) -> Figure:
    """For three points. Two share a class, and the third's λ is the sum of theirs."""
    objectives, now = ascent.objectives, ascent.multipliers
    lone = int(np.argmax(objectives.labels != objectives.labels.sum()))
    i, j = (k for k in range(3) if k != lone)
    steps = np.linspace(0, reach, 41)
    xs, ys = np.meshgrid(steps, steps)
    grid = np.empty((*xs.shape, 3))
    grid[..., i], grid[..., j], grid[..., lone] = xs, ys, xs + ys
    values = objectives.dual(ascent.gram, grid)
    levels = np.quantile(values, 1 - np.linspace(0.1, 0.95, CONTOURS) ** 2)
    tracer = contour_generator(xs, ys, values, line_type="ChunkCombinedNan")
    curves = [part for level in levels if (part := tracer.lines(float(level))[0][0]) is not None]
    gap = np.full((1, 2), np.nan)
    # The feasible set is a square cut by the third λ's bound. Without bounds it leaves the picture.
    own, total = np.minimum(objectives.uppers[[i, lone]], 3 * reach)
    far = min(own, total)
    cut = min(far, total - far)
    corners = np.array([(0, 0), (far, 0), (far, cut), (cut, far), (0, far), (0, 0)])
    at = now if optimum is None else optimum
    at_upper = at == objectives.uppers
    binds = at[j] == 0, at_upper[i], at_upper[lone], at_upper[j], at[i] == 0  # side by side
    binding = [part for k in range(5) if binds[k] for part in (corners[k : k + 2], gap)]
    traces = [
        marks.area(corners, OWN, opacity=0.12, name="feasible"),
        marks.line(np.vstack([gap, *(p for c in curves for p in (c, gap))]), palette.AXIS, 1.2),
        marks.line(corners, palette.MUTED, 1.4),
        marks.line(np.vstack([gap, *binding]), palette.INK, 3.5, name="binding"),
        _here(now[None, [i, j]]),
    ]
    if optimum is not None:
        traces.append(_optimum(optimum[None, [i, j]]))
    x, y = (Axis.around(np.array([0, reach]), name(k), 0.05) for k in (i, j))
    return axes.chart(traces, x, y, grid="")


def reach_of(ascent: Ascent, optimum: Vector | None) -> float:
    """How far the λ axes go: past the student's λ, and past the top of the pair's parabola."""
    curvature = ascent.objectives.curvature(ascent.gram, *ascent.pair)
    wanted = [*ascent.multipliers, ascent.peak, *([] if optimum is None else optimum)]
    largest = max(filter(math.isfinite, wanted)) or (2 / curvature if curvature > 0 else 1)
    return max(
        min(round_above(1.3 * largest), 1.25 * float(ascent.objectives.uppers.max())), 1e-300
    )


def _here(place: Points) -> Trace:
    return marks.scatter(place, "markers", marker=HERE, name="here")


def _optimum(place: Points) -> Trace:
    return marks.scatter(place, "markers", marker=OPTIMUM, name="optimum")

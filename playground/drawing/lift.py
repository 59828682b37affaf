"""The points in feature space: on the cone of (x·z)², or in a plane of two features."""

from functools import lru_cache

import numpy as np

from playground.drawing import marks, palette, space
from playground.drawing.marks import Figure, Trace
from playground.maths import lift
from playground.maths.arrays import Points
from playground.numerics import terms
from playground.numerics.contours import Field
from playground.scene.model import View
from playground.scene.outcome import Outcome

MOST_POINTS = 1_000
AXIS_NAMES = ["x₁²", "√2 x₁x₂", "x₂²"]


def cone_figure(outcome: Outcome, view: View, radius: float) -> Figure:
    surface = lift.Lift(radius, view.bend)
    traces = list(_sheet(surface))
    normal, solution = lift.plane_normal(outcome.kernel, outcome.solution), outcome.solution
    if normal is not None and solution:
        for level in (-1, 1, 0) if view.bend == 1 else ():
            traces += _plane(surface.plane(normal, solution.bias - level), level)
        field = Field.of(solution, radius * np.array([[-1, -1], [1, 1]]), pixels=300)
        traces.append(marks.line(surface.curve(field.curve(0)), palette.INK, 2.8, name="boundary"))
    shown = terms.subset(len(outcome.points), MOST_POINTS, view.selection)
    size = 0.72 * marks.point_size(len(shown))
    traces += marks.points_at(surface(outcome.points), outcome, view, size, shown)
    middle = 0.56 * view.bend * surface.height * lift.UPRIGHT[2]
    return space.staged(traces, middle, lift.UPRIGHT / (1.1 * surface.height), height=0.66)


@lru_cache(maxsize=16)
def _sheet(surface: lift.Lift) -> tuple[Trace, ...]:
    """The images of circles about the origin, and of rays from it."""
    rings, rays = surface.disc(4, 49)[1:], surface.disc(9, 9).swapaxes(0, 1)
    wires = np.vstack([np.vstack((wire, np.full(3, np.nan))) for wire in (*rings, *rays)])
    return (marks.line(wires, palette.AXIS, 0.8),)


def _plane(polygon: Points, level: int) -> list[Trace]:
    outline = np.vstack((polygon, polygon[:1]))
    if level:
        return [marks.line(outline, palette.CLASS[level], 1, marks.DASHED)]
    fan = [(0, k, k + 1) for k in range(1, len(polygon) - 1)]
    return [space.mesh(polygon, fan, palette.MUTED, 0.12), marks.line(outline, palette.MUTED, 1)]

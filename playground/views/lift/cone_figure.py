"""The points on the cone of (x·z)²."""

from functools import lru_cache

import numpy as np

from playground.analysis.contours.coarse_contours import level_curves
from playground.figures import axes, marks, palette, scene3d
from playground.figures.marks import Trace
from playground.figures.scene3d import Lifted, Stage
from playground.maths.arrays import Points, Vector
from playground.maths.lift import SQUARE, UPRIGHT, bent
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.numbers import number

AXIS_NAMES = ["x₁²", "√2 x₁x₂", "x₂²"]
RIM = 0.92  # the cone's radius on the stage, and its height
TIP = -0.53
PLANE_BOX = np.array([[-0.56, -0.56, TIP - 0.08], [0.56, 0.56, TIP + RIM]])
SPOKES = 49


def radius_for(points: Points) -> float:
    """Of a disc that holds the points. It grows in coarse steps, so that the cone rarely moves."""
    furthest = max(np.linalg.norm(points, axis=1).max(initial=0) or 3, 1e-100)
    return 3 * 1.1 ** np.ceil(np.log(furthest / 3) / np.log(1.1))


def cone_figure(
    outcome: Outcome, view: View, radius: float, normal: Vector | None, hurried: bool
) -> Lifted:
    """`normal` is the n with y(x) = n·φ(x) + b, if there is one."""
    stage, traces, edge_on = _stage(radius, view.bend), list(_cone(radius, view.bend)), None
    if normal is not None and (solution := outcome.solution):
        if view.bend == 1:
            traces += stage.street(normal, solution.bias, PLANE_BOX)
            edge_on = stage.edge_on(normal, view.camera)
        curve = level_curves(solution, radius * np.array([[-1, -1], [1, 1]]), hurried)(0)
        curve = np.where(np.linalg.norm(curve, axis=1, keepdims=True) <= radius, curve, np.nan)
        traces.append(scene3d.boundary(_lifted(curve, radius, view.bend)))
    shown = scene3d.subset(outcome, view)
    places = scene3d.rounded(_lifted(outcome.points[shown], radius, view.bend))
    traces += scene3d.points(places, shown, outcome, view)
    return Lifted(stage.figure(traces), edge_on)


def _stage(radius: float, bend: float) -> Stage:
    unit = radius**2 / np.sqrt(2) / RIM
    return Stage(-TIP * bend * unit * UPRIGHT[2], UPRIGHT / unit, scene3d.FACING + 180)


def _lifted(x: Points, radius: float, bend: float) -> Points:
    """Flat, the disc is as wide as the cone's rim, and faces the camera as the canvas does."""
    return bent(-radius / np.sqrt(2) * x @ UPRIGHT[:2], SQUARE.features(x), bend)


@lru_cache(maxsize=16)
def _cone(radius: float, bend: float) -> tuple[Trace, ...]:
    """The images of circles about the origin and of rays from it, and the axes."""
    angles = np.linspace(
        0, np.pi if bend == 1 else 2 * np.pi, SPOKES
    )  # half a turn covers the cone
    circle = np.column_stack((np.cos(angles), np.sin(angles)))
    disc = np.array([_lifted(r * circle, radius, bend) for r in np.linspace(0, radius, 9)])
    rings, rays = disc[[4, 6, 8]], disc[:, :-1:6].swapaxes(0, 1)
    wires = np.vstack([np.vstack((wire, np.full(3, np.nan))) for wire in (*rings, *rays)])
    traces = [marks.line(wires, palette.AXIS, 0.6)]
    if bend in (0, 1):  # in between it passes through itself, and axes have no meaning
        fan = [(0, k, k + 1) for k in range(1, SPOKES)]
        traces.insert(0, scene3d.mesh(np.vstack((disc[0, 0], disc[-1])), fan, palette.MUTED, 0.035))
    if bend == 0:
        traces += scene3d.spokes(np.zeros(3), _lifted(radius * np.eye(2), radius, 0), ["x₁", "x₂"])
    if bend == 1:
        traces += scene3d.spokes(np.zeros(3), radius**2 * np.diag([1, 0.42, 1.07]), AXIS_NAMES)
        step = axes.grid_step(radius**2, lines=2.6)
        beside = step * np.eye(3)[::2] - 0.03 * radius**2 * np.eye(3)[::-2]
        tick = {"symbol": "circle", "size": 4, "color": palette.MUTED}
        traces.append(marks.scatter(step * np.eye(3)[::2], "markers", marker=tick))
        traces.append(marks.text(beside, [number(step)] * 2, palette.MUTED, 12))
    return tuple(traces)

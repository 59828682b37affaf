"""The points at φ(x), for a map of one, two or three features."""

import numpy as np

from playground.analysis.contours.level_curves import Contours
from playground.figures import axes, marks, palette, scene3d
from playground.figures.axes import Axis
from playground.figures.marks import Trace
from playground.figures.scene3d import Lifted, Stage, Steady
from playground.figures.wireframe import Wireframe, wires
from playground.maths.arrays import Points, Vector
from playground.maths.decision import Hyperplane
from playground.maths.kernels import FeatureKernel, Linear
from playground.maths.lift import bent
from playground.scene.outcome import Outcome
from playground.scene.view import View

MAX_UNEVEN = 4  # past this ratio of their lengths, equal axes would leave only a sliver


@np.errstate(all="ignore")
def map_figure(
    outcome: Outcome,
    view: View,
    kernel: FeatureKernel,
    normal: Vector | None,
    names: list[str],
    sheet: Wireframe,
    steady: Steady,
) -> Lifted:
    """`normal` is w, if there is a plane, and `names` are those of the features."""
    draw = _in_space if len(names) == 3 else _in_plane
    return draw(outcome, view, kernel, normal, names, sheet, steady)


def _features(kernel: FeatureKernel, x: Points) -> Points:
    """A single feature gets a second that is 0. What is too large to draw is left out."""
    features = kernel.features(x)
    if features.shape[1] == 1:
        features = np.column_stack((features, 0 * features))
    return np.where(np.abs(features) < 1e150, features, np.nan)


def _in_space(
    outcome: Outcome,
    view: View,
    kernel: FeatureKernel,
    normal: Vector | None,
    names: list[str],
    sheet: Wireframe,
    steady: Steady,
) -> Lifted:
    shown = scene3d.subset(outcome, view)
    corners = steady(scene3d.bounds(_features(kernel, outcome.points[shown])))
    sizes = np.ptp(corners, axis=0) / scene3d.ROOM
    stage = Stage.around(corners, equal=sizes.max() <= 1.5 * sizes.min())

    def lifted(x: Points) -> Points:
        return bent(stage.floor(sheet.square(x)), _features(kernel, x), view.bend)

    traces, edge_on = [wires(stage.within(lifted(sheet.nodes)))], None
    if view.bend == 1:
        foot, top = stage.at(scene3d.BOX[0] * np.array([[1, 1, 1], [1, 1, -1]]))
        traces += stage.floor_axes(scene3d.BOX, names) + scene3d.spokes(foot, top[None], names[2:])
    if normal is not None and (solution := outcome.solution):
        if view.bend == 1:
            traces += stage.street(normal, solution.bias)
            edge_on = stage.edge_on(normal, view.camera)
        traces.append(scene3d.boundary(stage.within(lifted(sheet.curves(solution)(0)))))
    traces += scene3d.points(scene3d.rounded(lifted(outcome.points[shown])), shown, outcome, view)
    scales = stage.frame.diagonal()
    return Lifted(
        stage.figure(traces, scene3d.WITH_AXES), edge_on, float(scales.max() / scales.min())
    )


def _in_plane(
    outcome: Outcome,
    view: View,
    kernel: FeatureKernel,
    normal: Vector | None,
    names: list[str],
    sheet: Wireframe,
    steady: Steady,
) -> Lifted:
    shown = scene3d.subset(outcome, view)
    low, high = steady(scene3d.bounds(_features(kernel, outcome.points[shown])))
    middle, halves = (low + high) / 2, 0.58 * (high - low)
    largest = max(halves.max() or 1, 1e-9 * np.abs(middle).max())
    is_equal = not 0 < MAX_UNEVEN * halves.min() < largest
    if is_equal:
        halves = np.maximum(halves, largest * np.array([1, 0.6 if len(names) == 2 else 0.15]))
    halves = np.maximum(halves, 1e-9 * np.abs(middle))
    corners = np.array([middle - halves, middle + halves])

    def lifted(x: Points) -> Points:
        flat = middle + sheet.square(x) * (halves.min() if is_equal else halves)
        return bent(flat, _features(kernel, x), view.bend)

    fills, lines = list[Trace](), list[Trace]()
    if normal is not None and (solution := outcome.solution):
        if view.bend == 1:
            fills, lines = _street(np.append(normal, 0)[:2], solution.bias, corners)
        else:
            lines = [scene3d.boundary(lifted(sheet.curves(solution)(0)))]
    grid = wires(lifted(sheet.nodes))
    points = scene3d.points(scene3d.rounded(lifted(outcome.points[shown])), shown, outcome, view)
    across, up = (
        Axis.around(ends, names[k], room=0)
        if view.bend == 1 and k < len(names)
        else Axis(*ends.tolist())
        for k, ends in enumerate(corners.T)
    )
    figure = axes.chart([*fills, grid, *lines, *points], across, up, grid="", equal=is_equal)
    return Lifted(figure, stretch=1 if is_equal else halves.max() / halves.min())


def _street(w: Vector, b: float, corners: Points) -> tuple[list[Trace], list[Trace]]:
    """The tints and the lines of w·u + b, as on the canvas."""
    field = Contours(Hyperplane(Linear(), w, np.zeros(2), b), corners, anchors=corners[:0])
    fills = [marks.area(field.region(t), palette.ROAD[t]) for t in (-1, 1)]
    fills += [marks.area(field.beyond(t), palette.TINT[t]) for t in (-1, 1)]
    margins = [marks.line(field.curve(t), palette.MUTED, 1.4, marks.DASHED) for t in (-1, 1)]
    return fills, [*margins, scene3d.boundary(field.curve(0))]

"""The decision function y(x), as a surface over the canvas. It is not the feature space."""

import numpy as np

from playground.figures import axes, marks, palette, scene3d
from playground.figures.marks import Trace
from playground.figures.scene3d import UP, Lifted, Stage, Steady
from playground.figures.wireframe import Wireframe, wires
from playground.maths.arrays import Points, Vector
from playground.maths.decision import Expansion
from playground.maths.solution import Solution
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.numbers import signed


@np.errstate(all="ignore")
def surface_figure(
    outcome: Outcome, solution: Solution, view: View, sheet: Wireframe, steady: Steady
) -> Lifted:
    """Its `stretch` is how many times smaller the selected support vector's term is drawn."""
    shown, values = scene3d.subset(outcome, view), sheet.values(solution.function)
    heights = np.concatenate((solution.values, [-1.2, 1.2]))
    near = values[np.abs(values) <= 1.5 * np.abs(heights).max()]
    low, high = steady(scene3d.bounds(np.append(heights, near)[:, None]))[:, 0]
    middle, half = sheet.corners.mean(axis=0), np.ptp(sheet.corners, axis=0).max() / 2
    stage = Stage.around(np.array([[*(middle - half), low], [*(middle + half), high]]), equal=False)
    floor = (sheet.corners - middle) / half * scene3d.ROOM[:2]

    traces = [wires(stage.within(np.column_stack((sheet.nodes, values))))]
    traces += stage.street(UP, 0, np.column_stack((floor, [-9, 9])))
    curve, shrink = sheet.curves(solution), 1.0
    for t in (-1, 1):
        traces.append(marks.line(_at(curve(t), t), palette.CLASS[t], 1.4, marks.DASHED))
    traces += [scene3d.boundary(_at(curve(0), 0)), _levels(sheet, stage)]
    traces += stage.floor_axes(floor, view.axis_names)
    if (j := view.selection) is not None and solution.multipliers[j] > 0:
        a = solution.multipliers[[j]] * solution.labels[j]
        term = sheet.values(Expansion(solution.function.kernel, solution.points[[j]], a, 0.0))
        lowest, highest = scene3d.bounds(term[:, None])[:, 0]
        shrink = axes.grid_step(max(highest / high / 1.1, lowest / low / 1.1, 1), lines=1)
        color = palette.CLASS[int(solution.labels[j])]
        traces.append(wires(_raised(sheet.nodes, term / shrink), color, 0.9) | {"name": "term"})
    places = np.column_stack((solution.points[shown], solution.values[shown]))
    traces += scene3d.points(scene3d.rounded(places), shown, outcome, view)
    return Lifted(stage.figure(traces, scene3d.WITH_AXES), stage.edge_on(UP, view.camera), shrink)


def _at(curve: Points, level: float) -> Points:
    return np.column_stack((scene3d.rounded(curve), np.full(len(curve), level)))


def _raised(nodes: Points, term: Vector) -> Points:
    """Without the skirt of a bump, which would only hide the plane."""
    matters = np.abs(term) > 0.004 * np.nanmax(np.abs(term), initial=0)
    return np.column_stack((nodes, np.where(matters, term, np.nan)))


def _levels(sheet: Wireframe, stage: Stage) -> Trace:
    """Named at a corner, if there is room."""
    levels = [-1, 0, 1] if stage.frame[2, 2] > 0.06 else [0]
    right, back = sheet.corners[1]
    corner = np.array([[right + 0.03 / stage.frame[0, 0], back, level] for level in levels])
    texts = [signed(level) if level else "0" for level in levels]
    return marks.text(corner, texts, palette.MUTED, 14, "middle right")

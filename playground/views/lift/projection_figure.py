"""Any kernel's feature space, projected so that height is the distance to the SVM's plane."""

import numpy as np

from playground.analysis.projection import Projection
from playground.figures import axes, scene3d
from playground.figures.scene3d import UP, Lifted, Stage, Steady
from playground.figures.wireframe import Wireframe, wires
from playground.maths.arrays import Points, Vector
from playground.maths.lift import bent
from playground.scene.outcome import Outcome
from playground.scene.view import View

STRETCHED_STREET = 0.2  # its least width on the stage


@np.errstate(all="ignore")
def projection_figure(
    outcome: Outcome,
    view: View,
    projection: Projection,
    sheet: Wireframe,
    steady: Steady,
    in_full: bool = False,
) -> Lifted:
    """`in_full` draws every point, and keeps all its digits."""
    solution = projection.solution
    shown = np.arange(len(outcome.points)) if in_full else scene3d.subset(outcome, view)
    x = outcome.points[shown]
    places = projection(x, solution.values[shown] if solution else None)
    nodes = projection(sheet.nodes, sheet.values(solution.function) if solution else None)
    stage, stretch = _stage(places, nodes, projection, steady), 1.0
    if solution and view.stretch:
        wanted = STRETCHED_STREET / (solution.margin_width * stage.frame[2, 2])
        stretch = axes.grid_step(max(wanted, 2), lines=1)
        stage = Stage(stage.center * (1, 1, 0), stage.frame * (1, 1, stretch))

    def lifted(x: Points, places: Points) -> Points:
        return places if view.bend == 1 else bent(stage.floor(sheet.square(x)), places, view.bend)

    traces, edge_on = [wires(stage.within(lifted(sheet.nodes, nodes)))], None
    if solution:
        if view.bend == 1:
            normal: Vector = UP * 2 / solution.margin_width
            traces += stage.street(normal, 0, scene3d.BOX * (1, 1, 1.3))
            edge_on = stage.edge_on(normal, view.camera)
        curve = sheet.curves(solution)(0)
        on_plane = _on_plane(projection, curve)
        traces.append(scene3d.boundary(stage.within(lifted(curve, on_plane))))
    places = lifted(x, places)
    traces += scene3d.points(places if in_full else scene3d.rounded(places), shown, outcome, view)
    return Lifted(stage.figure(traces), edge_on, stretch)


def _on_plane(projection: Projection, curve: Points) -> Points:
    places, is_vertex = np.full((len(curve), 3), np.nan), ~np.isnan(curve[:, 0])
    if is_vertex.any():
        places[is_vertex] = projection(curve[is_vertex], np.zeros(is_vertex.sum()))
    return places


def _stage(places: Points, nodes: Points, projection: Projection, steady: Steady) -> Stage:
    """Around the points, and as much of the sheet and the street as is near them.

    It rides with the points' mean, so that as C changes it is the plane that moves.
    """
    mean = places.mean(axis=0)
    reach = 1.1 * np.abs(places - mean).max() or np.inf
    street = np.outer((-0.5, 0.5), UP) * (
        projection.solution.margin_width if projection.solution else 0
    )
    extras = np.vstack((nodes, street)) - mean
    near = extras[np.linalg.norm(extras, axis=1) <= reach]
    return Stage.around(steady(scene3d.bounds(places - mean, near)) + mean, equal=True)

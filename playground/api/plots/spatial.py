"""The views that are drawn in three dimensions, in their true units and with every point."""

from dataclasses import replace
from typing import Any

import numpy as np

from playground.analysis.projection import projection_of
from playground.api.plots import one_coordinate
from playground.api.plots.legend_and_caption import role
from playground.api.plots.plot_input import Subject
from playground.figures import scene3d
from playground.figures.marks import Figure
from playground.figures.wireframe import Wireframe
from playground.maths.arrays import Points, Vector
from playground.maths.decision import Expansion
from playground.maths.kernels import Polynomial
from playground.maths.lift import SQUARE, UPRIGHT
from playground.solver.inputs import Function
from playground.text.language import notated
from playground.views.lift.cone_figure import cone_figure, radius_for
from playground.views.lift.projection_figure import projection_figure
from playground.views.lift.surface_figure import surface_figure

DIAGONAL = 2.5  # of the box of a scene with equal axes
NO_TAGS = str.maketrans("<>", "＜＞")  # in 3-D, Plotly reads tags but not entities
ORTHOGRAPHIC = {"projection": {"type": "orthographic"}}
FROM_THE_FRONT = ORTHOGRAPHIC | {"eye": {"x": 0.8, "y": -1.8, "z": 0.45}}


def lift(subject: Subject) -> Figure:
    """Feature space, projected so that height is the distance to the SVM's plane."""
    flat = _in_the_plane(subject) if subject.dimension == 1 else subject
    outcome, solution = flat.outcome, flat.solution
    projection = projection_of(solution.kernel, solution.points, solution)
    wireframe = Wireframe.under(outcome)
    figure = projection_figure(outcome, flat.view, projection, wireframe, _as_they_are).figure
    titles = ["", "", notated("{y}(x)/‖w‖") if outcome.has_boundary else ""]
    places = projection(solution.points, solution.values)
    return _with_points(figure, subject, places, _axes(titles))


def surface(subject: Subject) -> Figure:
    """The decision function over the canvas."""
    if subject.dimension == 1:
        return one_coordinate.surface(subject)
    outcome, solution, view = subject.outcome, subject.solution, subject.view
    figure = surface_figure(outcome, solution, view, Wireframe.under(outcome), _as_they_are).figure
    figure["data"] = [t for t in figure["data"] if role(t) != "axis" and t.get("mode") != "text"]
    scene = _axes([*view.axis_names, notated("{y}(x)")])
    scene["aspectratio"] = {"x": 1.5, "y": 1.5, "z": 1.1}
    return _with_points(figure, subject, np.column_stack((solution.points, solution.values)), scene)


def explicit_map(subject: Subject) -> Figure:
    """The points at (x₁², √2 x₁x₂, x₂²), or at (x, x²)."""
    if subject.dimension == 1:
        return one_coordinate.parabola(subject, has_plane(subject))
    outcome, solution, normal = subject.outcome, subject.solution, None
    if has_plane(subject):  # y(x) − b = n·φ(x), so three points give n
        probes = np.array([[1.0, 0], [1, 1], [0, 1]]) * radius_for(solution.points)
        normal = np.linalg.solve(SQUARE.features(probes), solution.function(probes) - solution.bias)
    figure = cone_figure(outcome, subject.view, radius_for(solution.points), normal, False).figure
    one, two = subject.view.axis_names
    scene = _axes([f"{one}²", f"√2 {one}·{two}", f"{two}²"], visible=False)
    eye = 2 * (np.cos(2.3) * UPRIGHT[0] + np.sin(2.3) * UPRIGHT[1]) + 0.45 * UPRIGHT[2]
    camera = ORTHOGRAPHIC | {"up": _xyz(UPRIGHT[2]), "eye": _xyz(eye)}
    scene |= {
        "camera": camera,
        "dragmode": "orbit",
    }  # a turntable would keep the third axis upright
    return _with_points(figure, subject, SQUARE.features(solution.points), scene)


def has_plane(subject: Subject) -> bool:
    """Whether this solution's boundary is flat under the explicit degree-2 map."""
    kernel = subject.solution.kernel
    if subject.dimension == 1:
        is_flat = kernel.is_linear or (isinstance(kernel, Polynomial) and kernel.degree <= 2)
    else:
        is_flat = isinstance(kernel, Polynomial) and kernel.unit_form == SQUARE
    return is_flat and subject.outcome.has_boundary


def _in_the_plane(subject: Subject) -> Subject:
    """1-D points with a second coordinate that the kernel ignores."""
    solution = subject.solution
    kernel = Function(lambda x, z: solution.kernel(x[:, :1], z[:, :1]), noise=0.0)
    points, used = np.pad(solution.points, ((0, 0), (0, 1))), solution.multipliers > 0
    a = (solution.multipliers * solution.labels)[used]
    function = Expansion(kernel, points[used], a, solution.bias)
    return Subject.of(replace(solution, points=points, function=function, columns=None))


def _with_points(figure: Figure, subject: Subject, places: Points, scene: dict[str, Any]) -> Figure:
    """The page rounds its points and thins them out, so they are drawn again in full."""
    rest = [trace for trace in figure["data"] if role(trace) not in ("class", "ring", "selection")]
    points = scene3d.points(places, np.arange(len(places)), subject.outcome, subject.view)
    traces = [*rest, *points]
    if "aspectratio" not in scene:  # equal axes. Their lengths are all the zoom that there is.
        low, high = scene3d.bounds(*(np.column_stack([t[a] for a in "xyz"]) for t in traces))
        halves = 0.52 * np.maximum(high - low, 0.05 * ((high - low).max() or 1))
        for axis, middle, half in zip("xyz", (low + high) / 2, halves, strict=True):
            scene[f"{axis}axis"]["range"] = [middle - half, middle + half]
        scene["aspectratio"] = _xyz(DIAGONAL * halves / np.linalg.norm(halves))
    scene = {"camera": FROM_THE_FRONT, "aspectmode": "manual"} | scene
    return {"data": traces, "layout": figure["layout"] | {"scene": scene}}


def _axes(titles: list[str], **style: bool) -> dict[str, Any]:
    ticks = {"nticks": 5, "tickfont": {"size": 11}, "showspikes": False, "zeroline": False}
    return {
        f"{axis}axis": {"title": {"text": text.translate(NO_TAGS)}} | ticks | style
        for axis, text in zip("xyz", titles, strict=True)
    }


def _xyz(vector: Vector) -> dict[str, float]:
    return dict(zip("xyz", vector.tolist(), strict=True))


def _as_they_are(corners: Points) -> Points:
    return corners

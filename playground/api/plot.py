"""The page's figures for a `Solution` on its own, as Plotly draws them in a notebook."""

import numpy as np
from plotly import graph_objects

from playground.analysis.projection import shadow_of
from playground.analysis.scaling import UNCHANGED
from playground.errors import InputError
from playground.figures import palette
from playground.figures.canvas import canvas_figure
from playground.figures.marks import Figure, Trace
from playground.figures.regions import regions
from playground.figures.wireframe import Wireframe
from playground.maths.kernels import Kernel
from playground.maths.solution import Solution
from playground.scene.outcome import Outcome
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import View, Window
from playground.text.language import _, notated
from playground.views.lift.projection_figure import shadow_figure

SIDE = 600
SOLID_SCALE = 0.6  # Plotly's markers are larger in 3-D, and its lines thinner
RINGS_IN_3D = {"circle": "circle-open", "diamond": "diamond-open", "circle-x": "circle-open"}


def plot(solution: Solution, view: str) -> graph_objects.Figure:
    if not isinstance(solution, Solution):
        raise InputError(_("plot takes a Solution that fit returned."))
    if not (isinstance(view, str) and view in ("canvas", "lift")):
        raise InputError(_("The view must be 'canvas' or 'lift', not {view}.", view=repr(view)))
    points, kernel = solution.points, solution.function.kernel
    if points.shape[1] != 2:
        raise InputError(
            _(
                "Only points with 2 coordinates can be plotted, and these have {d}. Fit two of "
                "their columns.",
                d=points.shape[1],
            )
        )
    assert isinstance(kernel, Kernel)
    corners = Problem.of(np.array([points.min(axis=0), points.max(axis=0)]), (1, 1), Settings())
    outcome = Outcome(
        corners, UNCHANGED, points, points, solution.labels, kernel=kernel, solution=solution
    )
    seen = View(window=Window.around(corners))
    if view == "canvas":
        figure = canvas_figure(outcome, seen, regions(outcome, seen.window))
    else:
        figure = _lift(outcome, seen, kernel)
    data = [_with_indices(trace) for trace in figure["data"] if len(trace["x"])]
    layout = figure["layout"] | {"width": SIDE, "height": SIDE, "template": "none"}
    return graph_objects.Figure(palette.in_light_theme({"data": data, "layout": layout}))


def _lift(outcome: Outcome, view: View, kernel: Kernel) -> Figure:
    shadow = shadow_of(kernel, outcome.points, outcome.solution)
    sheet = Wireframe.under(outcome)
    figure = shadow_figure(outcome, view, shadow, sheet, lambda box: box, in_full=True).figure
    titles = ["", "", notated("{y}(x)/‖w‖") if shadow.solution else ""]
    scene = {
        **{
            f"{axis}axis": {"title": {"text": text}}
            for axis, text in zip("xyz", titles, strict=True)
        },
        "aspectmode": "data",
        "camera": {"eye": {"x": 0.8, "y": -1.8, "z": 0.45}, "projection": {"type": "orthographic"}},
    }
    return {"data": [*map(_solid, figure["data"])], "layout": figure["layout"] | {"scene": scene}}


def _solid(trace: Trace) -> Trace:
    """In the few symbols and dashes that Plotly has in 3-D."""
    if line := trace.get("line"):
        dash = "solid" if line["dash"] == "solid" else "dash"
        if line["color"] == palette.AXIS:  # a translucent colour all but vanishes
            trace, line = trace | {"opacity": 0.4}, line | {"color": palette.MUTED}
        return trace | {"line": line | {"dash": dash, "width": 2.5 * line["width"]}}
    if (marker := trace.get("marker")) is None:
        return trace
    solid = {"size": np.multiply(marker["size"], SOLID_SCALE).tolist(), "line": {"width": 0}}
    if trace["meta"]["role"] == "ring":
        solid |= {"symbol": RINGS_IN_3D[marker["symbol"]], "color": marker["line"]["color"]}
        solid["size"] = marker["size"]  # a list of sizes is drawn half as large as one size
    return trace | {"marker": marker | solid}


def _with_indices(trace: Trace) -> Trace:
    meta = trace.get("meta", {})
    if meta.get("role") != "class":
        return trace | {"hoverinfo": "skip"}
    return trace | {"customdata": meta["indices"], "hovertemplate": "[%{customdata}]"}

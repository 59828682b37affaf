"""The views that are drawn in two dimensions."""

import numpy as np

from playground.analysis import terms
from playground.api.plots import one_coordinate
from playground.api.plots.legend_and_caption import role, titled
from playground.api.plots.plot_input import Subject
from playground.figures import axes, marks, palette
from playground.figures.canvas import canvas_figure
from playground.figures.marks import Figure
from playground.figures.regions import regions
from playground.scene.descriptions import class_name
from playground.text.language import _, notated
from playground.views.kernel.gram_figure import gram_figure
from playground.views.multipliers.figures import bars_figure

MAX_GRAM_POINTS = 300


def canvas(subject: Subject) -> Figure:
    """The page's canvas, with Plotly's own axes in place of the numbers that stand inside it."""
    if subject.dimension == 1:
        return one_coordinate.canvas(subject)
    outcome, view = subject.outcome, subject.view
    drawn = regions(outcome, view.window) if outcome.solution else None
    figure = canvas_figure(outcome, view, drawn)
    traces = [trace for trace in figure["data"] if role(trace) != "axis"]
    if drawn and len(drawn.undecided):
        nowhere = np.full((1, 2), np.nan)  # for the legend alone
        traces.append(marks.area(nowhere, palette.UNDECIDED, name=_("undecided")))
    layout, (low, high) = figure["layout"], view.window.corners
    for k, key in enumerate(("xaxis", "yaxis")):
        shown = {"visible": True, "zeroline": False, "showgrid": False, "ticks": "outside"}
        layout[key] |= (
            shown | titled(view.axis_names[k]) | {"dtick": axes.grid_step((high - low)[k] / 2)}
        )
    return {"data": traces, "layout": layout}


def multipliers(subject: Subject) -> Figure:
    return bars_figure(subject.outcome, subject.solution, subject.view, has_tips=True)


def gram(subject: Subject) -> Figure:
    """The page's heat map, with the entries of K themselves in place of their shades."""
    solution = subject.solution
    shown = terms.gram_by_class(
        solution.points, solution.labels, solution.kernel, 0.0, MAX_GRAM_POINTS, None
    )
    figure = gram_figure(shown, solution.labels, None, has_tips=False)
    largest = np.abs(shown.matrix).max() or 1
    figure["data"][0] |= {
        "z": shown.matrix,
        "zmin": -largest,
        "zmax": largest,
        "showscale": True,
        "colorbar": titled(notated("{κ}(xᵢ, xⱼ)")),
        "customdata": np.stack(np.meshgrid(shown.indices, shown.indices, indexing="ij"), axis=-1),
        "hoverinfo": "all",
        "hovertemplate": notated("{K}")
        + "[%{customdata[0]}, %{customdata[1]}] = %{z:.6~g}<extra></extra>",
    }
    names = [marks.plain(class_name(subject.view, label)) for label in (-1, 1)]
    for key in ("xaxis", "yaxis"):
        figure["layout"][key] |= {"ticktext": names, "automargin": True, "constrain": "domain"}
    return figure

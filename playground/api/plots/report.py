"""Draws a checked answer beside the optimum."""

from dataclasses import replace
from typing import Any

import numpy as np
from plotly import graph_objects

from playground.analysis.diagnosis.by_program import HUGE
from playground.analysis.duality import Objectives
from playground.api.plots import flat
from playground.api.plots.legend_and_caption import finished, keyed, role, titled
from playground.api.plots.plot_input import Subject
from playground.api.plots.solution import require_view
from playground.api.report import Report
from playground.figures import marks, palette
from playground.figures.marks import Figure, Trace
from playground.maths.arrays import Indices
from playground.maths.kkt import upper_and_ridge
from playground.maths.solution import Solution
from playground.solver.given_solution import given_solution
from playground.text.language import _, notated

VISIBLE = 1e-3  # of the largest λ: a solver's rounding of 0 gets no ring
YOURS, AT_FAULT = palette.color("attempt"), palette.color("misclassified")


def plot_report(report: Report, view: str) -> graph_objects.Figure:
    require_view(view, ("canvas", "multipliers"), report.answer.points.shape[1])
    figure = _canvases(report) if view == "canvas" else _bars(report)
    reason = report.diagnosis.sentences[-1:]
    return finished(figure["data"], figure["layout"], report.verdict, *reason)


def _is_drawable(report: Report) -> bool:
    given = report.answer.multipliers
    return len(given) == len(report.answer.labels) and bool((np.abs(given) < HUGE).all())


def _as_solution(report: Report) -> Solution | None:
    """The answer with its own b or else, since λ fixes only w, the b that costs least."""
    answer, bias = report.answer, report.bias
    if not _is_drawable(report):
        return None
    if bias is None or not abs(bias) < HUGE:
        objectives = Objectives(answer.labels, *upper_and_ridge(answer.penalties, answer.loss))
        bias = objectives.best_bias(answer.sums)
    # Only y(x) is drawn, and C plays no part in that.
    own = given_solution(answer.points, answer.labels, answer.multipliers, bias, answer.kernel, 1)
    return replace(own, certified=False)


def _canvases(report: Report) -> Figure:
    yours, best = (
        Subject.posed(report.answer, solution, report.classes, report.columns)
        for solution in (_as_solution(report), report.optimum)
    )
    left, right = flat.canvas(yours), flat.canvas(best)
    # The categories presume the KKT conditions, so they would be false of a wrong answer.
    own = keyed([trace for trace in left["data"] if role(trace) != "ring"], yours)
    optimal = keyed(right["data"], best)
    data = [
        *(trace | {"showlegend": False} for trace in own),
        *_highlights(report),
        *(trace | {"xaxis": "x2", "yaxis": "y2"} for trace in optimal),
    ]
    second = {key: right["layout"][key] for key in ("xaxis", "yaxis")}
    anchored = {"scaleanchor": "x2"} if "scaleanchor" in second["yaxis"] else {}
    has_bias = report.bias is not None and abs(report.bias) < HUGE
    heading = _("Your {λ} and b") if has_bias else _("Your {λ}, with the best b")
    layout = left["layout"] | {
        "xaxis": left["layout"]["xaxis"] | {"domain": [0, 0.47]},
        "xaxis2": second["xaxis"] | {"domain": [0.53, 1], "anchor": "y2"},
        "yaxis2": second["yaxis"] | anchored | titled("") | {"anchor": "x2"},
        "annotations": [
            _heading(heading if yours.outcome.solution else _("Your {λ} cannot be drawn"), ""),
            _heading(_("The optimum") if report.optimum else _("No optimum was found"), "2"),
        ],
        "width": 1100,
        "height": 550,
        "margin": {"t": 26},
    }
    return {"data": data, "layout": layout}


def _heading(text: str, panel: str) -> dict[str, Any]:
    place = {"xref": f"x{panel} domain", "yref": f"y{panel} domain", "x": 0.5, "y": 1}
    return {"text": f"<b>{marks.plain(text)}</b>", "showarrow": False, "yanchor": "bottom", **place}


def _highlights(report: Report) -> list[Trace]:
    answer = report.answer
    places, size = (
        np.pad(answer.points, ((0, 0), (0, 1)))[:, :2],
        marks.point_size(len(answer.labels)),
    )

    def rings(rows: Indices, name: str, symbol: str, scale: float, color: str) -> list[Trace]:
        marker = {"symbol": symbol, "size": scale * size, "color": color, "line": {"width": 2}}
        trace = marks.scatter(places[rows], "markers", marker=marker, name=name, hoverinfo="skip")
        return [trace] if len(rows) else []

    if not _is_drawable(report):
        return []
    support = np.flatnonzero(np.abs(answer.multipliers) > VISIBLE * answer.largest)
    return [
        *rings(support, _("your support vectors"), "circle-open", 1.8, YOURS),
        *rings(np.array(report.points, np.intp), _("at fault"), "square-open", 2.3, AT_FAULT),
    ]


def _bars(report: Report) -> Figure:
    def bars(values: Any, name: str, color: Any) -> Trace:
        numbers = np.arange(1, len(values) + 1)
        return {"type": "bar", "x": numbers, "y": values, "name": name, "marker": {"color": color}}

    data = [bars(report.answer.multipliers, _("your {λ}"), YOURS)]
    if optimum := report.optimum:
        name = _("one of the optimal {λ}") if optimum.has_ties else _("optimal {λ}")
        data.append(bars(optimum.multipliers, name, palette.MUTED))
    return marks.figure(data, xaxis=titled(_("point")), yaxis=titled(notated("{λ}")), height=440)

"""The multipliers as bars, and against each point's margin."""

from dataclasses import replace

import numpy as np

from playground.analysis import terms
from playground.figures import axes, marks, palette
from playground.figures.axes import Axis
from playground.figures.marks import Figure
from playground.maths.solution import Solution
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import _, notated
from playground.text.numbers import number, subscript

MAX_BARS = 200
MAX_SHOWN_POINTS = 1_000


def bars_figure(outcome: Outcome, solution: Solution, view: View) -> Figure:
    n, multipliers, labels = len(solution.labels), solution.multipliers, solution.labels
    bars, numbered = (
        terms.largest(multipliers, MAX_BARS, view.selection),
        n <= marks.NUMBERED_UP_TO,
    )
    bars = bars[np.lexsort((bars if numbered else -multipliers[bars], labels[bars]))]
    tops = np.column_stack((np.zeros(n), multipliers))
    tops[bars, 0] = np.arange(len(bars))
    traces = []
    for label in (-1, 1):
        top = tops[bars[(labels[bars] == label) & (multipliers[bars] > 0)]]
        color = (palette.TINT if numbered else palette.CLASS)[label]
        traces.append(marks.boxes(top * (1, 0) - (0.4, 0), top + np.array([0.4, 0]), color))
    heights = _heights(outcome, solution)
    if outcome.settings.rule.is_boxed:
        name = f"C = {number(solution.C)}"
        if heights.high < solution.C:
            name = _("C = {C}, far above", C=number(solution.C))
        level = (
            np.array([[-1, solution.C], [len(bars), solution.C]])
            if heights.high >= solution.C
            else tops[:0]
        )
        corner = np.array([[len(bars), 0.92 * heights.high]])
        traces.append(marks.line(level, palette.MUTED, 1.5, marks.DASHED))
        traces.append(marks.text(corner, [name], palette.INK, 15, "middle left"))
    traces += marks.points_at(tops, outcome, view, round(min(10, 2 + 200 / len(bars))), bars)
    ticks = tuple((k, notated("{λ}") + subscript(i)) for k, i in enumerate(bars) if numbered)
    return axes.chart(traces, Axis(-1, len(bars), ticks=ticks), heights, grid="y")


def slackness_figure(outcome: Outcome, solution: Solution, view: View) -> Figure:
    """λ against ty, on the line that the KKT conditions allow."""
    shown = terms.subset(len(solution.labels), MAX_SHOWN_POINTS, view.selection)
    pairs = np.column_stack((terms.margins(solution), solution.multipliers))
    allowed = terms.allowed_pairs(solution, outcome.settings.rule.has_ridge)
    traces = [
        marks.line(allowed, palette.AXIS, 4, name="KKT"),
        *marks.points_at(pairs, outcome, view, 0.7 * marks.point_size(len(shown)), shown),
    ]
    across = Axis.around(allowed[:, 0], notated("{t} {y}(x)"), room=0.02)
    return axes.chart(traces, across, _heights(outcome, solution))


def _heights(outcome: Outcome, solution: Solution) -> Axis:
    """Where C towers over every λ it would flatten them, so it is left off the axis."""
    largest = float(solution.multipliers.max())
    shows_C = outcome.settings.rule.is_boxed and 20 * largest >= solution.C
    top = solution.C if shows_C else largest
    axis = Axis.around(np.array([0, top]), notated("{λ}"))
    return replace(axis, low=-0.17 * top, high=1.33 * top)

"""The multipliers as bars, and against each point's margin."""

import math
from dataclasses import replace

import numpy as np

from playground.analysis import terms
from playground.figures import axes, marks, palette
from playground.figures.axes import Axis
from playground.figures.marks import Figure, Trace
from playground.maths.arrays import Indices, Points
from playground.maths.solution import Solution
from playground.scene import descriptions
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import _, notated
from playground.text.numbers import decision, number, subscript

MAX_BARS = 200
MAX_SHOWN_POINTS = 1_000
MAX_TICKS = 12


def bars_figure(outcome: Outcome, solution: Solution, view: View, has_tips: bool) -> Figure:
    """A bar for each λ, class by class. Where the points are not numbered, the tallest is first."""
    n, multipliers, labels = len(solution.labels), solution.multipliers, solution.labels
    numbered = n <= marks.NUMBERED_UP_TO
    bars = terms.largest(multipliers, MAX_BARS, view.selection)
    bars = bars[np.lexsort((bars if numbered else -multipliers[bars], labels[bars]))]
    tops = np.column_stack((np.zeros(n), multipliers))
    tops[bars, 0] = np.arange(len(bars))
    traces = []
    for label in (-1, 1):
        top = tops[bars[(labels[bars] == label) & (multipliers[bars] > 0)]]
        color = (palette.TINT if numbered else palette.CLASS)[label]
        traces.append(marks.boxes(top * (1, 0) - (0.4, 0), top + np.array([0.4, 0]), color))
    heights, split = _heights(solution), np.count_nonzero(labels[bars] < 0) - 0.5
    traces += _penalty_lines(solution, heights, {-1: (-1, split), 1: (split, len(bars))})
    traces += marks.points_at(tops, outcome, view, round(min(10, 2 + 200 / len(bars))), bars)
    traces += [point_tips(tops, solution, bars)] if has_tips else []
    ticks = tuple((k, notated("{λ}") + subscript(i)) for k, i in enumerate(bars) if numbered)
    return axes.chart(traces, Axis(-1, len(bars), ticks=ticks), heights, grid="y")


def slackness_figure(outcome: Outcome, solution: Solution, view: View, has_tips: bool) -> Figure:
    """λ against t·y, on the line that the KKT conditions allow."""
    shown = terms.subset(len(solution.labels), MAX_SHOWN_POINTS, view.selection)
    pairs = np.column_stack((terms.margins(solution), solution.multipliers))
    allowed = terms.allowed_pairs(solution, outcome.settings.rule.has_ridge)
    across = margin_axis(min(float(np.nanmin(allowed[:, 0])), 0.0), float(np.nanmax(allowed[:, 0])))
    heights = _heights(solution)
    spans = dict.fromkeys((-1, 1), (across.low, across.high))
    traces = [
        *_penalty_lines(solution, heights, spans),
        marks.line(allowed, palette.AXIS, 4, name="KKT"),
        *marks.points_at(pairs, outcome, view, 0.7 * marks.point_size(len(shown)), shown),
        *([point_tips(pairs, solution, shown)] if has_tips else []),
    ]
    return axes.chart(traces, across, heights)


def point_tips(places: Points, solution: Solution, shown: Indices) -> Trace:
    """Each shown point's number, category, λ and margin, for a hover or a tap at its place."""
    margins, values = terms.margins(solution), notated("{λ} = %s, {t} {y}(x) = %s")
    texts = [
        f"{_('point {i}', i=i + 1)}, {descriptions.category_name(solution.categories[i])}\n"
        + values % (number(solution.multipliers[i], 4), decision(margins[i]))
        for i in shown
    ]
    return marks.tips(places[shown], texts)


def margin_axis(left: float, right: float) -> Axis:
    """The axis of t·y. Where there is room, every whole number has a tick, and so 0 and 1 do."""
    axis = Axis.around(np.array([left, right]), notated("{t} {y}(x)"), room=0)
    if right - left > MAX_TICKS:
        return axis
    ticks = range(math.ceil(left), math.floor(right) + 1)
    return replace(axis, ticks=tuple((tick, number(tick)) for tick in ticks))


def _heights(solution: Solution) -> Axis:
    """The axis of λ. Where C towers over every λ it would flatten them, so it is left off."""
    largest = float(solution.multipliers.max())
    top = float(solution.penalties[solution.penalties <= 20 * largest].max(initial=largest))
    axis = Axis.around(np.array([0, top]), notated("{λ}"))
    return replace(axis, low=-0.17 * top, high=1.33 * top)


def _penalty_lines(
    solution: Solution, heights: Axis, spans: dict[int, tuple[float, float]]
) -> list[Trace]:
    """A dashed line at C with its value, or one for each class, over that class's span of x."""
    negative, positive = (float(solution.penalties[solution.labels == t][0]) for t in (-1, 1))
    if math.isinf(positive):
        return []
    lines = [("C", positive, (spans[-1][0], spans[1][1]), palette.INK)]
    if negative != positive:
        lines = [
            ("C₋", negative, spans[-1], palette.CLASS[-1]),
            ("C₊", positive, spans[1], palette.CLASS[1]),
        ]
    traces = []
    for name, C, (left, right), color in lines:
        text = f"{name} = {number(C)}"
        if heights.high >= C:
            level = np.array([[left, C], [right, C]])
            traces.append(marks.line(level, color, 1.2, marks.DASHED, name=name))
        else:
            text = _("{value}, far above", value=text)
        # The two classes' lines may be close, so their values stand at opposite ends.
        x, side = (left, "middle right") if name == "C₋" else (right, "middle left")
        place = np.array([[x, min(C + 0.13 * heights.high, 0.92 * heights.high)]])
        traces.append(marks.text(place, [text], color, 15, side))
    return traces

"""The classes' convex hulls under the linear kernel, and the closest pair that the SVM finds."""

import numpy as np

from playground.analysis.hulls import closest_pair, reduced_hull
from playground.analysis.street import convex_hull
from playground.figures import canvas, marks, palette
from playground.figures.marks import Trace
from playground.maths.arrays import Points
from playground.maths.solution import Solution
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import _
from playground.ui.blocks import LegendItem
from playground.ui.context import ViewContext
from playground.ui.layer import Layer

OUTLINE = {"color": palette.MUTED, "width": 2, "dash": "solid"}  # in the legend
SEGMENT = {"color": palette.INK, "width": 3.5, "dash": "solid"}
END = {"symbol": "circle", "size": 9, "color": palette.INK}


def layer(outcome: Outcome, view: View, context: ViewContext) -> Layer:
    kernel, solution = outcome.kernel, outcome.solution
    # Where there is no hard margin, the canvas draws the overlapping hulls itself.
    if not (view.hulls and kernel and kernel.is_linear) or canvas.has_hulls(outcome):
        return Layer()
    classes = {t: outcome.placed[outcome.labels == t] for t in (-1, 1) if t in outcome.labels}
    if solution and solution.certified and not outcome.settings.rule.has_ridge:
        return _with_pair(outcome, solution, classes)
    why = _("no closest pair under squared slack") if solution and solution.certified else ""
    key = LegendItem(_("convex hulls"), {"line": OUTLINE}, condition=why)
    shapes = [trace for t, points in classes.items() for trace in _filled(convex_hull(points), t)]
    return Layer(under=shapes, keys=[key] if classes else [])


def _with_pair(outcome: Outcome, solution: Solution, classes: dict[int, Points]) -> Layer:
    pair, shapes = closest_pair(solution, outcome.placed), list[Trace]()
    for t, points in classes.items():
        if pair.limits[t] < 1:
            shapes.append(marks.line(convex_hull(points), palette.CLASS[t], 1.2, marks.DOTTED))
        shapes += _filled(reduced_hull(points, pair.limits[t]), t)
    hulls = _("reduced hulls") if min(pair.limits.values()) < 1 else _("convex hulls")
    ends = np.array(list(pair.ends.values()))
    segment = marks.scatter(ends, "lines", line=SEGMENT, name=_("closest pair"))
    dots = marks.scatter(ends, "markers", marker=END)
    for trace in (*shapes, segment, dots):
        trace["meta"] = canvas.SOLUTION
    keys = [LegendItem(hulls, {"line": OUTLINE}), _pair_key(outcome, solution)]
    return Layer(under=[*shapes, segment], over=[dots], keys=keys)


def _pair_key(outcome: Outcome, solution: Solution) -> LegendItem:
    """With slack, the boundary is still at right angles to the pair, but need not bisect it."""
    if not outcome.has_boundary:
        return LegendItem(_("a point in both: w = 0"), {"marker": END})
    name = (
        _("closest pair, once standardised") if outcome.settings.standardize else _("closest pair")
    )
    fact = _("along w") if solution.slacks.any() else _("the boundary bisects it")
    return LegendItem(name, {"line": SEGMENT}, condition=fact)


def _filled(outline: Points, label: int) -> list[Trace]:
    color = palette.CLASS[label]
    return [marks.area(outline, color, opacity=0.22), marks.line(outline, color, 2)]

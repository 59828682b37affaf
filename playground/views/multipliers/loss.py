"""The Loss panel: what each point pays against its margin t·y, on the curves of three losses."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from playground.analysis import terms
from playground.figures import axes, marks, palette
from playground.figures.axes import Axis
from playground.figures.marks import Trace
from playground.maths.arrays import Vector
from playground.maths.solution import Solution
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import N_, _, ngettext, notated, whole
from playground.text.numbers import number
from playground.ui.blocks import Block, LegendItem, Picture, plain, row
from playground.ui.context import ViewContext
from playground.ui.tab import of_subset, with_solution
from playground.views.multipliers.figures import MAX_SHOWN_POINTS, margin_axis, point_tips

LEAST_RANGE = (-1.5, 2.5)  # of t·y, so that every bend of the curves is in sight
FURTHEST = 5.0  # points beyond this pay nothing, and would only squeeze the picture


class Curve(NamedTuple):
    """A loss as a function of the margin t·y."""

    title: str
    formula: str
    loss: Callable[[Vector], Vector]


def _hinge(margins: Vector) -> Vector:
    return np.maximum(0, 1 - margins)


CURVES = {
    "hinge": Curve(N_("hinge"), "max(0, 1 − {t}{y})", _hinge),
    "squared": Curve(N_("squared"), "½ max(0, 1 − {t}{y})²", lambda m: _hinge(m) ** 2 / 2),
    "zero-one": Curve(N_("0–1"), "{t}{y} ≤ 0", lambda m: (m <= 0).astype(float)),
}


@with_solution
def show(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    margins = terms.margins(solution)
    losses = CURVES[solution.loss].loss(margins)
    ends = (min(margins.min() - 0.3, LEAST_RANGE[0]), max(margins.max() + 0.3, LEAST_RANGE[1]))
    left, right = context.held("loss range", (ends[0], min(ends[1], FURTHEST)))
    left = min(left, margins.min() - 0.1)  # the dragged point must not leave the picture
    places = np.union1d(np.linspace(left, 1, 40), [0, 1e-9, right])
    lines = {
        name: marks.scatter(
            np.column_stack((places, curve.loss(places))),
            "lines",
            line=_line(name, solution),
            name=_(curve.title),
        )
        for name, curve in CURVES.items()
    }
    shown = terms.subset(len(margins), MAX_SHOWN_POINTS, view.selection)
    size = 0.8 * marks.point_size(len(shown))
    pairs = np.column_stack((margins, losses))
    points = marks.points_at(pairs, outcome, view, size, shown)
    points += [] if context.in_gesture else [point_tips(pairs, solution, shown)]
    top = max(1 - left, CURVES[solution.loss].loss(np.array(left)))
    figure = axes.chart(
        [*lines.values(), *points],
        margin_axis(left, right),
        Axis.around(np.array([0, top]), _("loss")),
    )
    caption = _caption(outcome, solution, losses)
    if beyond := int(np.count_nonzero(margins > right)):
        caption += " " + ngettext(
            "Off to the right: {count} point.", "Off to the right: {count} points.", beyond
        )
    caption += of_subset(MAX_SHOWN_POINTS, len(margins))
    keys: list[Block] = [
        LegendItem(_(curve.title), {"line": lines[name]["line"]}, condition=notated(curve.formula))
        for name, curve in CURVES.items()
    ]
    return [plain(caption, "two-lines"), Picture("loss", figure, caption), row(*keys)]


def _line(name: str, solution: Solution) -> Trace:
    """The loss in use is drawn heavy and solid."""
    if name == solution.loss:
        return {"color": palette.INK, "width": 2.5, "dash": "solid"}
    if name == "zero-one":
        return {"color": palette.GRAM[0], "width": 2, "dash": marks.DOTTED}
    return {"color": palette.GRAM[1], "width": 2, "dash": marks.DASHED}


def _caption(outcome: Outcome, solution: Solution, losses: Vector) -> str:
    if not outcome.settings.rule.has_slack:
        return _("The hard margin allows no loss: every point has {t}{y} ≥ 1.")
    return _(
        "The points' losses add up to {total}. The 0–1 loss counts the errors: {errors}.",
        total=number(round(float(losses.sum()), 9)),
        errors=whole(int(np.count_nonzero(solution.errors))),
    )

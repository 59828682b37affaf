"""The error on points that the SVM was not trained on, in the status and on the canvas."""

from functools import lru_cache

import numpy as np

from playground.analysis.terms import fixes_bias
from playground.errors import SolverLimitError
from playground.figures import marks, palette
from playground.figures.marks import Trace
from playground.maths.arrays import Mask
from playground.maths.solution import Category, Solution
from playground.scene import new_points
from playground.scene.new_points import NewPoints
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import _, ngettext, whole
from playground.ui.blocks import LegendItem
from playground.ui.context import ViewContext
from playground.ui.layer import Layer

MIN_CLASS_SIZE = 5  # leaving one out of fewer says little, so it is shown only on request
MAX_TERMS = 1_500_000  # of y(x), over all the new points, that a frame has time for
RED = palette.CATEGORY[Category.MISCLASSIFIED]
WRONG = {"symbol": "x", "size": 5, "color": RED, "opacity": 0.6}
FAILS = {"symbol": "square-open", "color": RED, "line": {"width": 2}}


def layer(outcome: Outcome, view: View, context: ViewContext) -> Layer:
    new, solution = new_points.new_points(outcome.problem, view), outcome.solution
    hollow = _hollow(new) if new and view.shows_new else ()
    if solution is None:
        return Layer(under=hollow)
    smaller_class = min(np.count_nonzero(outcome.labels == t) for t in (-1, 1))
    if new is None and smaller_class < MIN_CLASS_SIZE and not view.shows_new:
        return Layer()
    source = new_points.source_name(outcome, new)
    try:
        failed = _failures(outcome, solution, new, context)
    except SolverLimitError:
        return Layer(status=_("{source}: precision or time ran out", source=source))
    labels = new.labels if new else outcome.labels
    status = f"{source} {'**…**' if failed is None else new_points.error_shares(labels, failed)}"
    if failed is None or not view.shows_new:
        return Layer(under=hollow, status=status)
    count = int(failed.sum())
    if new is None:
        marker = FAILS | {"size": 2.3 * marks.point_size(len(failed)) + 3}
        name = ngettext("fails when left out", "fail when left out", count)
        key = LegendItem(
            name, {"marker": FAILS | {"size": 13}}, whole(count), _terms(outcome, solution)
        )
        boxes = marks.scatter(outcome.placed[failed], "markers", marker=marker, name=name)
        return Layer(over=[boxes], keys=[key], status=status)
    name = ngettext("wrong", "wrong", count)
    title = _("new, from {preset}", preset=_(new.preset.title)) if new.preset else _("test points")
    keys = [
        LegendItem(title, {"marker": _hollow_marker(1) | {"size": 9, "opacity": 1}}),
        LegendItem(name, {"marker": WRONG | {"size": 10, "opacity": 1}}, whole(count)),
    ]
    crosses = marks.scatter(new.placed[failed], "markers", marker=WRONG, name=name)
    return Layer(under=[*hollow, crosses], keys=keys, status=status)


def _failures(
    outcome: Outcome, solution: Solution, new: NewPoints | None, context: ViewContext
) -> Mask | None:
    """Which points are wrong, or None while that is still being worked out."""
    terms = (solution.multipliers > 0).sum() if solution.weights is None else len(solution.weights)
    if new and terms * len(new.labels) <= MAX_TERMS:
        return new_points.failures(outcome, new)
    work = context.later(
        "unseen", (outcome.problem, new), lambda: new_points.failures(outcome, new)
    )
    return work.value if work.is_current else None


def _terms(outcome: Outcome, solution: Solution) -> str:
    """The bound on leave-one-out, where it holds, and what is not learnt again."""
    notes = [_("scaling kept")] * outcome.settings.standardize
    if new_points.leaves_one_out(outcome):
        support = int((solution.multipliers > 0).sum())
        if len(fixes_bias(solution, outcome.settings.rule.has_ridge)):
            notes.insert(
                0, _("at most {count}, the number of support vectors", count=whole(support))
            )
        else:
            notes.insert(0, _("no {λ} is free, so there is no bound"))
    return f"({'; '.join(notes)})" if notes else ""


def _hollow_marker(label: int) -> Trace:
    symbol, color = f"{marks.CLASS_SYMBOLS[label]}-open", palette.CLASS[label]
    return {"symbol": symbol, "size": 5.5, "color": color, "opacity": 0.4, "line": {"width": 1}}


@lru_cache(maxsize=16)
def _hollow(new: NewPoints) -> tuple[Trace, ...]:
    return tuple(
        marks.scatter(new.placed[new.labels == t], "markers", marker=_hollow_marker(t))
        for t in (-1, 1)
    )

"""The student's primal and dual values on one gauge, and how close each has come."""

import math

from playground.maths.kkt import TOLERANCE
from playground.scene.attempt_values import Ascent, Drawn, task_of
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import _
from playground.text.numbers import number
from playground.ui.blocks import Picture
from playground.ui.context import ViewContext
from playground.views.practice import duality_figures
from playground.views.practice.optimum import no_optimum, optimum_of


def bounds(outcome: Outcome, view: View) -> tuple[float, float]:
    """The dual's value and the primal's. λ = 0 is always feasible, and is worth 0.

    While climbing, the primal is that of the y(x) that λ implies, unless a drawn street costs less.
    """
    ascent, drawn = Ascent.of(outcome, view), Drawn.of(outcome, view)
    dual, cost = ascent.value if ascent else 0.0, drawn.cost if drawn else math.inf
    if ascent and task_of(outcome, view) == "dual":
        cost = min(ascent.cost, cost) if view.attempt.street else ascent.cost
    return dual, cost


def gauge(outcome: Outcome, view: View, context: ViewContext) -> Picture:
    (dual, primal), solution = bounds(outcome, view), optimum_of(outcome)
    optimum = solution.dual_objective if solution else None
    largest = primal if math.isfinite(primal) else 1.5 * max(dual, optimum or 0)
    top = context.held("gauge", duality_figures.round_above(1.05 * largest))
    summary = _("Dual {dual}, primal {primal}.", dual=number(dual, 4), primal=number(primal, 4))
    return Picture(
        "gauge", duality_figures.gauge(dual, primal, optimum, top), summary, style="gauge"
    )


def meet(lower: float, upper: float) -> bool:
    """Whether a lower and an upper bound leave no gap."""
    return math.isclose(lower, upper, rel_tol=TOLERANCE) or lower > upper


def primal_verdict(outcome: Outcome, cost: float) -> str:
    """How close a street of this cost has come."""
    if (optimum := optimum_of(outcome)) is None:
        return no_optimum(outcome) or _("No street costs less than the optimum. Bring yours down.")
    best = optimum.dual_objective
    values = {"best": number(best, 4), "width": number(optimum.margin_width)}
    if math.isinf(cost):
        return _("The optimum ◇ costs {best}, with a width of {width}.", **values)
    if meet(best, cost):
        return _("You found the optimum ◇, which costs {best}.", **values)
    return _(
        "The optimum ◇ costs {best}, with a width of {width}. Yours costs {share}% more.",
        share=_percent(cost / best - 1),
        **values,
    )


def dual_verdict(outcome: Outcome, dual: float, primal: float) -> str:
    """How close the student's λ have come."""
    if (optimum := optimum_of(outcome)) is None:
        if meet(dual, primal):
            return _("The dual and the primal meet, which proves your {λ} optimal.")
        if math.isinf(primal) and not no_optimum(outcome):
            return _("The street that your {λ} imply is not feasible, so it costs ∞.")
        return no_optimum(outcome) or _("The optimum lies between the two. Close the gap.")
    best = optimum.dual_objective
    if meet(dual, best):
        return _("You reached the optimum ◇, which is {best}.", best=number(best, 4))
    shortfall = _percent(1 - dual / best)
    return _(
        "The optimum ◇ is {best}. You are {share}% below it.", best=number(best, 4), share=shortfall
    )


def _percent(share: float) -> str:
    return number(100 * share) if share >= 1e-4 else "<0.01"

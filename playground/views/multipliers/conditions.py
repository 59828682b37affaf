"""The KKT panel: each optimality condition, and whether the solution meets it."""

import math

import numpy as np

from playground.maths.kkt import TOLERANCE, Certificate
from playground.maths.solution import Solution
from playground.scene.outcome import Outcome
from playground.scene.settings import Settings
from playground.scene.view import View
from playground.text.language import N_, _, notated, whole
from playground.text.markup import inline
from playground.text.numbers import number
from playground.ui.blocks import Block, Switch, Table, plain, prose, row, viewing
from playground.ui.context import ViewContext
from playground.ui.tab import with_solution
from playground.worked_solution import penalty


@with_solution
def show(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    """Residuals and tolerances are shown only when asked for, or where the check has failed."""
    in_numbers = view.residuals or not solution.certified

    def verdict(residual: float | None) -> str:
        if not in_numbers:
            return "✓"
        return _("by construction") if residual is None else number(residual, 2)

    rows = [
        [name, inline(notated(f"${formula}$")), verdict(residual)]
        for name, formula, residual in _conditions(outcome.settings, solution.certificate)
    ]
    header = [_("condition"), _("formula"), _("residual") if in_numbers else _("holds")]
    equal = _(
        "The primal and the dual have the same value, {value}.",
        value=number(solution.dual_objective, 4),
    )
    switch = Switch(_("Residuals"), viewing("residuals"), view.residuals)
    return [
        prose(f"{_variables(outcome, solution)} {penalty.values(outcome)}"),
        Table(header, rows, style="words"),
        *([row(plain(equal), switch)] if solution.certified else []),
        *([plain(_tolerances(solution))] if in_numbers else []),
    ]


def _conditions(
    settings: Settings, certificate: Certificate
) -> list[tuple[str, str, float | None]]:
    """Each one's name, LaTeX and residual. One that holds by construction has no residual."""
    rule, C = settings.rule, penalty.symbol(settings)
    required = "1" + r" - \xi_i" * rule.has_slack
    signs = r"{λ}_i \ge 0" + r",\ \mu_i \ge 0" * rule.is_boxed
    stationarity, slackness = _("stationarity"), _("compl. slackness")
    return [
        (stationarity, r"w = \sum {λ}_i {t}_i \varphi(x_i)", None),
        (stationarity, r"\sum {λ}_i {t}_i = 0", certificate.balance),
        *([(stationarity, r"{λ}_i + \mu_i = " + C, None)] if rule.is_boxed else []),
        *([(stationarity, rf"{{λ}}_i = {C} \xi_i", None)] if rule.has_ridge else []),
        (_("primal feasibility"), r"{t}_i {y}(x_i) \ge " + required, certificate.feasibility),
        (_("dual feasibility"), signs, certificate.bounds),
        (slackness, r"{λ}_i > 0 \Rightarrow {t}_i {y}(x_i) = " + required, certificate.slackness),
        *([(slackness, r"\mu_i \xi_i = 0,\ \xi_i \ge 0", None)] if rule.is_boxed else []),
    ]


def _tolerances(solution: Solution) -> str:
    """What the residuals are held to, and the duality gap."""
    allowed = _(
        "Each residual, plus {rounding} for rounding, must be within {tolerance}. That of the "
        "sum is divided by the largest {λ}.",
        rounding=number(solution.certificate.rounding, 1),
        tolerance=number(TOLERANCE),
    )
    gap = solution.primal_objective - solution.dual_objective
    objectives = _(
        N_("Primal objective {primal}, dual {dual}, gap {gap} (rounding).")
        if gap < 0 and solution.certified
        else N_("Primal objective {primal}, dual {dual}, gap {gap}."),
        primal=number(solution.primal_objective, 7),
        dual=number(solution.dual_objective, 7),
        gap=number(gap, 2),
    )
    return f"{allowed} {objectives}"


def _variables(outcome: Outcome, solution: Solution) -> str:
    """How many variables the primal and the dual have."""
    features = outcome.kernel.feature_count(2) if outcome.kernel else None
    if features is None:
        sizes = N_(
            "The dual has n = **{n}** variables, and the primal one for each feature, and b."
        )
    elif math.isinf(features):
        sizes = N_("The dual has n = **{n}** variables, and the primal infinitely many.")
    else:
        sizes = N_("The dual has n = **{n}** variables, and the primal m + 1 = **{primal}**.")
    n, support = whole(len(solution.labels)), whole(int(np.count_nonzero(solution.multipliers)))
    return " ".join(
        [
            _(sizes, n=n, primal=number((features or 0) + 1, 9)),
            _("The primal also has {n} slacks.", n=n) if outcome.settings.rule.has_slack else "",
            _("Prediction needs only the **{count}** support vectors.", count=support),
        ]
    )

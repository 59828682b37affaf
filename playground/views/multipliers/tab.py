"""The Multipliers tab: λ as bars, the loss, the KKT conditions, and a table of the points."""

import html
import math

import numpy as np

from playground.analysis import terms
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution
from playground.scene import descriptions
from playground.scene.edits import SetView
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import N_, _, notated, whole
from playground.text.markup import inline
from playground.text.numbers import number, signed
from playground.ui.blocks import Block, Button, Picture, Table, plain, prose, row
from playground.ui.context import ViewContext
from playground.ui.tab import Panel, Tab, of_subset, with_solution
from playground.views.multipliers import loss
from playground.views.multipliers.figures import (
    MAX_BARS,
    MAX_SHOWN_POINTS,
    bars_figure,
    slackness_figure,
)
from playground.worked_solution import penalty

PAGE_ROWS = 20


@with_solution
def bars(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    n, totals = len(solution.labels), terms.class_totals(solution)
    above = _(
        "The classes balance: Σ{λ} = {negative} for −1, and {positive} for +1.",
        negative=number(totals[0], 5),
        positive=number(totals[1], 5),
    )
    if n > MAX_BARS:
        above += " " + _("Showing the {most} largest.", most=MAX_BARS)
    below = (
        _("Every point lies on the ramp {λ} = {C}ξ.", C=penalty.plain_symbol(outcome.settings))
        if outcome.settings.rule.has_ridge
        else _("Every point lies on the step that complementary slackness allows.")
    ) + of_subset(MAX_SHOWN_POINTS, n)
    return [
        plain(above),
        Picture("bars", bars_figure(outcome, solution, view), above, style="short"),
        plain(below),
        Picture("slackness", slackness_figure(outcome, solution, view), below, style="short"),
    ]


@with_solution
def conditions(
    outcome: Outcome, solution: Solution, view: View, context: ViewContext
) -> list[Block]:
    certificate, rule = solution.certificate, outcome.settings.rule
    C = penalty.symbol(outcome.settings)
    less = r" - \xi_i" if rule.has_slack else ""
    stationarity, slackness = _("stationarity"), _("compl. slackness")
    listed: list[tuple[str, str, float | None]] = [
        (stationarity, r"w = \sum {λ}_i {t}_i \varphi(x_i)", None),
        (stationarity, r"\sum {λ}_i {t}_i \,/ \max {λ} = 0", certificate.balance),
        *([(stationarity, r"{λ}_i + \mu_i = " + C, None)] if rule.is_boxed else []),
        *([(stationarity, rf"{{λ}}_i = {C} \xi_i", None)] if rule.has_ridge else []),
        (_("primal feasibility"), r"{t}_i {y}(x_i) \ge 1" + less, certificate.feasibility),
        (
            _("dual feasibility"),
            r"{λ}_i \ge 0" + r",\ \mu_i \ge 0" * rule.is_boxed,
            certificate.bounds,
        ),
        (slackness, r"{λ}_i > 0 \Rightarrow {t}_i {y}(x_i) = 1" + less, certificate.slackness),
        *([(slackness, r"\mu_i \xi_i = 0,\ \xi_i \ge 0", None)] if rule.is_boxed else []),
    ]
    rows = [
        [
            name,
            inline(notated(f"${formula}$")),
            _("by construction") if error is None else number(error, 2),
        ]
        for name, formula, error in listed
    ]
    gap = solution.primal_objective - solution.dual_objective
    objectives = _(
        N_("Primal objective {primal}, dual {dual}, gap {gap} (rounding).")
        if gap < 0 and solution.certified
        else N_("Primal objective {primal}, dual {dual}, gap {gap}."),
        primal=number(solution.primal_objective, 7),
        dual=number(solution.dual_objective, 7),
        gap=number(gap, 2),
    )
    allowed = _(
        "Each residual, plus {rounding} for rounding, must be within {tolerance}.",
        rounding=number(certificate.rounding, 1),
        tolerance=number(TOLERANCE),
    )
    return [
        prose(f"{_variables(outcome, solution)} {penalty.values(outcome)}"),
        Table([_("condition"), _("formula"), _("residual")], rows, style="words"),
        plain(f"{allowed} {objectives}"),
    ]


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


@with_solution
def table(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    n, (x1, x2) = len(solution.labels), outcome.placed.T
    # By their saved names. A phone shows the first few without scrolling, so λ comes early.
    columns = {
        "i": ("i", np.arange(n)),
        "t": ("{t}", solution.labels),
        "lambda": ("{λ}", solution.multipliers),
        "xi": ("ξ", solution.slacks),
        "y": ("{y}(x)", solution.values.round(12)),
        "x1": ("x₁", x1),
        "x2": ("x₂", x2),
    }
    key = view.sort.lstrip("-") if view.sort.lstrip("-") in columns else "i"
    is_falling = view.sort.startswith("-")
    order = np.argsort(columns[key][1] * (-1 if is_falling else 1), kind="stable")
    first = min(view.first_row, (n - 1) // PAGE_ROWS * PAGE_ROWS)
    shown = order[first : first + PAGE_ROWS].tolist()
    if view.selection is not None:
        shown = [view.selection, *(i for i in shown if i != view.selection)]
    rows = [
        [
            str(i + 1),
            signed(solution.labels[i]),
            *(number(values[i], 4) for name, (title, values) in list(columns.items())[2:]),
            html.escape(descriptions.category_name(solution.categories[i])),
        ]
        for i in shown
    ]
    arrows = {key: " ▾" if is_falling else " ▴"}
    header = [notated(title) + arrows.get(name, "") for name, (title, values) in columns.items()]
    sorters = tuple(
        SetView({"sort": name if view.sort == f"-{name}" else f"-{name}", "first_row": 0})
        for name in columns
    )
    marked = None if view.selection is None else 0
    return [*_pages(first, n), Table([*header, _("category")], rows, marked, sorters)]


def _pages(first: int, n: int) -> list[Block]:
    def turn(label: str, to: int) -> Button:
        return Button(label, SetView({"first_row": to}) if 0 <= to < n else None)

    last = min(first + PAGE_ROWS, n)
    where = _("Rows {first} to {last} of {n}", first=whole(first + 1), last=whole(last), n=whole(n))
    turns = [turn(_("Earlier"), first - PAGE_ROWS), turn(_("Later"), first + PAGE_ROWS)]
    return [row(*turns, plain(where, "muted"))] if n > PAGE_ROWS else []


TAB = Tab(
    N_("Multipliers"),
    {
        "Bars": Panel(N_("Bars"), bars),
        "Loss": Panel(N_("Loss"), loss.show),
        "KKT": Panel(N_("KKT"), conditions),
        "Table": Panel(N_("Table"), table),
    },
)

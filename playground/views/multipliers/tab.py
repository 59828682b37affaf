"""The Multipliers tab: λ as bars, the loss, the KKT conditions, and a table of the points."""

import html

import numpy as np

from playground.analysis import terms
from playground.maths.solution import Solution
from playground.scene import descriptions
from playground.scene.edits import SetView
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import N_, _, notated, whole
from playground.text.numbers import number, signed
from playground.ui.blocks import Block, Button, Picture, Table, plain, row
from playground.ui.context import ViewContext
from playground.ui.tab import Panel, Tab, of_subset, with_solution
from playground.views.multipliers import conditions, loss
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
    """Each point's λ as a bar, and against its margin t·y."""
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
    shown = (outcome, solution, view, not context.in_gesture)  # tips would slow a drag's frames
    return [
        plain(above),
        Picture("bars", bars_figure(*shown), above, style="short"),
        plain(below),
        Picture("slackness", slackness_figure(*shown), below, style="short"),
    ]


@with_solution
def table(outcome: Outcome, solution: Solution, view: View, context: ViewContext) -> list[Block]:
    """The points with their λ, ξ and y(x), a page at a time."""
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
    """Buttons to the other pages of a long table."""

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
        "KKT": Panel(N_("KKT"), conditions.show),
        "Table": Panel(N_("Table"), table),
    },
)

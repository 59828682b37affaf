"""The panel "Try": draw a street, mark the support vectors, climb the dual, or check paper work."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from playground.analysis.diagnosis.by_hand import diagnose_support
from playground.maths.arrays import Mask
from playground.maths.solution import Solution
from playground.scene.attempt import AttemptTask
from playground.scene.attempt_values import Drawn, has_streets, task_of
from playground.scene.edits import Configure, SetView
from playground.scene.outcome import Outcome
from playground.scene.preferences import Prefer
from playground.scene.record import changed
from playground.scene.view import View
from playground.text.language import N_, _, ngettext, whole
from playground.text.numbers import number, point, subscript
from playground.ui.blocks import Block, Button, Choice, Option, plain, prose, row, viewing
from playground.ui.context import ViewContext
from playground.ui.tab import Show, no_solution
from playground.views.practice import dual_ascent, duality_gap, paper_work
from playground.views.practice.attempt_layer import marked
from playground.views.practice.optimum import no_optimum, optimum_of

MAX_LISTED = 6


class PracticeTask(NamedTuple):
    title: str
    show: Show
    blanks: dict[str, Any]  # what Reset puts in the attempt's fields


def show(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    if outcome.usable_kernel is None:
        return no_solution(outcome)
    name = task_of(outcome, view)
    task = TASKS[name]
    options = [Option(key, _(entry.title)) for key, entry in TASKS.items()]
    reset = SetView({f"attempt.{field}": blank for field, blank in task.blanks.items()})
    is_blank = changed(view, reset.changes) == view
    heading = row(
        Choice(_("What to try"), viewing("attempt.task"), name, options, "select"),
        Button(
            _("Check it") if view.hidden else _("Hide it"), SetView({"hidden": not view.hidden})
        ),
        Button(_("Reset"), None if is_blank else reset, style="quiet"),
    )
    blocks = [heading, *task.show(outcome, view, context)]
    if code := view.attempt.code:
        sentence = _("This is exercise {code}. Data → By code… brings it back.", code=code)
        blocks.append(plain(sentence, "muted"))
    return blocks


def _street(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    if not has_streets(outcome):
        return [
            plain(_("A street is straight only under the linear kernel.")),
            row(Button(_("Use the linear kernel"), Configure({"kernel": "linear"}))),
        ]
    if (drawn := Drawn.of(outcome, view)) is None:
        return [plain(_("Your street has no width or no direction. Drag its handles apart."))]
    w = drawn.street.weights
    numbers = _(
        "w ≈ {w}, &ensp;b ≈ {b}, &ensp;width 2/‖w‖ ≈ {width}",
        w=point(w * (np.abs(w) > 1e-12 * np.abs(w).max()), 3),  # less is rounding error
        b=number(round(drawn.street.bias, 12)),
        width=number(drawn.street.width),
    )
    units = _("These are in standardised units.") if outcome.settings.standardize else ""
    return [
        plain(
            _("Drag the round handles to lay your line, and the diamond for its width."), "muted"
        ),
        prose(f"{numbers} &ensp;{units}" if units else numbers),
        plain(_slacks(drawn), "two-lines"),
        prose(_cost(drawn, outcome)),
        duality_gap.gauge(outcome, view, context),
        plain(duality_gap.primal_verdict(outcome, drawn.cost)),
    ]


def _slacks(drawn: Drawn) -> str:
    violators = np.flatnonzero(drawn.slacks)
    if len(violators) == 0:
        return _("Every point is on its own side, and your street is empty.")
    worst = np.sort(violators[np.argsort(-drawn.slacks[violators])[:MAX_LISTED]])
    slacks = [f"ξ{subscript(i)}\u00a0≈\u00a0{number(drawn.slacks[i])}" for i in worst]
    return ngettext(
        "{count} point violates its margin: {slacks}",
        "{count} points violate their margins: {slacks}",
        len(violators),
        slacks=_listed(slacks, len(violators)),
    )


def _cost(drawn: Drawn, outcome: Outcome) -> str:
    rule, half = outcome.settings.rule, number(drawn.norm_squared / 2, 4)
    if not rule.has_slack:
        if math.isinf(drawn.cost):
            return _("The hard margin allows no slack, so this street is **not feasible**.")
        return _("Its cost is ½‖w‖² ≈ **{cost}**.", cost=half)
    penalty = "(C/2)Σξ²" if rule.has_ridge else "CΣξ"
    if outcome.settings.class_weight:
        penalty = "½ΣCᵢξᵢ²" if rule.has_ridge else "ΣCᵢξᵢ"
    return _(
        "Its cost is {formula} ≈ {half} + {penalty} ≈ **{cost}**.",
        formula=f"½‖w‖² + {penalty}",
        half=half,
        penalty=number(drawn.penalty, 4),
        cost=number(drawn.cost, 4),
    )


def _marks(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    chosen = marked(view, len(outcome.labels))
    blocks: list[Block] = [
        plain(_("With the marker, click each point that you expect to have {λ} > 0.")),
        row(Button(_("Take the marker"), Prefer({"tool": "guess"}))),
    ]
    if chosen.any() and (optimum := optimum_of(outcome)):
        return [*blocks, *map(plain, _judged_marks(optimum, chosen))]
    so_far = _("Marked: {points}", points=_points(chosen)) if chosen.any() else _("No marks yet.")
    return [*blocks, plain(so_far), plain("" if optimum_of(outcome) else no_optimum(outcome))]


def _judged_marks(optimum: Solution, chosen: Mask) -> list[str]:
    """Where points tie on the margin, marks can be right though they differ from the rings."""
    if not (diagnosis := diagnose_support(optimum, chosen)).is_right:
        return diagnosis.sentences
    if (chosen == (optimum.multipliers > 0)).all():
        return [_("Right: you marked every support vector, and nothing else.")]
    return [
        _(
            "Right: an optimal {λ} is positive on exactly these points. Points tie on the margin, "
            "and the rings show another optimal choice."
        )
    ]


def _points(which: Mask) -> str:
    indices = np.flatnonzero(which)
    return _listed([str(i + 1) for i in indices[: 3 * MAX_LISTED]], len(indices))


def _listed(items: Sequence[str], count: int) -> str:
    return ", ".join(items) + (f" (+{whole(count - len(items))})" if count > len(items) else "")


TASKS: dict[AttemptTask, PracticeTask] = {
    "street": PracticeTask(N_("Draw a street"), _street, {"street": None}),
    "marks": PracticeTask(N_("Mark the support vectors"), _marks, {"marks": ()}),
    "dual": PracticeTask(N_("Climb the dual"), dual_ascent.show, {"multipliers": ()}),
    "weights": PracticeTask(
        N_("Check your w and b"), paper_work.show, {"paper.weights": (), "paper.bias": ""}
    ),
    "multipliers": PracticeTask(
        N_("Check your {λ}"), paper_work.show, {"paper.multipliers": (), "paper.bias": ""}
    ),
}

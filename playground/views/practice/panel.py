"""The panel "Try": draw a street, mark the support vectors, or climb the dual."""

import math
from collections.abc import Sequence
from itertools import compress

import numpy as np

from playground.maths.arrays import Mask
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution
from playground.scene.attempt_values import Drawn, has_streets, task_of
from playground.scene.edits import Configure, SetView
from playground.scene.outcome import Outcome
from playground.scene.preferences import Prefer
from playground.scene.view import View
from playground.text.language import _, ngettext, whole
from playground.text.numbers import number, point, subscript
from playground.ui.blocks import Block, Button, Choice, Option, plain, prose, row, viewing
from playground.ui.context import ViewContext
from playground.ui.tab import no_solution
from playground.views.practice import dual_ascent, duality_gap
from playground.views.practice.attempt_layer import Marking, marked, optimum_of

MAX_LISTED = 6


def show(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    if outcome.usable_kernel is None:
        return no_solution(outcome)
    tasks = {
        "street": (_("Draw a street"), _street, "street", None),
        "marks": (_("Mark the support vectors"), _marks, "marks", ()),
        "dual": (_("Climb the dual"), dual_ascent.show, "multipliers", ()),
    }
    task = task_of(outcome, view)
    body, field, blank = tasks[task][1:]
    options = [Option(name, entry[0]) for name, entry in tasks.items()]
    again = SetView({f"attempt.{field}": blank}) if getattr(view.attempt, field) else None
    heading = row(
        Choice(_("What to try"), viewing("attempt.task"), task, options, "select"),
        Button(
            _("Check it") if view.hidden else _("Hide it"), SetView({"hidden": not view.hidden})
        ),
        Button(_("Reset"), again, style="quiet"),
    )
    return [heading, *body(outcome, view, context)]


def _street(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    if not has_streets(outcome):
        return [
            plain(_("A street is straight only under the linear kernel.")),
            row(Button(_("Use the linear kernel"), Configure({"kernel": "linear"}))),
        ]
    if (drawn := Drawn.of(outcome, view)) is None:
        return [plain(_("Your street has no width or no direction. Drag its handles apart."))]
    numbers = _(
        "w ≈ {w}, &ensp;b ≈ {b}, &ensp;width 2/‖w‖ ≈ {width}",
        w=point(drawn.street.weights, 3),
        b=number(drawn.street.bias),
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
        duality_gap.picture(outcome, view, context),
        plain(duality_gap.of_primal(outcome, drawn.cost)),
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
    return _(
        "Its cost is {formula} ≈ {half} + {penalty} ≈ **{cost}**.",
        formula="½‖w‖² + " + ("(C/2)Σξ²" if rule.has_ridge else "CΣξ"),
        half=half,
        penalty=number(drawn.penalty, 4),
        cost=number(drawn.cost, 4),
    )


def _marks(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    chosen = marked(view, len(outcome.labels))
    blocks: list[Block] = [
        plain(_("Take the marker, and click each point that you expect to have {λ} > 0.")),
        row(Button(_("Take the marker"), Prefer({"tool": "guess"}))),
    ]
    so_far = _("Marked: {points}", points=_points(chosen)) if chosen.any() else _("No marks yet.")
    if optimum := optimum_of(outcome):
        return [*blocks, *map(plain, _checked(optimum, view) if chosen.any() else [so_far])]
    return [*blocks, plain(so_far), plain(duality_gap.no_optimum(outcome))]


def _checked(optimum: Solution, view: View) -> list[str]:
    right, wrong, missed = Marking.of(optimum, view)
    if not (wrong | missed).any():
        return [_("Right: you marked every support vector, and nothing else.")]
    is_beyond = optimum.labels * optimum.values > 1 + TOLERANCE
    beyond, touching = wrong & is_beyond, wrong & ~is_beyond
    found, support = whole(int(right.sum())), whole(int((right | missed).sum()))
    remarks = [
        _("You found {found} of the {count} support vectors.", found=found, count=support),
        ngettext(
            "You missed point {points}.",
            "You missed points {points}.",
            int(missed.sum()),
            points=_points(missed),
        ),
        ngettext(
            "Point {points} lies beyond its margin, so it has {λ} = 0.",
            "Points {points} lie beyond their margins, so they have {λ} = 0.",
            int(beyond.sum()),
            points=_points(beyond),
        ),
        ngettext(
            "Point {points} lies on its margin, yet has {λ} = 0.",
            "Points {points} lie on their margins, yet have {λ} = 0.",
            int(touching.sum()),
            points=_points(touching),
        ),
        _("Points tie on the margin, so another choice may be right too."),
    ]
    return [
        *compress(remarks, (True, missed.any(), beyond.any(), touching.any(), optimum.has_ties))
    ]


def _points(which: Mask) -> str:
    indices = np.flatnonzero(which)
    return _listed([str(i + 1) for i in indices[: 3 * MAX_LISTED]], len(indices))


def _listed(items: Sequence[str], count: int) -> str:
    return ", ".join(items) + (f" (+{whole(count - len(items))})" if count > len(items) else "")

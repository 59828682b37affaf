"""Climbing the dual by hand, two λ at a time."""

import math

from playground.drawing import duality
from playground.drawing.duality import name
from playground.limits import MAX_COORDINATE
from playground.maths.arrays import Vector
from playground.scene.attempts import MOST_CLIMBED, Ascent
from playground.scene.edits import Climb
from playground.scene.model import View
from playground.scene.outcome import Outcome
from playground.text.language import _, notated
from playground.text.numbers import number, point
from playground.views import gauge
from playground.views.attempt import optimum_of
from playground.views.blocks import (
    Binding,
    Block,
    Button,
    Choice,
    Field,
    Group,
    Option,
    Picture,
    Slider,
    plain,
    row,
    viewing,
)
from playground.views.desk import Desk
from playground.views.tab import no_solution

CLIMB = Binding("climb", "multiplier")
SLIDER_STEPS = 200


def show(outcome: Outcome, view: View, desk: Desk) -> list[Block]:
    if len(outcome.labels) > MOST_CLIMBED:
        too_many = _(
            "The dual can be climbed by hand with up to {most} points. Erase some, or draw a new "
            "exercise under Data.",
            most=MOST_CLIMBED,
        )
        return [plain(too_many)]
    if (ascent := Ascent.of(outcome, view)) is None:
        too_large = plain(_("These numbers are too large to climb with. Standardise the data."))
        return [too_large] if outcome.solution or view.hidden else no_solution(outcome)
    solution = optimum_of(outcome)
    optimum = solution.multipliers if solution else None
    reach = desk.held("reach of λ", duality.reach_of(ascent, optimum))
    draw = duality.contours if len(outcome.labels) == 3 else duality.parabola
    state = _state(ascent)
    verdict = gauge.of_dual(outcome, *gauge.bounds(outcome, view))
    return [
        _controls(ascent, reach),
        plain(state, "two-lines"),
        Picture("dual", draw(ascent, reach, optimum), state),
        gauge.picture(outcome, view, desk),
        plain(f"{verdict} {_binding(ascent, optimum)}"),
    ]


def _controls(ascent: Ascent, reach: float) -> Group:
    (i, j), now = ascent.pair, ascent.multipliers
    options = [Option(k, name(k)) for k in range(len(now))]
    others = [option for option in options if option.value != i]
    top, peak = min(reach, ascent.objectives.upper), ascent.peak
    step = float(f"{top / SLIDER_STEPS:.15g}")
    can_rise = peak <= MAX_COORDINATE and not math.isclose(peak, now[i], abs_tol=1e-12 * top)
    typed = _("{name}, typed", name=name(i))
    value: list[Block] = [
        Slider(name(i), CLIMB, float(now[i]), 0, top, step),
        Field(typed, CLIMB, number(now[i], 4), is_number=True, shows_label=False),
        Button(_("Best"), Climb({"multiplier": peak}) if can_rise else None),
    ]
    return row(
        Choice(_("Move"), viewing("trial.moved"), i, options, "select", shows_label=True),
        Choice(_("with"), viewing("trial.partner"), j, others, "select", shows_label=True),
        Group("row climb", value),
    )


def _state(ascent: Ascent) -> str:
    values = notated("{λ} = {values}.", values=point(ascent.multipliers, 3))
    (i, j), (low, high) = ascent.pair, ascent.room
    names = {"moved": name(i), "partner": name(j)}
    if ascent.was_reset:
        remark = _("Your {λ} do not meet these constraints, so they start again from 0.")
    elif low == high:
        remark = _("The bounds leave this pair no room. Choose another.")
    elif ascent.objectives.labels[i] == ascent.objectives.labels[j]:
        remark = _("As {moved} rises {partner} falls, so that Σ{λ}{t} stays 0.", **names)
    else:
        remark = _("{moved} and {partner} rise together, so that Σ{λ}{t} stays 0.", **names)
    return f"{values} {remark}"


def _binding(ascent: Ascent, optimum: Vector | None) -> str:
    """Which bounds hold the optimum, where the picture shows the whole dual."""
    if optimum is None or len(optimum) > 3:
        return ""
    bounds = [f"{name(k)} ≥ 0" for k in range(len(optimum)) if optimum[k] == 0]
    bounds += [
        f"{name(k)} ≤ C" for k in range(len(optimum)) if optimum[k] == ascent.objectives.upper
    ]
    if not bounds:
        return _("No bound is active there.")
    return _("Active there: {bounds}.", bounds=", ".join(b.replace(" ", "\u00a0") for b in bounds))

"""Climbing the dual by hand, two λ at a time."""

import math

import numpy as np

from playground.limits import MAX_COORDINATE
from playground.maths.arrays import Vector
from playground.scene.attempt import MAX_MULTIPLIERS
from playground.scene.attempt_values import Ascent
from playground.scene.edits import SetMultiplier
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import _, notated
from playground.text.numbers import number, point
from playground.ui.blocks import (
    Block,
    Button,
    Choice,
    Field,
    Group,
    Option,
    Picture,
    Slider,
    Switch,
    bind,
    plain,
    row,
    viewing,
)
from playground.ui.context import ViewContext
from playground.ui.tab import no_solution
from playground.views.practice import duality_figures, duality_gap
from playground.views.practice.optimum import optimum_of
from playground.views.practice.smo_step import SmoStep, name, penalty_name

SET_MULTIPLIER = bind(SetMultiplier, "multiplier")
SLIDER_STEPS = 200


def show(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    if len(outcome.labels) > MAX_MULTIPLIERS:
        too_many = _(
            "The dual can be climbed by hand with up to {most} points. Erase some, or draw a new "
            "exercise under Data.",
            most=MAX_MULTIPLIERS,
        )
        return [plain(too_many)]
    if (ascent := Ascent.of(outcome, view)) is None:
        too_large = plain(_("These numbers are too large to climb with. Standardise the data."))
        return [too_large] if outcome.solution or view.hidden else no_solution(outcome)
    solution = optimum_of(outcome)
    optimum = solution.multipliers if solution else None
    step = SmoStep.of(ascent, outcome) if view.attempt.shows_smo else None
    reach = context.held("reach of λ", duality_figures.reach_of(ascent, optimum))
    controls, state = _controls(ascent, reach, view), _state(ascent)
    if step:
        limits = context.held("limits of λ", duality_figures.limits_of(step, reach))
        picture = Picture(
            "dual", duality_figures.smo_parabola(ascent, step, limits), state, style="dual"
        )
        return [controls, plain(state), step.arithmetic(), picture]
    draw = duality_figures.contours if len(outcome.labels) == 3 else duality_figures.parabola
    verdict = duality_gap.dual_verdict(outcome, *duality_gap.bounds(outcome, view))
    return [
        controls,
        duality_gap.gauge(outcome, view, context),
        plain(f"{verdict} {_binding(ascent, outcome, optimum)}", "two-lines"),
        Picture("dual", draw(ascent, reach, optimum), state, style="dual"),
        plain(state, "two-lines"),
    ]


def _controls(ascent: Ascent, reach: float, view: View) -> Group:
    (i, j), now = ascent.pair, ascent.multipliers
    options = [Option(k, name(k)) for k in range(len(now))]
    others = [option for option in options if option.value != i]
    top, peak = min(reach, float(ascent.objectives.uppers[i])), ascent.peak
    step = float(f"{top / SLIDER_STEPS:.15g}")
    can_rise = peak <= MAX_COORDINATE and not math.isclose(peak, now[i], abs_tol=1e-12 * top)
    typed = _("{name}, typed", name=name(i))
    value: list[Block] = [
        Slider(name(i), SET_MULTIPLIER, float(now[i]), 0, top, step),
        Field(typed, SET_MULTIPLIER, number(now[i], 4), is_number=True, shows_label=False),
        Button(_("Best"), SetMultiplier({"multiplier": peak}) if can_rise else None),
    ]
    return row(
        Choice(_("Move"), viewing("attempt.moved"), i, options, "select", shows_label=True),
        Choice(_("with"), viewing("attempt.partner"), j, others, "select", shows_label=True),
        Switch(_("One step of SMO"), viewing("attempt.shows_smo"), view.attempt.shows_smo),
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


def _binding(ascent: Ascent, outcome: Outcome, optimum: Vector | None) -> str:
    """Which bounds hold the optimum, where the picture shows the whole dual."""
    if optimum is None or len(optimum) > 3:
        return ""
    bounds = [f"{name(k)} ≥ 0" for k in range(len(optimum)) if optimum[k] == 0]
    at_upper = np.flatnonzero(optimum == ascent.objectives.uppers).tolist()
    bounds += [f"{name(k)} ≤ {penalty_name(outcome, k)}" for k in at_upper]
    if not bounds:
        return _("No bound is active there.")
    return _("Active there: {bounds}.", bounds=", ".join(b.replace(" ", "\u00a0") for b in bounds))

"""A student's own attempt, on the canvas. It is there while the panel "Try" is open."""

import math
from typing import NamedTuple

import numpy as np

from playground.figures import palette
from playground.maths.arrays import Mask
from playground.maths.solution import Solution
from playground.scene.attempt_values import Ascent, Drawn, has_streets, sketch_of, task_of
from playground.scene.edits import MoveHandle
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text.language import _, whole
from playground.text.numbers import number
from playground.ui.blocks import LegendItem, bind
from playground.ui.context import ViewContext
from playground.ui.layer import Handle, Layer
from playground.views.practice import attempt_figure
from playground.views.practice.attempt_figure import LINE, OWN


class Marking(NamedTuple):
    right: Mask
    wrong: Mask
    missed: Mask

    @classmethod
    def of(cls, solution: Solution, view: View) -> "Marking":
        support = solution.multipliers > 0
        chosen = marked(view, len(support))
        return cls(chosen & support, chosen & ~support, ~chosen & support)


def marked(view: View, count: int) -> Mask:
    return np.isin(np.arange(count), view.attempt.marks)


def optimum_of(outcome: Outcome) -> Solution | None:
    """What an attempt may be judged against: a solution that is shown, and has no duality gap."""
    if (solution := outcome.solution) is None or not solution.certified:
        return None
    primal, dual = solution.primal_objective, solution.dual_objective
    return solution if dual > 0 and math.isclose(primal, dual, rel_tol=1e-3) else None


def layer(outcome: Outcome, view: View, context: ViewContext) -> Layer:
    if not view.is_practice or outcome.usable_kernel is None:
        return Layer()
    layers = {"street": _street, "marks": _marks, "dual": _dual}
    return layers[task_of(outcome, view)](outcome, view)


def _street(outcome: Outcome, view: View) -> Layer:
    if not has_streets(outcome):
        return Layer()
    sketch = sketch_of(view)
    handles = [
        Handle(_("One end of your line"), bind(MoveHandle, "start"), sketch.start),
        Handle(_("The other end of your line"), bind(MoveHandle, "end"), sketch.end),
        Handle(_("The width of your street"), bind(MoveHandle, "edge"), sketch.edge),
    ]
    if (drawn := Drawn.of(outcome, view)) is None:
        return Layer(over=attempt_figure.handles(sketch), handles=handles)
    keys = [LegendItem(_("your line"), {"line": LINE})]
    if count := int(np.count_nonzero(drawn.slacks)):
        stroke = LINE | {"color": palette.color("misclassified")}
        keys.append(LegendItem(_("with slack in your street"), {"line": stroke}, whole(count)))
    status = _("Your cost: **{cost}**", cost=number(drawn.cost, 4)) * view.hidden
    under = attempt_figure.street(drawn, outcome, view.window)
    return Layer(under, attempt_figure.handles(sketch), keys, handles, status)


def _marks(outcome: Outcome, view: View) -> Layer:
    groups = [(_("marked"), marked(view, len(outcome.labels)), OWN, "solid")]
    if view.attempt.marks and (optimum := optimum_of(outcome)):
        marking = Marking.of(optimum, view)
        groups = [
            (_("marked rightly"), marking.right, OWN, "solid"),
            (_("marked wrongly"), marking.wrong, palette.color("misclassified"), "solid"),
            (_("missed"), marking.missed, OWN, "3px,4px"),
        ]
    return Layer(
        over=[
            attempt_figure.framed(outcome, which, color, dash)
            for name, which, color, dash in groups
        ],
        keys=[
            LegendItem(
                name, {"marker": attempt_figure.frame(color, 14, dash)}, whole(int(which.sum()))
            )
            for name, which, color, dash in groups
            if which.any()
        ],
    )


def _dual(outcome: Outcome, view: View) -> Layer:
    if (ascent := Ascent.of(outcome, view)) is None:
        return Layer()
    in_hand = np.isin(np.arange(len(outcome.labels)), ascent.pair)
    keys = [LegendItem(_("the pair in hand"), {"marker": attempt_figure.frame(OWN, 14)})]
    curves = (
        attempt_figure.implied(ascent, outcome, view.window) if ascent.multipliers.any() else []
    )
    keys += [LegendItem(_("the boundary of your {λ}"), {"line": LINE})] if curves else []
    status = _("Your dual: **{value}**", value=number(ascent.value, 4)) * view.hidden
    return Layer(curves, [attempt_figure.framed(outcome, in_hand, OWN)], keys, status=status)

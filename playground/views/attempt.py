"""A student's own attempt, on the canvas. It is there while the panel "Try" is open."""

import math
from typing import NamedTuple

import numpy as np

from playground.drawing import attempt, palette
from playground.drawing.attempt import LINE, OWN
from playground.maths.arrays import Mask
from playground.maths.solution import Solution
from playground.scene.attempts import Ascent, Drawn, has_streets, sketch_of, task_of
from playground.scene.model import View
from playground.scene.outcome import Outcome
from playground.text.language import _, whole
from playground.text.numbers import number
from playground.views.blocks import Binding, Key
from playground.views.desk import Desk
from playground.views.layer import Handle, Layer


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
    return np.isin(np.arange(count), view.trial.marks)


def optimum_of(outcome: Outcome) -> Solution | None:
    """What an attempt may be judged against: a solution that is shown, and has no duality gap."""
    if (solution := outcome.solution) is None or not solution.certified:
        return None
    primal, dual = solution.primal_objective, solution.dual_objective
    return solution if dual > 0 and math.isclose(primal, dual, rel_tol=1e-3) else None


def layer(outcome: Outcome, view: View, desk: Desk) -> Layer:
    if (view.tab, view.panel) != ("Solution", "Try") or outcome.usable_kernel is None:
        return Layer()
    layers = {"street": _street, "marks": _marks, "dual": _dual}
    return layers[task_of(outcome, view)](outcome, view)


def _street(outcome: Outcome, view: View) -> Layer:
    if not has_streets(outcome):
        return Layer()
    sketch = sketch_of(view)
    handles = [
        Handle(_("One end of your line"), Binding("steer", "start"), sketch.start),
        Handle(_("The other end of your line"), Binding("steer", "end"), sketch.end),
        Handle(_("The width of your street"), Binding("steer", "edge"), sketch.edge),
    ]
    if (drawn := Drawn.of(outcome, view)) is None:
        return Layer(over=attempt.handles(sketch), handles=handles)
    keys = [Key(_("your line"), {"line": LINE})]
    if count := int(np.count_nonzero(drawn.slacks)):
        stroke = LINE | {"color": palette.color("misclassified")}
        keys.append(Key(_("with slack in your street"), {"line": stroke}, whole(count)))
    status = _("Your cost: **{cost}**", cost=number(drawn.cost, 4)) * view.hidden
    under = attempt.street(drawn, outcome, view.window)
    return Layer(under, attempt.handles(sketch), keys, handles, status)


def _marks(outcome: Outcome, view: View) -> Layer:
    groups = [(_("marked"), marked(view, len(outcome.labels)), OWN, "solid")]
    if view.trial.marks and (optimum := optimum_of(outcome)):
        marking = Marking.of(optimum, view)
        groups = [
            (_("marked rightly"), marking.right, OWN, "solid"),
            (_("marked wrongly"), marking.wrong, palette.color("misclassified"), "solid"),
            (_("missed"), marking.missed, OWN, "3px,4px"),
        ]
    return Layer(
        over=[attempt.framed(outcome, which, color, dash) for name, which, color, dash in groups],
        keys=[
            Key(name, {"marker": attempt.frame(color, 14, dash)}, whole(int(which.sum())))
            for name, which, color, dash in groups
            if which.any()
        ],
    )


def _dual(outcome: Outcome, view: View) -> Layer:
    if (ascent := Ascent.of(outcome, view)) is None:
        return Layer()
    in_hand = np.isin(np.arange(len(outcome.labels)), ascent.pair)
    keys = [Key(_("the pair in hand"), {"marker": attempt.frame(OWN, 14)})]
    curves = attempt.implied(ascent, outcome, view.window) if ascent.multipliers.any() else []
    keys += [Key(_("the boundary of your {λ}"), {"line": LINE})] if curves else []
    status = _("Your dual: **{value}**", value=number(ascent.value, 4)) * view.hidden
    return Layer(curves, [attempt.framed(outcome, in_hand, OWN)], keys, status=status)

"""A student's own attempt, on the canvas. It is there while the panel "Try" is open."""

import numpy as np

from playground.analysis.diagnosis.by_hand import diagnose_support
from playground.figures import palette
from playground.maths.arrays import Mask
from playground.scene.attempt_values import Ascent, Drawn, handles_of, has_streets, task_of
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
from playground.views.practice.optimum import optimum_of
from playground.views.practice.paper_work import PaperAnswer

WRONG = palette.color("misclassified")


def marked(view: View, count: int) -> Mask:
    return np.isin(np.arange(count), view.attempt.marks)


def layer(outcome: Outcome, view: View, context: ViewContext) -> Layer:
    if not view.is_practice or outcome.usable_kernel is None:
        return Layer()
    layers = {"street": _street, "marks": _marks, "dual": _dual}
    return layers.get(task_of(outcome, view), _paper_work)(outcome, view)


def _street(outcome: Outcome, view: View) -> Layer:
    if not has_streets(outcome):
        return Layer()
    street = handles_of(view)
    handles = [
        Handle(_("One end of your line"), bind(MoveHandle, "start"), street.start),
        Handle(_("The other end of your line"), bind(MoveHandle, "end"), street.end),
        Handle(_("The width of your street"), bind(MoveHandle, "edge"), street.edge),
    ]
    if (drawn := Drawn.of(outcome, view)) is None:
        return Layer(over=attempt_figure.handles(street), handles=handles)
    keys = [LegendItem(_("your line"), {"line": LINE})]
    if count := int(np.count_nonzero(drawn.slacks)):
        stroke = LINE | {"color": WRONG}
        keys.append(LegendItem(_("with slack in your street"), {"line": stroke}, whole(count)))
    status = _("Your cost: **{cost}**", cost=number(drawn.cost, 4)) * view.hidden
    under = attempt_figure.street(drawn, outcome, view.window)
    return Layer(under, attempt_figure.handles(street), keys, handles, status)


def _marks(outcome: Outcome, view: View) -> Layer:
    chosen = marked(view, len(outcome.labels))
    if not (chosen.any() and (optimum := optimum_of(outcome))):
        return _frames(outcome, (_("marked"), chosen, OWN, "solid"))
    at_fault = np.isin(np.arange(len(chosen)), diagnose_support(optimum, chosen).points)
    return _frames(
        outcome,
        (_("marked rightly"), chosen & ~at_fault, OWN, "solid"),
        (_("marked wrongly"), chosen & at_fault, WRONG, "solid"),
        (_("missed"), ~chosen & at_fault, OWN, "3px,4px"),
    )


def _dual(outcome: Outcome, view: View) -> Layer:
    if (ascent := Ascent.of(outcome, view)) is None:
        return Layer()
    pair = np.isin(np.arange(len(outcome.labels)), ascent.pair)
    keys = [LegendItem(_("the chosen pair"), {"marker": attempt_figure.frame(OWN, 14)})]
    curves = []
    if ascent.multipliers.any():
        curves = attempt_figure.curves(ascent.function, outcome, view.window)
        keys.append(LegendItem(_("the boundary of your {λ}"), {"line": LINE}))
    status = _("Your dual: **{value}**", value=number(ascent.value, 4)) * view.hidden
    return Layer(curves, [attempt_figure.framed(outcome, pair, OWN)], keys, status=status)


def _paper_work(outcome: Outcome, view: View) -> Layer:
    if (answer := PaperAnswer.of(outcome, view)) is None:
        return Layer()
    optimum = optimum_of(outcome)
    points = answer.diagnosis(optimum).points if optimum else ()
    at_fault = np.isin(np.arange(len(outcome.labels)), points)
    frames = _frames(outcome, (_("where your answer fails"), at_fault, WRONG, "solid"))
    if (function := answer.function(outcome)) is None:
        return frames
    keys = [LegendItem(_("your boundary"), {"line": LINE}), *frames.keys]
    return Layer(attempt_figure.curves(function, outcome, view.window), frames.over, keys)


def _frames(outcome: Outcome, *groups: tuple[str, Mask, str, str]) -> Layer:
    """Squares around points. Each group has a name, its points, a colour and a dash."""
    over, keys = [], []
    for name, which, color, dash in groups:
        over.append(attempt_figure.framed(outcome, which, color, dash))
        if which.any():
            swatch = {"marker": attempt_figure.frame(color, 14, dash)}
            keys.append(LegendItem(name, swatch, whole(int(which.sum()))))
    return Layer(over=over, keys=keys)

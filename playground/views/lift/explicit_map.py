"""The explicit map: the kernel's own φ if that can be drawn, and otherwise the cone of (x·z)²."""

import re

import numpy as np

from playground.maths.arrays import Vector
from playground.maths.kernels import FeatureKernel, Kernel
from playground.maths.lift import SQUARE
from playground.scene.edits import Configure
from playground.scene.outcome import Outcome, State
from playground.scene.view import View
from playground.text import latex
from playground.text.language import _
from playground.text.numbers import SUBSCRIPTS, SUPERSCRIPTS, subscript
from playground.ui.blocks import Block, Button, Switch, viewing
from playground.ui.context import ViewContext
from playground.views.lift.cone_figure import cone_figure, radius_for
from playground.views.lift.map_figure import map_figure
from playground.views.lift.shared_controls import bend_slider, sheet_of, shown, steady
from playground.worked_solution.formulas import feature_formulas

USE_SQUARE = Configure({"kernel": "polynomial", "degree": 2, "gamma": 1, "coef0": 0})
CONE = "φ(x) = (x₁², √2 x₁x₂, x₂²)"
LONGEST_NAME = 14


def cone_of(kernel: Kernel | None) -> FeatureKernel | None:
    """The kernel, if it is (γ x·z)²."""
    return kernel if isinstance(kernel, FeatureKernel) and kernel.unit_form == SQUARE else None


def map_of(kernel: Kernel | None) -> FeatureKernel | None:
    """The kernel, if it has up to three features that are worth a picture of their own."""
    if not isinstance(kernel, FeatureKernel) or kernel.is_linear or kernel.unit_form:
        return None
    return kernel if kernel.feature_count(2) <= 3 else None


def show(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    kernel = map_of(outcome.kernel)
    if kernel is None:
        return _cone(outcome, view, context)
    switch = Switch(_("Cone"), viewing("cone"), view.cone)
    if view.cone:
        return _cone(outcome, view, context, switch)
    return _own_map(outcome, view, context, kernel, switch)


def _cone(outcome: Outcome, view: View, context: ViewContext, *more: Block) -> list[Block]:
    kernel, normal = cone_of(outcome.kernel), None
    if kernel and (w := _weights(outcome, kernel)) is not None:
        normal = w * kernel.features(np.eye(2))[0, 0]  # the features of (γ x·z)² are γφ
    radius = context.held("lift radius", radius_for(outcome.points))
    if view.bend < 1:
        caption = _("Fully bent, the flat plane becomes the cone of {map}.", map=CONE)
    elif kernel is None:
        caption = _(
            "{map} lifts the points onto a cone, but a plane here belongs to (x·z)²: Polynomial "
            "with d = 2, c = 0.",
            map=CONE,
        )
    elif normal is None:
        caption = _("{map} lifts the points onto a cone.", map=CONE) + " " + why_no_plane(outcome)
    else:
        caption = _("{map} lifts the points onto a cone, where the boundary is flat.", map=CONE)
    offer = [] if kernel else [Button(_("Use (x·z)²"), USE_SQUARE)]
    lifted = cone_figure(outcome, view, radius, normal, context.in_gesture)
    return shown(
        lifted, caption + _standardised(outcome), outcome, view, bend_slider(view), *offer, *more
    )


def _own_map(
    outcome: Outcome, view: View, context: ViewContext, kernel: FeatureKernel, switch: Block
) -> list[Block]:
    formulas, w = feature_formulas(kernel), _weights(outcome, kernel)
    own_names = View().axis_names if outcome.settings.standardize else view.axis_names
    names = [_axis_name(formula, k, own_names) for k, formula in enumerate(formulas)]
    box = steady("map", outcome, context)
    lifted = map_figure(outcome, view, kernel, w, names, sheet_of(outcome, context), box)
    phi = "$" + (kernel.as_typed or rf"\varphi(x) = {latex.vector(formulas)}") + "$"
    if view.bend < 1:
        caption = _("Fully bent, each point x is at {map}.", map=phi)
    elif w is None:
        caption = _("The points at {map}.", map=phi) + " " + why_no_plane(outcome)
    elif len(names) == 1:
        caption = _("In {map} the boundary is a single threshold.", map=phi)
    elif len(names) == 2:
        caption = _("In {map} the boundary is a straight line.", map=phi)
    else:
        caption = _("In {map} the boundary is a flat plane.", map=phi)
    if lifted.stretch > 1 and view.bend == 1:
        caption += " " + _("The axes differ in scale.")
    with np.errstate(all="ignore"):
        if outcome.solution is None and kernel.outside(outcome.points).any():
            caption += " " + _("Points where φ has no value are left out.")
    return shown(lifted, caption + _standardised(outcome), outcome, view, bend_slider(view), switch)


def _weights(outcome: Outcome, kernel: FeatureKernel) -> Vector | None:
    """w = Σ λᵢtᵢφ(xᵢ), unless there is no plane."""
    if (solution := outcome.solution) is None or not outcome.has_boundary:
        return None
    if solution.weights is not None:
        return solution.weights
    return (solution.multipliers * solution.labels) @ kernel.features(solution.points)


def why_no_plane(outcome: Outcome) -> str:
    if outcome.solution:
        return _("w = 0, so there is no plane.")
    if outcome.state is State.NOT_SEPARABLE:
        return _("No plane separates the classes.")
    if outcome.state is State.HIDDEN:
        return _("The solution is hidden.")
    return _("There is no SVM to show yet.")


def _standardised(outcome: Outcome) -> str:
    return " " + _("Here x is standardised.") if outcome.settings.standardize else ""


def _axis_name(formula: str, index: int, names: tuple[str, str]) -> str:
    """A short feature as plain text, and any other as φ₁, φ₂ or φ₃."""
    if alone := re.fullmatch(r"(?:\\(ln) )?x_([12])", formula):
        return f"{alone[1] or ''} {names[int(alone[2]) - 1]}".strip()
    text = re.sub(r"\\left|\\right|\\,| ", "", formula)
    text = re.sub(r"\^\{(\d+)\}", lambda power: power[1].translate(SUPERSCRIPTS), text)
    text = re.sub(r"_([12])", lambda axis: axis[1].translate(SUBSCRIPTS), text)
    text = re.sub(r"\\sqrt\{(\d+)\}", r"√\1 ", text).replace("+", " + ").replace("-", " − ")
    text = re.sub(r"^\(([^()]*)\)$", r"\1", text).strip()
    return (
        text if len(text) <= LONGEST_NAME and not set(text) & set("\\{") else f"φ{subscript(index)}"
    )

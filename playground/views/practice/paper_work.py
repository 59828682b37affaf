"""Checking paper work: the student types w and b, or each λ, and gets a diagnosis."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from playground.analysis.diagnosis.by_hand import diagnose_multipliers, diagnose_plane
from playground.analysis.diagnosis.findings import Diagnosis
from playground.errors import InputError
from playground.formula import read_number
from playground.limits import MAX_COORDINATE
from playground.maths.arrays import Vector
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernels import FeatureKernel
from playground.maths.solution import Solution
from playground.scene.attempt import MAX_MULTIPLIERS, MAX_WEIGHTS
from playground.scene.attempt_values import objectives_of
from playground.scene.edits import SetView
from playground.scene.outcome import Outcome
from playground.scene.view import View
from playground.text import latex
from playground.text.language import _
from playground.text.numbers import subscript
from playground.ui.blocks import Block, Button, Field, Group, plain, prose, row, viewing
from playground.ui.context import ViewContext
from playground.views.practice.optimum import no_optimum, optimum_of
from playground.views.practice.smo_step import name
from playground.worked_solution.formulas import feature_formulas


class Box(NamedTuple):
    """One typed number. Its value is None while it is empty or cannot be read."""

    label: str
    field: str  # of the attempt's `PaperWork`
    text: str
    value: float | None = None
    rounding: float = 0.0  # how far the value may be from the number that was meant
    fault: str = ""

    @classmethod
    def read(cls, label: str, field: str, text: str) -> "Box":
        """A decimal with two places or more may be rounded. Anything else is meant exactly."""
        written = text.rpartition("=")[2].strip()
        if not written:
            return cls(label, field, text)
        decimal = re.fullmatch(r"[-−+]?\s*\d*[.,](\d+)", written)
        try:
            value = read_number(written.replace(",", ".") if decimal else written)
        except InputError as error:
            return cls(label, field, text, fault=f"{label}: {error}")
        if abs(value) > MAX_COORDINATE:
            return cls(label, field, text, fault=_("{name} is too large.", name=label))
        places = len(decimal[1]) if decimal else 0
        return cls(label, field, text, value, 0.5 * 10.0**-places if places >= 2 else 0.0)


@dataclass(frozen=True)
class PaperAnswer:
    """A complete typed answer: w and b, or each λ and perhaps b."""

    is_dual: bool
    values: Vector  # w or λ
    rounding: Vector
    bias: Box

    @classmethod
    def of(cls, outcome: Outcome, view: View) -> "PaperAnswer | None":
        """None until it is complete. A λ that is left empty is 0."""
        if not (boxes := _boxes(outcome, view)) or any(box.fault for box in boxes):
            return None
        *vector, bias = boxes
        is_dual = view.attempt.task == "multipliers"
        if is_dual and all(box.value is None for box in vector):
            return None
        if not is_dual and any(box.value is None for box in boxes):
            return None
        values, rounding = np.array([(box.value or 0.0, box.rounding) for box in vector]).T
        return cls(is_dual, values, rounding, bias)

    def diagnosis(self, optimum: Solution) -> Diagnosis:
        b, rounding, of_b = self.bias.value, self.rounding, self.bias.rounding
        if self.is_dual:
            return diagnose_multipliers(
                optimum, self.values, b, rounding=rounding, bias_rounding=of_b
            )
        return diagnose_plane(optimum, self.values, b or 0.0, rounding=rounding, bias_rounding=of_b)

    def function(self, outcome: Outcome) -> Hyperplane | Expansion | None:
        """Its y(x), with the best b if none was typed. None if that has nothing to draw."""
        kernel, b, support = outcome.kernel, self.bias.value, self.values != 0
        if kernel is None or not support.any():
            return None
        if not self.is_dual:
            assert isinstance(kernel, FeatureKernel)
            return Hyperplane(kernel, self.values, np.zeros(len(self.values)), b or 0.0)
        terms = kernel, outcome.points[support], (self.values * outcome.labels)[support]
        with suppress(InputError, FloatingPointError), np.errstate(all="raise", under="ignore"):
            best = objectives_of(outcome.problem).best_bias(Expansion(*terms, 0.0)(outcome.points))
            return Expansion(*terms, best if b is None else b)
        return None


def show(outcome: Outcome, view: View, context: ViewContext) -> list[Block]:
    is_dual = view.attempt.task == "multipliers"
    if not (boxes := _boxes(outcome, view)):
        return _too_many(is_dual)
    fields: list[Block] = [
        Field(box.label, viewing(f"attempt.paper.{box.field}"), box.text, fault=box.fault)
        for box in boxes
    ]
    blocks: list[Block] = [
        prose(_instructions(outcome, is_dual), "muted"),
        Group("row paper", fields),
    ]
    if faults := [box.fault for box in boxes if box.fault]:
        return [*blocks, plain(faults[0], "warning")]
    if (optimum := optimum_of(outcome)) is None:
        return [*blocks, plain(no_optimum(outcome))]
    if (answer := PaperAnswer.of(outcome, view)) is None:
        return [*blocks, plain(_("Fill in your answer to have it checked."))]
    if not (diagnosis := answer.diagnosis(optimum)).is_right:
        return [*blocks, *map(plain, diagnosis.sentences)]
    if not is_dual:
        return [*blocks, plain(_("Right: this w and b are optimal."))]
    if answer.bias.value is None:
        return [*blocks, plain(_("Right: these {λ} are optimal."))]
    return [*blocks, plain(_("Right: these {λ} and b are optimal."))]


def _boxes(outcome: Outcome, view: View) -> list[Box]:
    """One for each number of w or λ, and then b. There are none if they would be too many."""
    paper, kernel = view.attempt.paper, outcome.kernel
    if view.attempt.task == "multipliers":
        if (count := len(outcome.labels)) > MAX_MULTIPLIERS:
            return []
        boxes = [Box.read(name(k), f"multipliers.{k}", paper.multipliers[k]) for k in range(count)]
    else:
        if not isinstance(kernel, FeatureKernel) or kernel.feature_count(2) > MAX_WEIGHTS:
            return []
        places = range(kernel.feature_count(2))
        boxes = [Box.read(f"w{subscript(k)}", f"weights.{k}", paper.weights[k]) for k in places]
    return [*boxes, Box.read("b", "bias", paper.bias)]


def _instructions(outcome: Outcome, is_dual: bool) -> str:
    sentences = [_("Type numbers such as 2/3, sqrt(2)/4 or 0.67.")]
    kernel = outcome.kernel
    if is_dual:
        sentences.append(_("An empty {λ} is 0, and b may be left out."))
    elif isinstance(kernel, FeatureKernel) and not kernel.is_linear:
        phi = rf"$\varphi(x) = {latex.vector(feature_formulas(kernel))}$"
        sentences.append(_("The features are {phi}.", phi=phi))
    if outcome.settings.standardize:
        sentences.append(_("These are in standardised units."))
    return " ".join(sentences)


def _too_many(is_dual: bool) -> list[Block]:
    if is_dual:
        sentence = _("Each {λ} can be typed for up to {most} points.", most=MAX_MULTIPLIERS)
        other = Button(_("Check your w and b"), SetView({"attempt.task": "weights"}))
    else:
        sentence = _(
            "w can be typed only for a kernel with up to {most} features.", most=MAX_WEIGHTS
        )
        other = Button(_("Check your {λ}"), SetView({"attempt.task": "multipliers"}))
    return [plain(sentence), row(other)]

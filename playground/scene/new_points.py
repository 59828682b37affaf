"""Where a scene's unseen points come from, and which of them its SVM gets wrong."""

import math
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache

from playground.analysis.validation import leave_one_out, ten_fold, wrong
from playground.errors import SolverLimitError
from playground.maths.arrays import Mask, Points, Vector
from playground.maths.solution import Solution
from playground.scene.descriptions import class_errors
from playground.scene.outcome import Outcome
from playground.scene.presets.catalogue import PRESETS, Generated
from playground.scene.presets.loading import current_source
from playground.scene.problem import Problem
from playground.scene.view import View
from playground.text.language import _, ngettext, whole
from playground.text.numbers import number, signed

MAX_LEFT_OUT = 300  # a larger scene is cut into ten folds


@dataclass(frozen=True)
class NewPoints:
    placed: Points = field(compare=False)
    labels: Vector = field(compare=False)
    origin: Hashable  # equal for equal points, so that work on them is not begun again
    preset: Generated | None = None  # otherwise they are a test file's


def new_points(problem: Problem, view: View) -> NewPoints | None:
    """The test file's points, or fresh ones from the preset. None if there are neither."""
    if view.tests and view.tests.points:
        return _loaded(view.tests)
    source = current_source(problem, view)
    if source and isinstance(preset := PRESETS.get(source.preset), Generated):
        return _drawn(preset, source.noise, source.seed, source.swapped)
    return None


@lru_cache(maxsize=16)
def _loaded(tests: Problem) -> NewPoints:
    return NewPoints(*tests.arrays(), tests)


@lru_cache(maxsize=64)
def _drawn(preset: Generated, noise: float, seed: int, swapped: bool) -> NewPoints:
    points, labels = preset.fresh(noise, seed)
    return NewPoints(points, -labels if swapped else labels, (noise, seed, swapped), preset)


def failures(outcome: Outcome, new: NewPoints | None) -> Mask:
    """Of the new points, or else of the scene's own, held out. Raises SolverLimitError."""
    solution, kernel = outcome.solution, outcome.kernel
    assert solution and kernel
    if new:
        return wrong(solution, outcome.units.to_model(new.placed), new.labels)
    held_out = leave_one_out if leaves_one_out(outcome) else ten_fold
    return held_out(solution, kernel, outcome.settings.loss)


def error(outcome: Outcome, new: NewPoints | None) -> float:
    """The share of `failures`, or NaN where it would rest on a solve without a certificate."""
    with suppress(SolverLimitError):
        if outcome.solution and outcome.solution.certified:
            return float(failures(outcome, new).mean())
    return math.nan


def leaves_one_out(outcome: Outcome) -> bool:
    return len(outcome.labels) <= MAX_LEFT_OUT


def training_error(solution: Solution) -> float:
    return float(solution.errors.mean())


def percent(share: float) -> str:
    if math.isnan(share):
        return "?"
    short_of_all = min(share, 0.999) if share < 1 else share
    return f"{number(100 * short_of_all, 2 if share < 0.1 else 3)}%"


def error_shares(labels: Vector, errors: Mask) -> str:
    """The share of errors in Markdown, and each class's own where that changes the story."""
    shares = class_errors(labels, errors)
    each = ", ".join(f"{signed(t)}:\u00a0{percent(share)}" for t, share in shares.items())
    return f"**{percent(errors.mean())}**" + (f" ({each})" if each else "")


def source_name(outcome: Outcome, new: NewPoints | None) -> str:
    if new is None:
        return _("leave-one-out") if leaves_one_out(outcome) else _("10-fold")
    if new.preset:
        values = {"count": whole(len(new.labels)), "preset": _(new.preset.title)}
        return _("on {count} new points ({preset})", **values)
    return ngettext("on {count} test point", "on {count} test points", len(new.labels))


def source_sentence(outcome: Outcome, new: NewPoints | None) -> str:
    if new and new.preset:
        values = {"count": whole(len(new.labels)), "preset": _(new.preset.title)}
        return _("Unseen: {count} fresh draws from {preset}.", **values)
    if new:
        return _("Unseen: the points of the test file.")
    if leaves_one_out(outcome):
        sentence = _("Unseen: each point, left out in turn.")
    else:
        sentence = _("Unseen: each of ten stratified folds, left out in turn.")
    scaling = _("The scaling stays that of all the points.")
    return f"{sentence} {scaling}" if outcome.settings.standardize else sentence

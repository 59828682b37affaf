"""An `Attempt` evaluated on the current problem. Nothing here looks at the solution."""

import math
from dataclasses import dataclass

import numpy as np
from msgspec.structs import astuple, replace

from playground.analysis.duality import Objectives
from playground.analysis.scaling import Scaler
from playground.analysis.street import Street
from playground.deadline import Deadline
from playground.errors import InputError, SolverLimitError
from playground.limits import MAX_COORDINATE
from playground.maths.arrays import Matrix, Vector
from playground.maths.class_weights import penalties
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kkt import upper_and_ridge
from playground.scene.attempt import MAX_MULTIPLIERS, Attempt, AttemptTask, StreetHandles
from playground.scene.model import Scene
from playground.scene.outcome import Outcome, State
from playground.scene.problem import Problem
from playground.scene.record import Point
from playground.scene.view import View
from playground.solver.linalg.gram import gram_of

FIRST_HANDLES = np.array([(-0.7, -0.45), (0.7, -0.15), (-0.03, -0.16)])  # in halves of the window


def task_of(outcome: Outcome, view: View) -> AttemptTask:
    return view.attempt.task or ("street" if has_streets(outcome) else "marks")


def has_streets(outcome: Outcome) -> bool:
    """Whether the boundary and margins are straight lines on the canvas."""
    return outcome.usable_kernel is not None and outcome.usable_kernel.is_linear


def objectives_of(problem: Problem) -> Objectives:
    labels, settings = np.array(problem.labels, dtype=float), problem.settings
    C = penalties(labels, settings.penalty, settings.class_weight)
    return Objectives(labels, *upper_and_ridge(C, settings.loss))


def handles_of(view: View) -> StreetHandles:
    """Until it is touched, the street lies askew across the window, wherever the points are."""
    low, high = view.window.corners
    return view.attempt.street or StreetHandles(
        *map(_point, low + (high - low) * (1 + FIRST_HANDLES) / 2)
    )


def steered(scene: Scene, handle: str, to: Point) -> StreetHandles:
    """The handles, with one moved. Moving the line takes the edge along, to keep the width."""
    before, units = handles_of(scene.view), scene.problem.units(scene.problem.arrays()[0])
    after = replace(before, **{handle: to})
    start, end = units.to_model(np.array([after.start, after.end]))
    street, length = _street(before, units), math.dist(start, end)
    if handle == "edge" or street is None or length == 0:
        return after
    half = np.array([end[1] - start[1], start[0] - end[0]]) / length * street.width / 2
    edges = units.to_user((start + end) / 2 + np.array([half, -half]))
    low, high = scene.view.window.corners  # either margin will do, so prefer one in view
    return replace(after, edge=_point(edges[((edges > low) & (edges < high)).all(axis=1).argmax()]))


@dataclass(frozen=True, eq=False)
class Drawn:
    """The student's street. Its +1 side is whichever costs less."""

    street: Street
    slacks: Vector
    norm_squared: float
    penalty: float

    @classmethod
    def of(cls, outcome: Outcome, view: View) -> "Drawn | None":
        street = _street(handles_of(view), outcome.units) if has_streets(outcome) else None
        if street is None:
            return None
        objectives, norm = objectives_of(outcome.problem), float(street.weights @ street.weights)
        ways = [(way, objectives.slacks(way(outcome.points))) for way in (street, -street)]
        with np.errstate(over="ignore"):
            both = [cls(way, slacks, norm, objectives.penalty(slacks)) for way, slacks in ways]
        return min(both, key=lambda drawn: (drawn.penalty, drawn.slacks.sum()))

    @property
    def cost(self) -> float:
        return self.norm_squared / 2 + self.penalty


@dataclass(frozen=True, eq=False)
class Ascent:
    """The student's λ, which are always feasible, and the y(x) that they imply."""

    objectives: Objectives
    gram: Matrix  # perhaps of centred features, which changes nothing while Σλt = 0
    multipliers: Vector
    was_reset: bool  # those of the attempt are not feasible, so these are 0
    pair: tuple[int, int]
    function: Hyperplane | Expansion
    value: float  # of the dual
    cost: float  # the primal's value for that y(x)

    @classmethod
    def of(cls, outcome: Outcome, view: View) -> "Ascent | None":
        """None unless the scene is small, and its kernel has proved usable."""
        is_sound = outcome.state in (State.SOLVED, State.HIDDEN, State.NOT_SEPARABLE)
        if not (is_sound and outcome.kernel and len(outcome.labels) <= MAX_MULTIPLIERS):
            return None
        objectives, t = objectives_of(outcome.problem), outcome.labels
        multipliers, was_reset = _feasible(view.attempt, objectives)
        a = multipliers * t
        try:
            with np.errstate(all="raise", under="ignore"):
                products = gram_of(outcome.kernel, outcome.points, Deadline())
                gram = np.array([products.times(np.array([i]), np.ones(1)) for i in range(len(t))])
                sums = products.sums(a)[0]
                bias = objectives.best_bias(sums)
                value = float(objectives.dual(gram, multipliers))
                value *= abs(value) > 1e-12 * multipliers.sum()  # less is rounding error
                cost = objectives.primal(max(0.0, float(a @ sums)), sums + bias)
        except (InputError, SolverLimitError, FloatingPointError):
            return None
        pair, function = _pair(view.attempt, t), products.function(a, bias)
        return cls(objectives, gram, multipliers, was_reset, pair, function, value, cost)

    @property
    def peak(self) -> float:
        """The best value of the chosen λ within `room`."""
        return self.objectives.peak(self.gram, self.multipliers, *self.pair)

    @property
    def room(self) -> tuple[float, float]:
        """The least and the greatest value of the chosen λ that keep the pair in its bounds."""
        return self.objectives.room(self.multipliers, *self.pair)


def climbed(scene: Scene, to: float) -> Attempt:
    """The attempt with its chosen λ as near to this value as the constraints allow."""
    attempt, objectives = scene.view.attempt, objectives_of(scene.problem)
    if len(set(scene.problem.labels)) < 2:
        return attempt
    multipliers, pair = _feasible(attempt, objectives)[0], _pair(attempt, objectives.labels)
    stepped = objectives.stepped(multipliers, *pair, to).clip(max=MAX_COORDINATE)
    return replace(attempt, multipliers=tuple(stepped.tolist()))


def _feasible(attempt: Attempt, objectives: Objectives) -> tuple[Vector, bool]:
    """The attempt's λ, or zeros and True if an edit or a link has left them infeasible."""
    zeros = np.zeros(len(objectives.labels))
    given = np.concatenate((attempt.multipliers, zeros))[: len(zeros)]
    return (given, False) if objectives.is_feasible(given) else (zeros, True)


def _pair(attempt: Attempt, labels: Vector) -> tuple[int, int]:
    """Two different points. By default, the first one and the first of the other class."""
    i, j = attempt.moved, attempt.partner
    i = i if i is not None and i < len(labels) else 0
    is_chosen = j is not None and j < len(labels) and j != i
    return i, (j or 0) if is_chosen else int(np.argmax(labels != labels[i]))


def _street(handles: StreetHandles, units: Scaler) -> Street | None:
    with np.errstate(all="ignore"):
        return Street.through(*units.to_model(np.array(astuple(handles))))


def _point(coordinates: Vector) -> Point:
    x1, x2 = coordinates.clip(-MAX_COORDINATE, MAX_COORDINATE).tolist()
    return x1, x2

"""What became of a problem: its solution, or the reason why it has none."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from playground.errors import InputError, NotSeparableError, SolverLimitError
from playground.maths.arrays import Points, Vector
from playground.maths.kernels import Kernel
from playground.maths.solution import Solution
from playground.numerics.fit import fit
from playground.numerics.units import Units
from playground.scene.model import Problem, Settings


class State(Enum):
    SOLVED = auto()
    EMPTY = auto()
    ONE_CLASS = auto()
    REFUSED = auto()  # not a kernel, or a point outside the kernel's domain
    NOT_SEPARABLE = auto()
    LIMIT = auto()


@dataclass(frozen=True, eq=False)
class Outcome:
    problem: Problem
    units: Units
    placed: Points  # as the user placed them
    points: Points  # as the SVM sees them
    labels: Vector
    state: State = State.SOLVED
    kernel: Kernel | None = None  # None where a typed formula cannot be read
    solution: Solution | None = None
    reason: str = ""
    witness: Vector | None = None

    @property
    def settings(self) -> Settings:
        return self.problem.settings

    @property
    def usable_kernel(self) -> Kernel | None:
        """The kernel, if it is one and there are two classes for it to work on."""
        return None if self.state in (State.EMPTY, State.ONE_CLASS, State.REFUSED) else self.kernel

    @property
    def has_boundary(self) -> bool:
        return self.solution is not None and math.isfinite(self.solution.margin_width)


def solve(problem: Problem, start: Solution | None = None) -> Outcome:
    """Never raises for anything that a user can put in a problem."""
    points, labels = problem.arrays()
    units, settings = problem.units(points), problem.settings
    outcome = Outcome(problem, units, points, units.to_model(points), labels)
    try:
        kernel = settings.kernel_function()
        outcome = replace(outcome, kernel=kernel)
        if len(labels) == 0:
            return replace(outcome, state=State.EMPTY, reason="There are no points yet.")
        if abs(labels.sum()) == len(labels):
            return replace(outcome, state=State.ONE_CLASS, reason="There is only one class so far.")
        if settings.kernel == "log" and settings.standardize:
            raise InputError(
                "Standardising makes coordinates negative, which is outside the log kernel's "
                "domain. Switch it off, or choose another kernel."
            )
        solution = fit(
            outcome.points, labels, kernel, settings.penalty, loss=settings.loss, start=start
        )
    except InputError as error:
        return replace(outcome, state=State.REFUSED, reason=str(error))
    except NotSeparableError as error:
        return replace(outcome, state=State.NOT_SEPARABLE, reason=str(error), witness=error.witness)
    except SolverLimitError as error:
        return replace(outcome, state=State.LIMIT, reason=str(error))
    return replace(outcome, solution=solution)


class Solver:
    """Solves one visitor's problems in turn, each warm from the last solution."""

    def __init__(self) -> None:
        self._outcome: Outcome | None = None
        self._start: Solution | None = None

    def __call__(self, problem: Problem) -> Outcome:
        if self._outcome is None or self._outcome.problem != problem:
            self._outcome = solve(problem, self._start)
            self._start = self._outcome.solution or self._start
        return self._outcome


@lru_cache(maxsize=32)
def solve_pinned(problem: Problem) -> Outcome:
    """A pinned problem is drawn in every frame, and never changes."""
    return solve(problem)

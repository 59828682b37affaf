"""What became of a problem: its solution, or the reason why it has none."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

from playground.analysis.scaling import Scaler
from playground.errors import InputError, NotSeparableError, SolverLimitError
from playground.maths.arrays import Points, Vector
from playground.maths.kernels import Kernel
from playground.maths.solution import Solution
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import View
from playground.solver.fit import fit
from playground.solver.initial_guess import MAX_DENSE_POINTS
from playground.text.language import _


class State(Enum):
    SOLVED = auto()
    EMPTY = auto()
    ONE_CLASS = auto()
    REFUSED = auto()  # not a kernel, or a point outside the kernel's domain
    NOT_SEPARABLE = auto()
    LIMIT = auto()
    SOLVING = auto()
    HIDDEN = auto()  # so that students can try first


@dataclass(frozen=True, eq=False)
class Outcome:
    problem: Problem
    units: Scaler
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

    def seen_in(self, view: View) -> "Outcome":
        return self.concealed() if view.hidden else self

    def concealed(self) -> "Outcome":
        """Without the answer, so that no view can give it away.

        "Not separable" is an answer too, and so is "not a kernel".
        """
        is_no_kernel = self.state is State.REFUSED and self.kernel and not self.kernel.is_proven
        if self.state not in (State.SOLVED, State.NOT_SEPARABLE) and not is_no_kernel:
            return self
        reason = _("The solution is hidden.")
        return replace(self, state=State.HIDDEN, solution=None, witness=None, reason=reason)


def posed(problem: Problem) -> Outcome:
    """The problem in arrays, before any solve: `SOLVING`, unless it plainly has no solution."""
    points, labels = problem.arrays()
    units, settings = problem.units(points), problem.settings
    outcome = Outcome(problem, units, points, units.to_model(points), labels)
    try:
        kernel = settings.kernel_function()
    except InputError as error:
        return replace(outcome, state=State.REFUSED, reason=str(error))
    state, reason = State.SOLVING, _("Solving…")
    if len(labels) == 0:
        state, reason = State.EMPTY, _("There are no points yet.")
    elif abs(labels.sum()) == len(labels):
        state, reason = State.ONE_CLASS, _("There is only one class so far.")
    elif settings.standardize and kernel.lower_bound >= 0:
        state = State.REFUSED
        reason = _(
            "Standardising makes coordinates negative, which is outside this kernel's domain. "
            "Switch it off, or choose another kernel."
        )
    return replace(outcome, kernel=kernel, state=state, reason=reason)


def solve(problem: Problem, start: Solution | None = None) -> Outcome:
    """Never raises for anything that a user can put in a problem."""
    outcome, settings = posed(problem), problem.settings
    kernel, labels = outcome.kernel, outcome.labels
    if outcome.state is not State.SOLVING or kernel is None:
        return outcome
    try:
        solution = fit(
            outcome.points,
            labels,
            kernel,
            settings.penalty,
            loss=settings.loss,
            class_weight=settings.class_weight,
            start=start,
        )
    except InputError as error:
        return replace(outcome, state=State.REFUSED, reason=str(error))
    except NotSeparableError as error:
        return replace(outcome, state=State.NOT_SEPARABLE, reason=str(error), witness=error.witness)
    except SolverLimitError as error:
        return replace(outcome, state=State.LIMIT, reason=str(error))
    return replace(outcome, state=State.SOLVED, solution=solution, reason="")


class Solver:
    """Solves a run of similar problems, each starting from the last solution."""

    def __init__(self) -> None:
        self._start: Solution | None = None
        self._last = Problem()

    def __call__(self, problem: Problem, is_step: bool = True) -> Outcome:
        """`is_step` marks one of many, as in a drag. Any other small problem goes to cvxopt.

        Points that have only moved are the end of a drag, even if none of its steps came here.
        """
        last, self._last = self._last, problem
        is_drag = (last.labels, last.settings) == (problem.labels, problem.settings)
        is_warm = is_step or is_drag or len(problem.labels) > MAX_DENSE_POINTS
        outcome = solve(problem, self._start if is_warm else None)
        self._start = outcome.solution or self._start
        return outcome

"""Train an SVM: guess with cvxopt, polish, settle ties, certify."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from playground.deadline import Deadline, numerical_limits, out_of_precision
from playground.errors import InputError, SolverLimitError
from playground.maths.arrays import Points, Vector, checked_points
from playground.maths.kernels import Kernel, KernelFunction, Linear
from playground.maths.kkt import TOLERANCE, Loss
from playground.maths.solution import Solution
from playground.solver import inputs, separability, warm_start
from playground.solver.active_set import ActiveSetResult, polish
from playground.solver.build_solution import solution_of
from playground.solver.dual_problem import Dual, merge_equal
from playground.solver.initial_guess import first_guess
from playground.solver.least_norm import cancelling, is_unique, least_norm, tie_tolerance
from playground.solver.linalg.gram import KernelGram, gram_of
from playground.solver.linalg.kernel_cache import KernelCache
from playground.text.language import _

USABLE = 0.05  # past this error, even a picture of the boundary would mislead
WARM_STEPS = 150  # by then cvxopt would have been quicker
LINEAR = Linear()


def fit(
    points: ArrayLike,
    labels: ArrayLike,
    kernel: KernelFunction = LINEAR,
    C: float = 1.0,
    *,
    loss: Loss = "hinge",
    start: Solution | None = None,
) -> Solution:
    """Train an SVM on n×d `points` with `labels` ±1. `C=math.inf` is the hard margin.

    `start` is the solution of a similar problem. It gives the same answer, sooner.
    Raises InputError, NotSeparableError or SolverLimitError.
    """
    deadline = Deadline()
    x = checked_points(points)
    t = inputs.checked_labels(labels, len(x))
    C = inputs.checked_penalty(C, loss)
    if not isinstance(start, Solution | None):
        raise InputError(_("start must be a Solution that fit returned, or None."))
    with numerical_limits():
        checked = inputs.checked_kernel(kernel, x, deadline)
        return PreparedProblem(x, t, checked, deadline).solve(C, loss, start)


class PreparedProblem:
    """Checked points and a kernel, which can be solved for several C at the price of one K."""

    def __init__(self, points: Points, labels: Vector, kernel: Kernel, deadline: Deadline) -> None:
        self._points, self._labels, self._kernel = points, labels, kernel
        self._first, counts, self._inverse = merge_equal(points, labels)
        gram = gram_of(kernel, points[self._first], deadline)
        self._hard = Dual(gram, labels[self._first], counts, math.inf, "hinge", deadline)

    def solve(self, C: float, loss: Loss, start: Solution | None = None) -> Solution:
        dual = self._hard if math.isinf(C) else replace(self._hard, C=C, loss=loss)
        if start is not None and (solution := self._solve_warm(dual, start)):
            return solution
        if math.isinf(C):
            self._require_separable(thorough=False)
        try:
            solution = self._solve_cold(dual)
            if not solution.certificate.error <= USABLE:
                raise out_of_precision()
        except SolverLimitError:
            if math.isinf(C):  # the cause may be that there is no solution
                self._require_separable(thorough=True)
            raise
        return solution

    def _solve_cold(self, dual: Dual) -> Solution:
        steps = 1_000 + 30 * len(dual.labels)
        polished = _polish_to_bounds(dual, first_guess(dual), steps)
        solution = self._solution(dual, polished)
        if not polished.converged or is_unique(dual, polished):
            return solution
        if not self._kernel.is_radial:
            preferred = least_norm(dual, polished)
        elif math.isinf(solution.margin_width) and math.isfinite(dual.upper):
            preferred = cancelling(dual, self._points[self._first])
        else:
            preferred = None  # this K is regular, however singular it looks: none is shorter
        if preferred is not None:
            settled = self._solution(dual, _polish_to_bounds(dual, preferred, steps))
            solution = settled if settled.certified else solution
        return replace(solution, has_ties=True)

    def _solve_warm(self, dual: Dual, start: Solution) -> Solution | None:
        """Only an answer that is certified and unique is sure to equal the cold one."""
        earlier = warm_start.carried_over(start, self._points, self._labels)[self._first]
        if (
            isinstance(start.cache, KernelCache)
            and isinstance(dual.gram, KernelGram)
            and len(start.labels) == len(self._labels)
        ):
            rows, places = start.cache
            dual.gram.rows.adopt(rows, places[self._first], earlier.nonzero()[0])
        try:
            polished = _polish_to_bounds(
                dual, warm_start.rescaled(dual, earlier, start.C), WARM_STEPS
            )
        except SolverLimitError:
            return None
        if not (polished.converged and is_unique(dual, polished)):
            return None
        solution = self._solution(dual, polished)
        return solution if solution.certified else None

    def _require_separable(self, thorough: bool) -> None:
        separability.require_distinct(self._points, self._labels)
        points, dual = self._points[self._first], self._hard
        weights = separability.find_witness(self._kernel, dual, points, thorough)
        if weights is not None:
            raise separability.not_separable(self._kernel, (weights / dual.counts)[self._inverse])

    def _solution(self, dual: Dual, polished: ActiveSetResult) -> Solution:
        return solution_of(dual, polished, self._points, self._labels, self._inverse)


def _polish_to_bounds(dual: Dual, guess: Vector, steps: int) -> ActiveSetResult:
    """Polish, then try each λ that ended next to a bound on that bound.

    A point on its margin may have λ = 0, which rounding turns into 1e-17. This is no cut-off:
    polishing frees any λ again that the KKT conditions need, however small.
    """
    polished = polish(dual, guess, steps)
    multipliers = polished.multipliers
    near = 1e-7 * multipliers.max()
    tried = np.where(multipliers < near, 0, multipliers)
    tried[multipliers > dual.upper - near] = dual.upper
    if not polished.converged or np.array_equal(tried, multipliers):
        return polished
    return polish(dual, tried, steps, ignorable=min(tie_tolerance(polished), TOLERANCE / 2))

"""Train an SVM: guess with cvxopt, polish, settle ties, certify."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from playground.deadline import Deadline, numerical_limits, out_of_precision
from playground.errors import InputError, SolverLimitError
from playground.maths.arrays import Points, Vector, checked_points, column_names
from playground.maths.class_weights import ClassWeight, penalties
from playground.maths.kernels import Kernel, KernelFunction, Linear
from playground.maths.kkt import TOLERANCE, Loss
from playground.maths.solution import Solution
from playground.solver import inputs, separability, warm_start
from playground.solver.active_set import ActiveSetResult, polish
from playground.solver.build_solution import solution_of
from playground.solver.distinct_points import distinct_points
from playground.solver.dual_problem import DualProblem
from playground.solver.initial_guess import first_guess
from playground.solver.least_norm import cancelling, is_unique, least_norm, tie_tolerance
from playground.solver.linalg.gram import FeatureGram, KernelGram, gram_of
from playground.solver.linalg.kernel_cache import KernelCache
from playground.text.language import _

USABLE = 0.05  # past this error, even a picture of the boundary would mislead
LINEAR = Linear()


def fit(
    points: ArrayLike,
    labels: ArrayLike,
    kernel: KernelFunction | str = LINEAR,
    C: float = 1.0,
    *,
    loss: Loss = "hinge",
    class_weight: ClassWeight = None,
    start: Solution | None = None,
) -> Solution:
    """Train a support vector machine, and check the answer against the KKT conditions.

    Args:
        points: An n×d table of numbers, one row a point: a list of rows, an array or a DataFrame.
        labels: One label a point, with exactly two different values, such as ±1, 0 and 1,
            booleans or strings. In sorted order, the first is t = −1 and the second t = +1.
        kernel: `Linear()`, `Polynomial(...)`, `RBF(...)` or a function. The function takes two
            arrays of points and returns their matrix of κ or, far more slowly, takes two single
            points and returns a number. It is refused if these points show it is not a kernel.
        C: The price of slack, greater than 0. `math.inf` is the hard margin.
        loss: "hinge" charges C·Σξ for the slacks, and "squared" charges (C/2)·Σξ².
        class_weight: A factor on C for each class, as in scikit-learn: `{label: weight}`, or
            "balanced", which gives a class of m among n points the weight n/(2m).
            The hard margin ignores it.
        start: The solution of a similar problem. The answer is the same, but may come sooner.

    Returns:
        A `Solution`. Its `certified` says whether the check passed.

    Raises:
        InputError: An argument is not valid. The message says which, and why.
        NotSeparableError: The hard margin has no solution under this kernel.
        SolverLimitError: Time, memory or floating-point precision ran out.
    """
    deadline = Deadline()
    x = checked_points(points)
    t, classes = inputs.checked_labels(labels, len(x))
    C = inputs.checked_penalty(C, loss)
    class_weight = inputs.checked_class_weight(class_weight, classes, C)
    if not isinstance(start, Solution | None):
        raise InputError(_("start must be a Solution that fit returned, or None."))
    with numerical_limits():
        checked = inputs.checked_kernel(kernel, x, deadline)
        solution = PreparedProblem(x, t, checked, deadline, class_weight).solve(C, loss, start)
    return replace(solution, classes=classes, columns=column_names(points))


class PreparedProblem:
    """Checked points and a kernel, which can be solved for several C at the price of one K."""

    def __init__(
        self,
        points: Points,
        labels: Vector,
        kernel: Kernel,
        deadline: Deadline,
        class_weight: ClassWeight = None,
    ) -> None:
        self._points, self._labels, self._kernel = points, labels, kernel
        self._deadline, self._class_weight = deadline, class_weight
        self._first, self._copies, self._inverse = distinct_points(points, labels)
        self._gram = gram_of(kernel, points[self._first], deadline)

    def solve(self, C: float, loss: Loss, start: Solution | None = None) -> Solution:
        """Raises NotSeparableError or SolverLimitError. Call it within `numerical_limits`."""
        first, is_hard = self._first, math.isinf(C)
        weights = penalties(self._labels, 1.0, None if is_hard else self._class_weight)[first]
        loss = "hinge" if is_hard else loss
        dual = DualProblem(
            self._gram, self._labels[first], self._copies, weights, C, loss, self._deadline
        )
        if start is not None and (solution := self._solve_warm(dual, start)):
            return solution
        if is_hard:
            self._require_separable(thorough=False)
        try:
            return self._solve_cold(dual)
        except SolverLimitError:
            if is_hard:  # the cause may be that there is no solution
                self._require_separable(thorough=True)
            raise

    def _solve_cold(self, dual: DualProblem) -> Solution:
        """Where the λ have too few digits to certify y, try again while holding w itself."""
        guess, attempts = first_guess(dual), list[Solution]()
        has_features = isinstance(self._gram, FeatureGram)
        for hold_weights in (False, True) if has_features else (False,):
            try:
                attempts.append(self._polished_solution(dual, guess, hold_weights))
            except SolverLimitError:
                if not (has_features and (attempts or not self._deadline.passed)):
                    raise
            if attempts and attempts[-1].certified:
                break
        usable = [solution for solution in attempts if solution.certificate.error <= USABLE]
        if not usable:
            raise out_of_precision()
        return min(usable, key=lambda solution: solution.certificate.error)

    def _polished_solution(self, dual: DualProblem, guess: Vector, hold_weights: bool) -> Solution:
        steps = 1_000 + 30 * len(dual.labels)
        polished = _polish_to_bounds(dual, guess, steps, hold_weights)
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
            settled = self._solution(dual, _polish_to_bounds(dual, preferred, steps, hold_weights))
            solution = settled if settled.certified else solution
        return replace(solution, has_ties=True)

    def _solve_warm(self, dual: DualProblem, start: Solution) -> Solution | None:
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
            if warm_start.is_far_off(dual, earlier, start):
                return None
            guess = warm_start.rescaled(dual, earlier, start.C)
            polished = _polish_to_bounds(dual, guess, warm_start.max_steps(dual, guess))
        except SolverLimitError:
            return None
        if not (polished.converged and is_unique(dual, polished)):
            return None
        solution = self._solution(dual, polished)
        # Where y is all but constant, rounding can hide that w = 0 and that every point ties.
        return solution if solution.certified and np.ptp(solution.values) > TOLERANCE else None

    def _require_separable(self, thorough: bool) -> None:
        separability.require_distinct(self._points, self._labels)
        points, labels = self._points[self._first], self._labels[self._first]
        witness = separability.find_witness(
            self._kernel, self._gram, points, labels, self._deadline, thorough
        )
        if witness is not None:
            raise separability.not_separable(self._kernel, (witness / self._copies)[self._inverse])

    def _solution(self, dual: DualProblem, polished: ActiveSetResult) -> Solution:
        return solution_of(
            dual, polished, self._points, self._labels, self._inverse, self._class_weight
        )


def _polish_to_bounds(
    dual: DualProblem, guess: Vector, steps: int, hold_weights: bool = False
) -> ActiveSetResult:
    """Polish, then try each λ that ended next to a bound on that bound.

    A point on its margin may have λ = 0, which rounding turns into 1e-17. This is no cut-off:
    polishing frees any λ again that the KKT conditions need, however small.
    """
    polished = polish(dual, guess, steps, 0.0, hold_weights)
    multipliers = polished.multipliers
    near = 1e-7 * multipliers.max()
    tried = np.where(multipliers < near, 0, multipliers)
    tried[multipliers > dual.upper - near] = dual.upper
    if not polished.converged or np.array_equal(tried, multipliers):
        return polished
    ignorable = min(tie_tolerance(polished), TOLERANCE / 2)
    return polish(dual, tried, steps, ignorable, hold_weights)

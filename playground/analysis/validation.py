"""Errors on points that the SVM was not trained on: new ones, or its own, held out in turn."""

import numpy as np

from playground.analysis import decremental
from playground.deadline import Deadline, numerical_limits
from playground.errors import SolverLimitError
from playground.maths.arrays import Indices, Mask, Points, Vector
from playground.maths.kernels import Kernel
from playground.maths.kkt import TOLERANCE, Loss
from playground.maths.solution import Solution, is_error
from playground.solver.fit import PreparedProblem
from playground.text.language import _

FOLDS = 10
CLEAR = 1e-3  # a t·y nearer to 0 than this is left to a certified solve


def wrong(solution: Solution, points: Points, labels: Vector) -> Mask:
    """Which of these new points are errors. A point outside the kernel's domain is one."""
    kernel, values = solution.function.kernel, np.zeros(len(labels))
    inside = ~kernel.outside(points) if isinstance(kernel, Kernel) else slice(None)
    with numerical_limits():
        values[inside] = solution.function(points[inside])
    return is_error(labels, values)


def leave_one_out(solution: Solution, kernel: Kernel, loss: Loss) -> Mask:
    """Which points an SVM trained on all the others gets wrong. Raises SolverLimitError."""
    _require_certified(solution)
    margins = solution.labels * solution.values
    failed = solution.errors  # leaving a point out never lowers its slack
    # Without a point of λ = 0, w stays. So does b, unless that point ends b's interval.
    low, high = solution.bias_interval or (0.0, 0.0)
    ends_interval = margins <= 1 + (high - low) / 2 + TOLERANCE
    doubtful = ~failed & ((solution.multipliers > 0) | ends_interval)
    if solution.class_weight == "balanced":  # every Cᵢ changes with the point that is left out
        doubtful[:] = True
    elif len(failed) <= decremental.MAX_DENSE_POINTS:
        with numerical_limits():
            shortcut = decremental.DecrementalSolver(solution, kernel, loss)
            for index in np.flatnonzero(doubtful & (solution.multipliers > 0)).tolist():
                ends = shortcut.margins_without(index)
                if ends is not None and (ends.min() > CLEAR or ends.max() < -CLEAR):
                    failed[index], doubtful[index] = ends.max() < 0, False
    for index in np.flatnonzero(doubtful).tolist():
        failed[index] = _held_out(solution, kernel, loss, np.arange(len(failed)) == index)[0]
    return failed


def ten_fold(solution: Solution, kernel: Kernel, loss: Loss) -> Mask:
    """Which points an SVM trained on the other nine folds gets wrong. Raises SolverLimitError."""
    failed, folds = np.zeros(len(solution.labels), bool), stratified_folds(solution.labels)
    for fold in np.unique(folds):
        failed[folds == fold] = _held_out(solution, kernel, loss, folds == fold)
    return failed


def stratified_folds(labels: Vector) -> Indices:
    """Each point's fold. They are dealt out class by class, so moving a point changes none."""
    return labels.argsort(kind="stable").argsort() % FOLDS


def _held_out(solution: Solution, kernel: Kernel, loss: Loss, held: Mask) -> Mask:
    points, labels = solution.points[~held], solution.labels[~held]
    if np.ptp(labels) == 0:  # one class is left, and everything is given its label
        return solution.labels[held] != labels[0]
    with numerical_limits():
        refit = PreparedProblem(points, labels, kernel, Deadline(), solution.class_weight).solve(
            solution.C, loss, solution
        )
    _require_certified(refit)
    return wrong(refit, solution.points[held], solution.labels[held])


def _require_certified(solution: Solution) -> None:
    if not solution.certified:
        raise SolverLimitError(
            _(
                "The errors on held-out points cannot be counted, since a solve could not be "
                "certified. Standardise the data, or use a soft margin with a smaller C."
            )
        )

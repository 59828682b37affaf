"""Errors on points that the SVM was not trained on: new ones, or its own, held out in turn."""

from collections.abc import Callable

import numpy as np

from playground.analysis import decremental
from playground.deadline import Deadline, numerical_limits
from playground.errors import SolverLimitError
from playground.maths.arrays import Indices, Mask, Points, Vector
from playground.maths.class_weights import ClassWeight, class_weights
from playground.maths.kernels import Kernel
from playground.maths.kkt import TOLERANCE, Loss
from playground.maths.solution import Solution, is_error
from playground.solver.fit import PreparedProblem
from playground.text.language import _

FOLDS = 10
CLEAR = 1e-3  # a t·y nearer to 0 than this is left to a certified solve


def wrong(solution: Solution, points: Points, labels: Vector) -> Mask:
    """Which of these new points are errors. A point outside the kernel's domain is one."""
    values, inside = np.zeros(len(labels)), ~solution.kernel.outside(points)
    with numerical_limits():
        values[inside] = solution.function(points[inside])
    return is_error(labels, values)


def leave_one_out(
    solution: Solution,
    kernel: Kernel,
    loss: Loss,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Mask:
    """Which points an SVM trained on all the others gets wrong. Raises SolverLimitError.

    `progress` is told how many of the points that need work are done, and how many there are.
    """
    _require_certified(solution)
    failed = np.zeros(len(solution.labels), bool)
    work: list[tuple[Solution, list[int]]] = []
    for start, members in _with_fixed_weights(solution, kernel, loss):
        failed |= members & start.errors  # leaving a point out never lowers its slack
        # Without a point of λ = 0, w stays. So does b, unless that point ends b's interval.
        low, high = start.bias_interval or (0.0, 0.0)
        ends_interval = start.labels * start.values <= 1 + (high - low) / 2 + TOLERANCE
        matters = (start.multipliers > 0) | ends_interval
        work.append((start, np.flatnonzero(members & ~start.errors & matters).tolist()))
    done, total = 0, sum(len(indices) for _start, indices in work)
    progress(done, total)
    for start, indices in work:
        with numerical_limits():
            fits = decremental.fits_in_memory(start)
            shortcut = decremental.DecrementalSolver(start, kernel, loss) if fits else None
            for index in indices:
                ends = None
                if shortcut and start.multipliers[index] > 0:
                    ends = shortcut.margins_without(index)
                if ends is not None and (ends.min() > CLEAR or ends.max() < -CLEAR):
                    failed[index] = ends.max() < 0
                else:
                    held = np.arange(len(failed)) == index
                    failed[index] = _held_out(start, kernel, loss, held)[0]
                progress(done := done + 1, total)
    return failed


def _with_fixed_weights(
    solution: Solution, kernel: Kernel, loss: Loss
) -> list[tuple[Solution, Mask]]:
    """Solutions on all the points, each with the points that may be left out at its weights.

    Balanced weights change when a point is left out, but in the same way for all of its class.
    """
    labels = solution.labels
    if solution.class_weight != "balanced":
        return [(solution, np.ones(len(labels), bool))]
    found = []
    for members in (labels < 0, labels > 0):
        negative, positive = class_weights(np.delete(labels, members.argmax()), "balanced")
        weights = {-1: float(negative), 1: float(positive)}
        found.append((_refit(solution, kernel, loss, np.ones_like(members), weights), members))
    return found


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
    """Which of the `held` points an SVM trained on the others gets wrong."""
    others = solution.labels[~held]
    if np.ptp(others) == 0:  # one class is left, and everything is given its label
        return solution.labels[held] != others[0]
    refit = _refit(solution, kernel, loss, ~held, solution.class_weight)
    return wrong(refit, solution.points[held], solution.labels[held])


def _refit(
    solution: Solution, kernel: Kernel, loss: Loss, kept: Mask, class_weight: ClassWeight
) -> Solution:
    points, labels = solution.points[kept], solution.labels[kept]
    with numerical_limits():
        problem = PreparedProblem(points, labels, kernel, Deadline(), class_weight)
        refit = problem.solve(solution.C, loss, solution)
    _require_certified(refit)
    return refit


def _require_certified(solution: Solution) -> None:
    if not solution.certified:
        raise SolverLimitError(
            _(
                "The errors on held-out points cannot be counted, since a solve could not be "
                "certified. Standardise the data, or use a soft margin with a smaller C."
            )
        )

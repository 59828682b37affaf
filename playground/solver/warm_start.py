"""A guess at λ from an earlier solution, in place of cvxopt's."""

import numpy as np

from playground.maths.arrays import Points, Vector
from playground.maths.solution import Solution
from playground.solver.dual_problem import DualProblem
from playground.solver.linalg.free_set_system import LARGE

MAX_NEWTON_STEPS = 12
MAX_STEPS, MAX_LARGE_STEPS = 50, 20  # of polishing, which by then has cost as much as a cold solve
MANY_FREE = 50
FAR_OFF = 0.1  # in units of y


def carried_over(start: Solution, points: Points, labels: Vector) -> Vector:
    """Each point's earlier λ over its class's weight, or 0 for a new point.

    With as many points as before, they are taken to have moved or stayed.
    """
    multipliers = start.multipliers
    if start.class_weight is not None and np.inf > start.C:
        multipliers = multipliers / start.penalties * start.C
    if len(points) == len(start.points):
        return np.where(labels == start.labels, multipliers, 0.0)
    support = multipliers > 0
    rows = np.column_stack((start.points[support], start.labels[support])).tolist()
    earlier = dict(zip(map(tuple, rows), multipliers[support].tolist(), strict=True))
    rows = np.column_stack((points, labels)).tolist()
    return np.array([earlier.get(tuple(row), 0.0) for row in rows])


def is_far_off(dual: DualProblem, multipliers: Vector, start: Solution) -> bool:
    """Whether many λ were free, and most of their points have left the margin.

    Then the kernel or the data has changed, and polishing would pin those λ one at a time.
    """
    was_upper = start.C if start.loss == "hinge" else np.inf
    free = np.flatnonzero((multipliers > 0) & (multipliers < was_upper))
    if len(free) <= MANY_FREE:
        return False
    support = np.flatnonzero(multipliers)
    sums = dual.gram.times(support, (multipliers * dual.labels * dual.masses)[support])
    slacks = multipliers / start.C if dual.ridge and start.loss == "squared" else 0
    estimates = (dual.labels * (1 - slacks) - sums)[free]
    return bool(np.median(np.abs(estimates - np.median(estimates))) > FAR_OFF)


def max_steps(dual: DualProblem, guess: Vector) -> int:
    """How long polishing may go on before a cold solve takes over."""
    return MAX_LARGE_STEPS if np.count_nonzero(dual.free(guess)) > LARGE else MAX_STEPS


def rescaled(dual: DualProblem, multipliers: Vector, earlier_C: float) -> Vector:
    """Where C has changed, those λ that were at the old C go to the new one."""
    if dual.ridge:
        return _newton(dual, multipliers)
    if dual.upper < np.inf and (multipliers == earlier_C).any():
        scaled = multipliers / earlier_C * dual.C
        return _thinned(dual, scaled) if 1.2 * earlier_C < dual.C else scaled
    return multipliers * min(1.0, dual.upper / (multipliers.max() or 1.0))


def _thinned(dual: DualProblem, multipliers: Vector) -> Vector:
    """A larger C narrows the street, and polishing would let its points go one at a time.

    So take λ from C to 0 in pairs, the outermost first, for as long as the objective rises.
    """
    coefficients = multipliers * dual.labels * dual.masses
    support = np.flatnonzero(multipliers)
    sums = dual.gram.times(support, coefficients[support])
    bounded = np.flatnonzero(multipliers == dual.C)
    bounded = bounded[np.argsort(-(dual.labels * sums)[bounded], kind="stable")]
    negatives, positives = bounded[dual.labels[bounded] < 0], bounded[dual.labels[bounded] > 0]
    pairs, multipliers = min(len(negatives), len(positives)), multipliers.copy()
    size = pairs // 12 + 1
    for first in range(0, pairs - size, size):
        leaving = np.concatenate((negatives[first : first + size], positives[first : first + size]))
        a = coefficients[leaving]
        change = dual.gram.times(leaving, a)
        if a @ (sums - change / 2 - dual.labels)[leaving] <= 0:
            break
        sums, multipliers[leaving] = sums - change, 0
    return multipliers


def _newton(dual: DualProblem, multipliers: Vector) -> Vector:
    """Under the squared loss hundreds of points can cross the margin in one edit.

    So move them all at once: solve as if the support vectors were known, let those be the points
    with ty < 1, and repeat.
    """
    labels, masses = dual.labels, dual.masses
    support, guess = np.flatnonzero(multipliers), multipliers
    for _ in range(MAX_NEWTON_STEPS):
        if len(support) < 2:
            break
        coefficients = dual.system(support).step(labels[support], 0.0).change
        guess = np.zeros(len(labels))
        guess[support] = labels[support] * coefficients
        sums = dual.gram.times(support, coefficients * masses[support])
        bias = dual.estimates(guess, sums)[support].mean()
        violating = np.flatnonzero(labels * (sums + bias) < 1)
        if np.array_equal(violating, support):
            return guess
        support = violating
    return multipliers

"""All the optimal λ of a solved problem. Where points tie on the margin there are many."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import orth
from scipy.optimize import linprog

from playground.analysis.diagnosis.answer import MAX_FEATURES, Answer
from playground.maths.arrays import Mask, Points, Vector
from playground.maths.kernels import FeatureKernel, Kernel, KernelFunction
from playground.maths.solution import Solution

TIE = 1e-9  # in units of y
POSITIVE = 1e-6  # of the largest λ: a linear program cannot tell less from 0
MAX_TIES_RANGED = 40  # each takes two linear programs


class OptimalSet:
    """Only the λ of points on their margins can move, and they must keep w and Σλt as they are."""

    def __init__(self, optimum: Solution) -> None:
        answer = Answer.to(optimum, optimum.multipliers)
        self._known, self._unit = optimum.multipliers, answer.largest
        on_margin = np.abs(optimum.labels * optimum.values - 1) <= TIE
        is_free = (self._known > 0) & (self._known < answer.upper)
        self.tied = (on_margin | is_free) & (not answer.is_squared)
        self._upper = answer.upper
        if self.tied.any():
            kept = _fixing_w(answer.kernel, optimum.points[self.tied])
            self._equations = kept @ sparse.diags_array(optimum.labels[self.tied])
            self.tied &= kept.shape[0] < kept.shape[1]  # otherwise the equations fix every λ

    def has_one_between(self, low: Vector, high: Vector) -> bool:
        spare = 1e-9 * self._unit
        low, high = np.maximum(low - spare, 0), np.minimum(high + spare, self._upper)
        holds = np.where(self.tied, low <= high, (low <= self._known) & (self._known <= high))
        if not (holds.all() and self.tied.any()):
            return bool(holds.all())
        return self._least(np.zeros(len(low)), low, high) is not None

    def has_one_positive_on(self, marked: Mask) -> bool:
        """Whether some optimal λ is positive on exactly these points."""
        differs = marked != (self._known > 0)
        if not differs.any() or (differs & ~self.tied).any():
            return not differs.any()
        least = np.where(self.tied, POSITIVE * self._unit * marked, self._known)
        return self.has_one_between(least, np.where(marked, self._upper, 0))

    def support_range(self) -> tuple[Mask, Mask]:
        """The points with λ > 0 in every optimum, and those with λ > 0 in some.

        With many ties, each tied point is counted among the second only.
        """
        always, sometimes = (self._known > 0) & ~self.tied, (self._known > 0) | self.tied
        if self.tied.sum() <= MAX_TIES_RANGED:
            zeros = np.zeros(len(self._known))
            for i in np.flatnonzero(self.tied):
                own = (np.arange(len(zeros)) == i).astype(float)
                always[i] = (self._least(own, zeros, self._upper) or 0) > POSITIVE
                if self._known[i] == 0:
                    sometimes[i] = -(self._least(-own, zeros, self._upper) or 0) > POSITIVE
        return always, sometimes

    def _least(self, costs: Vector, low: Vector, high: Vector) -> float | None:
        """The least costs·λ between these bounds, in units of the largest λ, if there is any λ."""
        result = linprog(
            costs[self.tied],
            A_eq=self._equations,
            b_eq=self._equations @ (self._known[self.tied] / self._unit),
            bounds=np.column_stack((low, high))[self.tied] / self._unit,
            options={"primal_feasibility_tolerance": 1e-9},
        )
        return float(result.fun) if result.success else None


def support_range(optimum: Solution) -> tuple[Mask, Mask]:
    """The points that are support vectors in every optimum, and those that are in some."""
    return OptimalSet(optimum).support_range()


def _fixing_w(kernel: KernelFunction, points: Points) -> Any:
    """A sparse matrix M for which Ma = 0 exactly when Σaᵢφ(xᵢ) = 0 and Σaᵢ = 0."""
    count, dimension = points.shape
    if isinstance(kernel, Kernel) and kernel.is_radial:  # only equal points can trade λ
        places = np.unique(points, axis=0, return_inverse=True)[1].ravel()
        return sparse.csr_array((np.ones(count), (places, np.arange(count))))
    if isinstance(kernel, FeatureKernel) and kernel.feature_count(dimension) <= MAX_FEATURES:
        columns = kernel.features(points)
    else:
        columns = kernel(points, points)
    columns = columns / (np.abs(columns).max(axis=0) + 1e-300)
    spanning = np.column_stack((columns, np.ones(count)))
    return sparse.csr_array(orth(spanning, rcond=1e-11).T)

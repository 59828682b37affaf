"""Take one point out of a solution by lowering its λ to 0, keeping the other points optimal.

The free λ and b change linearly until a λ meets a bound or a point meets its margin, so a few
small linear systems replace a solve. The end is checked against the KKT conditions.
"""

from functools import lru_cache

import numpy as np
from scipy.linalg import qr
from scipy.linalg.lapack import dgesv

from playground.deadline import MAX_ENTRIES, checkpoint
from playground.maths.arrays import EPS, Indices, Matrix, Vector
from playground.maths.decision import Expansion
from playground.maths.kernels import Kernel
from playground.maths.kkt import TOLERANCE, Loss, upper_and_ridge
from playground.maths.mercer import lengths
from playground.maths.solution import Solution

MAX_STEPS = 300
ACCURACY = TOLERANCE / 10


def fits_in_memory(solution: Solution) -> bool:
    """Whether the rows of K for the free multipliers can be held."""
    free = (solution.multipliers > 0) & (solution.multipliers < solution.upper)
    return int(free.sum()) * len(free) <= MAX_ENTRIES


class DecrementalSolver:
    """The unknowns are z = (a, b) with a = λt. Then Mz = (y, Σa), where M is Q bordered by ones."""

    def __init__(self, solution: Solution, kernel: Kernel, loss: Loss) -> None:
        points, labels, n = solution.points, solution.labels, len(solution.labels)
        upper, ridge = upper_and_ridge(solution.penalties, loss)

        @lru_cache(max(2 * MAX_ENTRIES // n, 1))
        def row(index: int) -> Vector:
            if index == n:
                return np.append(np.ones(n), 0)
            entries = np.append(kernel(points[index : index + 1], points)[0], 1)
            entries[index] += ridge[index]
            return entries

        self._row = row
        self._labels = labels
        self._lows = np.append(np.where(labels > 0, 0, -upper), -np.inf)
        self._highs = np.append(np.where(labels > 0, upper, 0), np.inf)
        self._start = np.append(solution.multipliers * labels, solution.bias)
        a, support = self._start[:-1], np.flatnonzero(solution.multipliers)
        self._start_sums = Expansion(kernel, points[support], a[support], 0.0)(points) + ridge * a
        self._start_gaps = np.append(labels - self._start_sums - solution.bias, -a.sum())
        largest = max(1.0, float((lengths(kernel, points) ** 2 + ridge).max()))  # of M's entries
        self._rounding = EPS * largest  # of y, for each unit of Σ|a|
        self._noise = 10 * self._rounding * solution.multipliers.sum()
        # Of tied points, such as equal ones, only independent ones move. The rest wait their turn.
        free = np.flatnonzero((solution.multipliers > 0) & (solution.multipliers < upper))
        R, order = qr(self._rows(free).T, mode="r", pivoting=True, check_finite=False)
        independent = np.abs(R.diagonal()) > 1e-12 * np.abs(R[:1, :1]).sum()
        self._start_free = np.isin(np.arange(n + 1), [*free[order[independent]], n])

    def margins_without(self, index: int) -> Vector | None:
        """The point's t·y at both ends of b's interval, or None where ties or rounding prevail."""
        z, gaps = self._start.copy(), self._start_gaps.copy()  # a gap is t − y
        free = self._start_free.copy()
        free[index] = False
        for _step in range(MAX_STEPS):
            checkpoint()
            moving = free.nonzero()[0]
            change, rates = self._direction(moving, index, z[index])
            # How far until a point whose λ is held is on its margin, or a free λ at a bound.
            may_follow = np.where(rates < 0, z < self._highs, z > self._lows)
            nearing = may_follow & (np.abs(rates) > self._noise)
            room = np.where(nearing, gaps / rates, np.inf)
            bounds = np.where(change < 0, self._lows[moving], self._highs[moving])
            room[moving] = np.abs((bounds - z[moving]) / change)
            room[index] = 1.0 if len(moving) > 1 else np.inf
            first = room.argmin()
            if not room[first] < np.inf:  # ties have made the system singular
                break
            length = max(room[first], 0.0)
            z[moving] += length * change
            gaps -= length * rates
            if len(moving) > 1:
                z[index] *= 1 - length
            if first == index or abs(z[index]) <= 1e-12 * abs(self._start[index]):
                z[index] = 0
                return self._checked(z[:-1], index)
            if free[first]:
                z[first] = bounds[moving.searchsorted(first)]
            free[first] = not free[first]
        return None

    def _rows(self, indices: Indices) -> Matrix:
        """These rows of M."""
        return np.array([*map(self._row, indices.tolist())]).reshape(-1, len(self._start))

    def _direction(self, moving: Indices, index: int, leaving: float) -> tuple[Vector, Vector]:
        """The change in the free z, and in Mz, as the point's a falls by `leaving`."""
        rows = self._rows(moving)
        if len(moving) == 1:  # no λ is free to make up for it, so b moves until one is
            change = -self._labels[[index]]
            return change, change @ rows
        change = dgesv(rows[:, moving], leaving * rows[:, index])[2]
        return change, change @ rows - leaving * self._row(index)

    def _checked(self, a: Vector, index: int) -> Vector | None:
        """a is optimal if it is feasible, and some b suits every point but the one left out."""
        lows, highs, size = self._lows[:-1], self._highs[:-1], np.abs(a).sum()
        a = a.clip(lows, highs)
        changed = np.flatnonzero(a != self._start[:-1])
        sums = self._start_sums + ((a - self._start[:-1])[changed] @ self._rows(changed))[:-1]
        estimates, others = self._labels - sums, np.arange(len(a)) != index
        low = estimates[others & (a < highs - 1e-12 * size)].max(initial=-np.inf)
        high = estimates[others & (a > lows + 1e-12 * size)].min(initial=np.inf)
        if abs(a.sum()) <= 1e-12 * size and max(low - high, 0) + size * self._rounding <= ACCURACY:
            return self._labels[index] * (sums[index] + np.array([low, high]))
        return None

"""Rows of K, computed when first asked for and kept while there is room."""

from typing import NamedTuple

import numpy as np

from playground.deadline import MAX_ENTRIES, Deadline
from playground.maths.arrays import Indices, Matrix, Points, Vector
from playground.maths.decision import chunks
from playground.maths.kernels import Kernel
from playground.solver.mercer_check import gram_in_bands

SPARE_ROWS = 32
MAX_KEPT_ENTRIES = 2 * MAX_ENTRIES
MAX_WARM_START_ENTRIES = 500_000  # 4 MB stays alive with each visitor's last solution


class KernelCache(NamedTuple):
    rows: "KernelRows"
    places: Indices  # of each of the solution's points among the rows' own


class KernelRows:
    def __init__(self, kernel: Kernel, points: Points, deadline: Deadline) -> None:
        self._kernel, self._points, self._deadline = kernel, points, deadline
        self._rows = np.empty((0, len(points)))
        self._slots = np.full(len(points), -1)  # where each point's row is kept
        self._kept = 0

    def for_warm_start(self, places: Indices) -> KernelCache | None:
        """These rows for the next warm start, if they are few."""
        is_worth_it = self._kernel.is_radial and self._rows.size <= MAX_WARM_START_ENTRIES
        return KernelCache(self, places) if is_worth_it else None

    def between(self, x: Points, z: Points) -> Matrix:
        self._deadline.check()
        if self._kernel.is_radial:
            return self._kernel(x, z)
        return gram_in_bands(self._kernel, x, z, self._deadline)

    def diagonal(self) -> Vector:
        if self._kernel.is_radial:
            return np.ones(len(self._points))
        groups = np.array_split(self._points, len(self._points) // 64 + 1)
        return np.concatenate([self.between(group, group).diagonal() for group in groups])

    def row(self, index: int) -> Vector:
        if self._slots[index] < 0 and not self._keep(np.array([index])):
            return self.between(self._points[index : index + 1], self._points)[0]
        return self._rows[self._slots[index]]

    def block(self, rows: Indices, columns: Indices) -> Matrix:
        """A copy of this part of K."""
        if self._keep(rows):
            return self._rows.take(self._slots[rows][:, None] * len(self._points) + columns)
        return self.between(self._points[rows], self._points[columns])

    def combined(self, indices: Indices, weights: Vector) -> Vector:
        """weights @ K[indices]."""
        points, sums = self._points, np.zeros(len(self._points))
        if not self._keep(indices):
            kept = self._slots[indices] >= 0
            others, their_weights = points[indices[~kept]], weights[~kept]
            for band in chunks(len(others), len(points)):
                sums += their_weights[band] @ self.between(others[band], points)
            indices, weights = indices[kept], weights[kept]
        slots = self._slots[indices]
        if 3 * len(slots) < self._kept:
            for band in chunks(len(slots), len(points) // 2 + 1):
                sums += weights[band] @ self._rows[slots[band]]
            return sums
        by_slot = np.zeros(self._kept)  # cheaper than copying most of the rows
        by_slot[slots] = weights
        return sums + by_slot @ self._rows[: self._kept]

    def adopt(self, earlier: "KernelRows", was: Indices, wanted: Indices) -> None:
        """Start with the `wanted` rows of an earlier solve, in which point i was `was[i]`."""
        points = self._points
        same_kernel = self._kernel == earlier._kernel
        if self._kept or not same_kernel or points.shape[1] != earlier._points.shape[1]:
            return
        moved = (points != earlier._points.take(was, axis=0)).any(axis=1)
        wanted = wanted[~moved[wanted] & (earlier._slots[was[wanted]] >= 0)]
        if (rows := self._claim(wanted)) is not None:
            earlier._rows.take(earlier._slots[was[wanted]], axis=0).take(was, 1, rows, "clip")
            rows[:, moved] = self.between(points[wanted], points[moved])

    def _keep(self, indices: Indices) -> bool:
        missing = indices[self._slots[indices] < 0]
        if len(missing):
            if (rows := self._claim(missing)) is None:
                return False
            for part in chunks(len(missing), len(self._points)):
                rows[part] = self.between(self._points[missing[part]], self._points)
        return True

    def _claim(self, indices: Indices) -> Matrix | None:
        """Room for these points' rows, which the caller must fill."""
        first, needed, n = self._kept, self._kept + len(indices), len(self._points)
        if needed * n > MAX_KEPT_ENTRIES:
            return None
        if needed > len(self._rows):
            room = needed + first + SPARE_ROWS
            # Large arrays are slow to copy, and take memory only as they are filled.
            room = room if room * n <= MAX_WARM_START_ENTRIES else MAX_KEPT_ENTRIES // n
            rows = np.empty((min(room, n), n))
            rows[:first] = self._rows[:first]
            self._rows = rows
        self._slots[indices], self._kept = np.arange(first, needed), needed
        return self._rows[first:needed]

"""Rows of K, computed when first asked for and kept while there is room.

The points are in order along their widest axis. So a narrow RBF's row is negligible outside a
range of columns, and a row that is not kept is computed within that range only.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from playground.deadline import MAX_ENTRIES, Deadline
from playground.maths.arrays import Indices, Matrix, Points, Vector
from playground.maths.kernels import Kernel, KernelFunction
from playground.maths.mercer import gram_matrix
from playground.maths.row_bands import bands, in_bands

SPARE_ROWS = 32
MAX_KEPT_ENTRIES = 2 * MAX_ENTRIES
# An RBF's row is computed about as quickly as a large store is read. Its small store, of 4 MB,
# stays with each visitor's last solution for the next warm start.
MAX_RADIAL_ENTRIES = 500_000
NEGLIGIBLE = 1e-20  # a value of κ that is left out of a sum


def widest_axis(points: Points) -> int:
    """The axis along which the points spread furthest."""
    return int(np.ptp(np.ascontiguousarray(points.T), axis=1).argmax())


def gram_in_bands(kernel: KernelFunction, x: Points, z: Points, deadline: Deadline) -> Matrix:
    """κ for every pair, a few rows at a time so that the deadline is kept."""
    return in_bands(lambda rows: gram_matrix(kernel, rows, z), x, len(z), deadline.check)


class KernelCache(NamedTuple):
    """What a solution keeps of K for a warm start."""

    rows: "KernelRows"
    places: Indices  # of each of the solution's points among the rows' own


class KernelRows:
    """K on the distinct, sorted points of one problem."""

    def __init__(self, kernel: Kernel, points: Points, deadline: Deadline) -> None:
        self._kernel, self._points, self._deadline = kernel, points, deadline
        self._rows = np.empty((0, len(points)))
        self._slots = np.full(len(points), -1)  # where each point's row is kept
        self._kept = 0
        entries = MAX_RADIAL_ENTRIES if kernel.is_radial else MAX_KEPT_ENTRIES
        self._capacity = min(len(points), entries // len(points))

    def for_warm_start(self, places: Indices) -> KernelCache | None:
        return KernelCache(self, places) if self._kernel.is_radial else None

    def between(self, x: Points, z: Points) -> Matrix:
        """κ for every pair, computed afresh."""
        self._deadline.check()
        if self._kernel.is_radial:
            return self._kernel(x, z)
        return gram_in_bands(self._kernel, x, z, self._deadline)

    def columns(self, first: int, last: int) -> slice:
        """The columns outside which the rows from `first` to `last` are negligible."""
        starts, ends = self._ranges
        return slice(starts[first], ends[last])

    @cached_property
    def _ranges(self) -> tuple[list[int], list[int]]:
        along = self._points[:, widest_axis(self._points)]
        reach = self._kernel.reach(NEGLIGIBLE)
        starts, ends = along.searchsorted(along - reach), along.searchsorted(along + reach, "right")
        return starts.tolist(), ends.tolist()

    def row(self, index: int) -> tuple[slice, Vector]:
        """The columns of this row that matter, and its entries in them."""
        columns = self.columns(index, index)
        if self._kernel.is_radial:
            return columns, self._kernel(self._points[index : index + 1], self._points[columns])[0]
        if self._slots[index] < 0 and not self._keep(np.array([index])):
            return columns, self.between(self._points[index : index + 1], self._points)[0]
        return columns, self._rows[self._slots[index]]

    def block(self, rows: Indices, columns: Indices) -> Matrix:
        """A copy of this part of K."""
        if self._keep(rows):
            return self._rows.take(self._slots[rows][:, None] * len(self._points) + columns)
        return self.between(self._points.take(rows, 0), self._points.take(columns, 0))

    def combined(self, indices: Indices, weights: Matrix) -> Matrix:
        """weights @ K[indices], for one row of weights or several."""
        points, sums = self._points, np.zeros((*weights.shape[:-1], len(self._points)))
        if not self._keep(indices):
            kept = self._slots[indices] >= 0
            others = np.flatnonzero(~kept)[indices[~kept].argsort()]
            for band in bands(len(others), len(points) // 2 + 1, self._deadline.check):
                rows = indices[others[band]]
                columns = self.columns(rows[0], rows[-1])
                part = self.between(points[rows], points[columns])
                sums[..., columns] += weights[..., others[band]] @ part
            indices, weights = indices[kept], weights[..., kept]
        slots = self._slots[indices]
        if 3 * len(slots) < self._kept:
            for band in bands(len(slots), len(points) // 2 + 1, self._deadline.check):
                sums += weights[..., band] @ self._rows[slots[band]]
            return sums
        by_slot = np.zeros((*weights.shape[:-1], self._kept))  # cheaper than copying most rows
        by_slot[..., slots] = weights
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
        """Compute and keep those of these rows that are missing. False if there is no room."""
        missing = indices[self._slots[indices] < 0]
        if len(missing):
            if (rows := self._claim(missing)) is None:
                return False
            for band in bands(len(missing), len(self._points), self._deadline.check):
                rows[band] = self.between(self._points[missing[band]], self._points)
        return True

    def _claim(self, indices: Indices) -> Matrix | None:
        """Room for these points' rows, which the caller must fill."""
        first, needed, n = self._kept, self._kept + len(indices), len(self._points)
        if needed > self._capacity:
            return None
        if needed > len(self._rows):
            room = needed + first + SPARE_ROWS
            # Large arrays are slow to copy, and take memory only as they are filled.
            room = room if room * n <= MAX_RADIAL_ENTRIES else self._capacity
            rows = np.empty((min(room, self._capacity), n))
            rows[:first] = self._rows[:first]
            self._rows = rows
        self._slots[indices], self._kept = np.arange(first, needed), needed
        return self._rows[first:needed]

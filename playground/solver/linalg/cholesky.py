"""Cholesky's LLᵀ for a large symmetric matrix, a strip of columns at a time.

A strip ends at its last entry that matters. Under a narrow kernel, with the points in order along
an axis, that leaves a band. Between strips the deadline is checked, and others get their turn.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg.blas import dtrsm, dtrsv

from playground.deadline import MAX_ENTRIES, Deadline, out_of_memory
from playground.maths.arrays import Matrix, Vector

WIDTH = 64


@dataclass(frozen=True)
class Strips:
    """A matrix's lower half. Strip k starts on the diagonal, in row and column k·WIDTH."""

    strips: list[Matrix]
    deadline: Deadline

    def __iter__(self) -> Iterator[tuple[slice, slice, Matrix, Matrix]]:
        """Each strip's columns, its rows below the diagonal square, that square, and the rest."""
        for k, strip in enumerate(self.strips):
            first, (height, width) = k * WIDTH, strip.shape
            below = slice(first + width, first + height)
            yield slice(first, first + width), below, strip[:width], strip[width:]


class Symmetric(Strips):
    @classmethod
    def of(
        cls,
        part: Callable[[slice, slice], Matrix],
        size: int,
        negligible: float,
        deadline: Deadline,
    ) -> "Symmetric":
        """`part` gives the entries in some rows and columns, less any negligible last columns."""
        strips, end, entries = list[Matrix](), 0, 0
        for first in range(0, size, WIDTH):
            deadline.check()
            rows = part(slice(first, first + WIDTH), slice(first, size))
            matters = np.flatnonzero(np.abs(rows).max(axis=0) > negligible)
            # L fills in whatever lies above the end of an earlier strip.
            end = max(end, first + len(rows), first + int(matters.max(initial=0)) + 1)
            strip = np.zeros((end - first, len(rows)))
            strip[: rows.shape[1]] = rows[:, : end - first].T
            strip[np.abs(strip) < 1e-6 * negligible] = 0  # their products would be subnormal: slow
            strips.append(strip)
            if (entries := entries + strip.size) > 2 * MAX_ENTRIES:
                raise out_of_memory()
        return cls(strips, deadline)

    def times(self, x: Vector) -> Vector:
        result = np.zeros(len(x))
        for columns, below, square, rest in self:
            result[columns] += square @ x[columns] + x[below] @ rest
            result[below] += rest @ x[columns]
        return result

    def cholesky(self, diagonal: Vector) -> "Lower":
        """Of this matrix plus a diagonal. Raises LinAlgError unless that is positive definite."""
        done: list[Matrix] = []
        for k, (columns, *_rest) in enumerate(self):
            self.deadline.check()
            strip = self.strips[k].copy()
            width = strip.shape[1]
            strip[:width].flat[:: width + 1] += diagonal[columns]
            for back, earlier in enumerate(reversed(done), 1):
                if not len(overlap := earlier[back * WIDTH :]):
                    break
                strip[: len(overlap), : len(overlap)] -= overlap @ overlap[:width].T
            strip[:width] = np.linalg.cholesky(strip[:width])
            if len(strip) > width:
                strip[width:] = dtrsm(1.0, strip[:width].T, strip[width:].T, trans_a=1).T
            done.append(strip)
        return Lower(done, self.deadline)


class Lower(Strips):
    @property
    def smallest_pivot(self) -> float:
        return min(float(strip.diagonal().min()) for strip in self.strips) ** 2

    def solve(self, right: Vector) -> Vector:
        """(LLᵀ)⁻¹ right."""
        self.deadline.check()
        x, parts = right.copy(), list(self)
        for columns, below, square, rest in parts:
            x[columns] = dtrsv(square.T, x[columns], trans=1)
            x[below] -= rest @ x[columns]
        for columns, below, square, rest in reversed(parts):
            x[columns] = dtrsv(square.T, x[columns] - x[below] @ rest)
        return x

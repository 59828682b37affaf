"""The linear system of the free multipliers.

With the others held at their bounds, the best change δ of aᵢ = λᵢtᵢ solves
Qδ + β = r and Σδ = 0, where r says how far each free point is from its margin.
Each δᵢ is scaled by √count here, so that equal points weigh as many as they are.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dpotrs

from playground.budget import MAX_ENTRIES
from playground.maths.arrays import Indices, Matrix, Vector
from playground.numerics.dual import Dual
from playground.numerics.gram import KernelGram

# Each is relative to the largest of its kind.
SAFE_PIVOT = 1e-10  # above it, plain Cholesky is accurate and λ is clearly unique
NOISE_PIVOT = 1e-14  # below it, a pivot of K is rounding error
NOISE_SINGULAR_VALUE = 1e-13  # the same for the features


class Step(NamedTuple):
    change: Vector
    is_ray: bool  # the objective rises along it without end, until a bound is met


class RegularBlock:
    """Q = LLᵀ is far from singular."""

    is_regular = True

    def __init__(self, lower: Matrix, roots: Vector) -> None:
        self._upper, self._roots = lower.T, roots

    def step(self, residuals: Vector, noise: float) -> Step:
        roots = self._roots
        toward, along = dpotrs(self._upper, np.array((roots * residuals, roots)).T)[0].T
        return Step((toward - along * (roots @ toward) / (roots @ along)) / roots, False)


class LowRankBlock:
    """Q = U diag(s²) Uᵀ + ridge·I. Collinear points, or more points than features, land here."""

    def __init__(self, factor: Matrix, roots: Vector, ridge: float) -> None:
        self._roots, self._ridge = roots, ridge
        self._level = roots / np.sqrt(roots @ roots)  # the direction that Σδ = 0 rules out
        scaled = roots[:, None] * (factor - factor[0])
        U, s, _ = np.linalg.svd(scaled - self._level[:, None] * (self._level @ scaled), False)
        rank = min(int(np.count_nonzero(s > NOISE_SINGULAR_VALUE * s[:1])), len(roots) - 1)
        self._U, self._curvatures = U[:, :rank], s[:rank] ** 2
        self._has_flat_directions = rank < len(roots) - 1

    @property
    def is_regular(self) -> bool:
        if self._ridge or len(self._roots) == 1:
            return True
        curvatures = self._curvatures
        return not self._has_flat_directions and curvatures[-1] > SAFE_PIVOT * curvatures[0]

    @property
    def binding(self) -> Matrix:
        """An orthonormal basis of the directions that change w or Σλt."""
        return np.linalg.qr(np.column_stack((self._level, self._U)))[0]

    def step(self, residuals: Vector, noise: float) -> Step:
        target = self._balanced(self._roots * residuals)
        along = target @ self._U
        change = self._U @ (along / (self._curvatures + self._ridge))
        if self._has_flat_directions:
            flat = target - self._U @ along
            flat -= self._U @ (flat @ self._U)  # again, to remove what rounding left
            if self._ridge:
                change += flat / self._ridge
            elif np.abs(flat / self._roots).max() > noise:
                return Step(self._balanced(flat) / self._roots, True)
        return Step(self._balanced(change) / self._roots, False)

    def _balanced(self, vector: Vector) -> Vector:
        return vector - self._level * (self._level @ vector)


def block_of(dual: Dual, indices: Indices) -> RegularBlock | LowRankBlock:
    gram, roots = dual.gram, np.sqrt(dual.counts[indices])
    if isinstance(gram, KernelGram) and len(indices) ** 2 <= MAX_ENTRIES:
        Q = gram.rows.block(indices)
        Q *= roots * roots[:, None]
        if dual.ridge:
            Q.flat[:: len(Q) + 1] += dual.ridge
        try:
            lower = np.linalg.cholesky(Q)
            if lower.diagonal().min() ** 2 > SAFE_PIVOT * gram.scale:
                return RegularBlock(lower, roots)
        except np.linalg.LinAlgError:
            pass  # singular, as the low-rank form expects
    return LowRankBlock(gram.factor(indices, NOISE_PIVOT), roots, dual.ridge)

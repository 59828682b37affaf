"""The linear system of the free multipliers.

With the others held at their bounds, the best change δ of aᵢ = λᵢtᵢ solves
Qδ + β = r and Σδ = 0, where r says how far each free point is from its margin.
Each δᵢ is scaled by √mass here, which keeps the system symmetric.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.linalg.lapack import dpotrs

from playground.deadline import Deadline
from playground.maths.arrays import EPS, Indices, Matrix, Vector
from playground.solver.dual_problem import DualProblem
from playground.solver.linalg.gram import KernelGram

# Each is relative to the largest of its kind.
SAFE_PIVOT = 1e-10  # above it, plain Cholesky is accurate and λ is clearly unique
NOISE_PIVOT = 1e-14  # below it, a pivot of K is rounding error
NOISE_SINGULAR_VALUE = 1e-13  # the same for the features

LARGE, HUGE = 256, 2_000  # free multipliers
MAX_SVD_COLUMNS = 300  # a wider SVD cannot be interrupted soon enough


class NewtonStep(NamedTuple):
    change: Vector
    is_ray: bool  # the objective rises along it without end, until a bound is met


class RegularBlock:
    """Q = LLᵀ is far from singular."""

    is_regular = True

    def __init__(self, lower: Matrix, roots: Vector) -> None:
        self._upper, self._roots = lower.T, roots

    def step(self, residuals: Vector, noise: float) -> NewtonStep:
        roots = self._roots
        toward, along = dpotrs(self._upper, np.array((roots * residuals, roots)).T)[0].T
        return NewtonStep((toward - along * (roots @ toward) / (roots @ along)) / roots, False)


class LargeBlock:
    """Q in strips. If it is singular, a little jitter turns a ray into a very long step."""

    def __init__(self, gram: KernelGram, dual: DualProblem, indices: Indices) -> None:
        self._masses, K = dual.masses[indices], gram.symmetric(indices, EPS / 100)
        ridges = dual.ridge / dual.masses[indices]
        try:
            self._lower = K.cholesky(ridges)
            self.is_regular = _is_safe(self._lower.smallest_pivot, gram)
        except np.linalg.LinAlgError:
            self._lower, self.is_regular = K.cholesky(ridges + gram.jitter), False
        self._along = self._lower.solve(np.ones(len(indices)))

    def step(self, residuals: Vector, noise: float) -> NewtonStep:
        toward, along = self._lower.solve(residuals), self._along
        return NewtonStep((toward - along * toward.sum() / along.sum()) / self._masses, False)


class LowRankBlock:
    """Q = U diag(s²) Uᵀ + ridge·I. Collinear points, or more points than features, land here."""

    def __init__(self, factor: Matrix, roots: Vector, dual: DualProblem) -> None:
        self._roots, self._ridge = roots, dual.ridge
        self._level = roots / np.sqrt(roots @ roots)  # the direction that Σδ = 0 rules out
        scaled = roots[:, None] * (factor - factor[0])
        U, s = _left_singular(scaled - self._level[:, None] * (self._level @ scaled), dual.deadline)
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
        """A basis of the directions that change w or Σλt."""
        return np.column_stack((self._level, self._U))

    def step(self, residuals: Vector, noise: float) -> NewtonStep:
        target = self._balanced(self._roots * residuals)
        along = target @ self._U
        change = self._U @ (along / (self._curvatures + self._ridge))
        if self._has_flat_directions:
            flat = target - self._U @ along
            flat -= self._U @ (flat @ self._U)  # again, to remove what rounding left
            if self._ridge:
                change += flat / self._ridge
            elif np.abs(flat / self._roots).max() > noise:
                return NewtonStep(self._balanced(flat) / self._roots, True)
        return NewtonStep(self._balanced(change) / self._roots, False)

    def _balanced(self, vector: Vector) -> Vector:
        return vector - self._level * (self._level @ vector)


Block: TypeAlias = RegularBlock | LargeBlock | LowRankBlock


def block_of(dual: DualProblem, indices: Indices) -> Block:
    gram, roots = dual.gram, np.sqrt(dual.masses[indices])
    if isinstance(gram, KernelGram) and len(indices) > LARGE:
        if (key := indices.tobytes()) not in dual.last_block:
            dual.last_block.clear()
            dual.last_block[key] = _large_block(gram, dual, indices)
        return dual.last_block[key]
    if isinstance(gram, KernelGram):
        Q = gram.rows.block(indices, indices)
        Q *= roots * roots[:, None]
        if dual.ridge:
            Q.flat[:: len(Q) + 1] += dual.ridge
        try:
            lower = np.linalg.cholesky(Q)
            if _is_safe(float(lower.diagonal().min() ** 2), gram):
                return RegularBlock(lower, roots)
        except np.linalg.LinAlgError:
            pass  # singular, as the low-rank form expects
    return LowRankBlock(gram.factor(indices, NOISE_PIVOT), roots, dual)


def _large_block(gram: KernelGram, dual: DualProblem, indices: Indices) -> Block:
    """Low rank serves a singular block better than jitter, and a huge one faster than strips."""
    strips = LargeBlock(gram, dual, indices) if len(indices) <= HUGE else None
    if strips and strips.is_regular:
        return strips
    if (factor := gram.thin_factor(indices, NOISE_PIVOT, MAX_SVD_COLUMNS, patient=False)) is not None:
        return LowRankBlock(factor, np.sqrt(dual.masses[indices]), dual)
    return strips or LargeBlock(gram, dual, indices)


def _is_safe(pivot: float, gram: KernelGram) -> bool:
    return pivot > max(SAFE_PIVOT * gram.scale, gram.noisy_pivot)


def _left_singular(tall: Matrix, deadline: Deadline) -> tuple[Matrix, Vector]:
    """U and s of the SVD. A large matrix is first reduced by QR, a band of rows at a time."""
    height, width = tall.shape
    band = max(2 * width, 20_000_000 // (width * width + 1_000))
    deadline.check()
    if height <= band:
        return np.linalg.svd(tall, full_matrices=False)[:2]
    (top, upper), rest = np.linalg.qr(tall[:band]), tall[band:]
    U, s = _left_singular(np.vstack((upper, rest)), deadline)
    deadline.check()
    return np.vstack((top @ U[:width], U[width:])), s

"""The linear system of the free multipliers.

With the others held at their bounds, the best change δ of aᵢ = λᵢtᵢ solves
Qδ + β = r and Σδ = 0, where r says how far each free point is from its margin.
Each δᵢ is scaled by √mass here, which keeps the system symmetric.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from playground.deadline import Deadline
from playground.maths.arrays import EPS, Indices, Matrix, Vector
from playground.solver.linalg.gram import Gram, KernelGram

# Each is relative to the largest of its kind.
SAFE_PIVOT = 1e-10  # above it, plain Cholesky is accurate and λ is clearly unique
NOISE_PIVOT = 1e-14  # below it, a pivot of K is rounding error
NOISE_SINGULAR_VALUE = 1e-13  # the same for the features

LARGE, HUGE = 256, 2_000  # free multipliers
MAX_SVD_COLUMNS = 300  # a wider SVD cannot be interrupted soon enough


class NewtonStep(NamedTuple):
    """The change δ that takes the free multipliers to their optimum."""

    change: Vector
    is_ray: bool  # the objective rises along it without end, until a bound is met
    weight_change: Vector | float = 0.0  # of w, where it is known without summing over `change`


class RegularBlock:
    """Q = LLᵀ is far from singular."""

    is_regular = True

    def __init__(self, lower: Matrix, roots: Vector) -> None:
        self._lower, self._roots = lower, roots

    def step(self, residuals: Vector, noise: float) -> NewtonStep:
        roots = self._roots
        toward, along = dpotrs(self._lower, np.array((roots * residuals, roots)).T, lower=True)[0].T
        return NewtonStep((toward - along * (roots @ toward) / (roots @ along)) / roots, False)


class LargeBlock:
    """Q in strips. If it is singular, a little jitter turns a ray into a very long step."""

    def __init__(self, gram: KernelGram, indices: Indices, masses: Vector, ridge: float) -> None:
        self._masses, K = masses, gram.symmetric(indices, EPS / 100)
        ridges = ridge / masses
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

    def __init__(self, factor: Matrix, roots: Vector, ridge: float, deadline: Deadline) -> None:
        self._roots, self._ridge = roots, ridge
        self._level = roots / np.sqrt(roots @ roots)  # the direction that Σδ = 0 rules out
        scaled = roots[:, None] * (factor - factor[0])
        U, s, V = _svd(scaled - self._level[:, None] * (self._level @ scaled), deadline)
        rank = min(int(np.count_nonzero(s > NOISE_SINGULAR_VALUE * s[:1])), len(roots) - 1)
        self._U, self._s, self._curvatures = U[:, :rank], s[:rank], s[:rank] ** 2
        self.span = V[:rank]  # orthonormal rows: the ways in which the free λ can move w
        self.has_flat_directions = rank < len(roots) - 1

    @property
    def is_regular(self) -> bool:
        if self._ridge or len(self._roots) == 1:
            return True
        curvatures = self._curvatures
        return not self.has_flat_directions and curvatures[-1] > SAFE_PIVOT * curvatures[0]

    @property
    def binding(self) -> Matrix:
        """A basis of the directions that change w or Σλt."""
        return np.column_stack((self._level, self._U))

    def step(self, residuals: Vector, noise: float) -> NewtonStep:
        target = self._balanced(self._roots * residuals)
        along = target @ self._U
        change = self._U @ (along / (self._curvatures + self._ridge))
        if self.has_flat_directions:
            flat = target - self._U @ along
            flat -= self._U @ (flat @ self._U)  # again, to remove what rounding left
            if self._ridge:
                change += flat / self._ridge
            elif np.abs(flat / self._roots).max() > noise:
                return NewtonStep(self._balanced(flat) / self._roots, True)
        weight_change = (along * self._s / (self._curvatures + self._ridge)) @ self.span
        return NewtonStep(self._balanced(change) / self._roots, False, weight_change)

    def change_for(self, weight_change: Vector) -> Vector:
        """The shortest δ that moves w by the part of this change which lies within `span`."""
        return self._U @ (self.span @ weight_change / self._s) / self._roots

    def _balanced(self, vector: Vector) -> Vector:
        return vector - self._level * (self._level @ vector)


Block: TypeAlias = RegularBlock | LargeBlock | LowRankBlock


class FreeSetSystems:
    """Factorises the system of any set of free points, in the way that suits it."""

    def __init__(self, gram: Gram, masses: Vector, ridge: float, deadline: Deadline) -> None:
        self._gram, self._masses, self._ridge, self._deadline = gram, masses, ridge, deadline
        self._last: dict[bytes, Block] = {}  # by its indices

    def __call__(self, indices: Indices) -> Block:
        if (key := indices.tobytes()) not in self._last:
            self._last.clear()
            self._last[key] = self._factorised(indices)
        return self._last[key]

    def _factorised(self, indices: Indices) -> Block:
        gram = self._gram
        if isinstance(gram, KernelGram):
            if len(indices) > LARGE:
                return self._large(gram, indices)
            Q, roots = gram.rows.block(indices, indices), np.sqrt(self._masses[indices])
            Q *= roots * roots[:, None]
            Q.flat[:: len(Q) + 1] += self._ridge
            lower, failed = dpotrf(Q.T, lower=True, overwrite_a=True)
            if not failed and _is_safe(float((lower.diagonal() / roots).min() ** 2), gram):
                return RegularBlock(lower, roots)
        return self._low_rank(gram.factor(indices, NOISE_PIVOT), indices)

    def _large(self, gram: KernelGram, indices: Indices) -> Block:
        """Low rank suits a singular block better than jitter, and a huge one than strips."""
        problem = (gram, indices, self._masses[indices], self._ridge)
        strips = LargeBlock(*problem) if len(indices) <= HUGE else None
        if strips and strips.is_regular:
            return strips
        factor = gram.thin_factor(indices, NOISE_PIVOT, MAX_SVD_COLUMNS, patient=False)
        return (
            (strips or LargeBlock(*problem)) if factor is None else self._low_rank(factor, indices)
        )

    def _low_rank(self, factor: Matrix, indices: Indices) -> LowRankBlock:
        return LowRankBlock(factor, np.sqrt(self._masses[indices]), self._ridge, self._deadline)


def _is_safe(pivot: float, gram: KernelGram) -> bool:
    return pivot > max(SAFE_PIVOT * gram.scale, gram.noisy_pivot)


def _svd(tall: Matrix, deadline: Deadline) -> tuple[Matrix, Vector, Matrix]:
    """U, s and Vᵀ. A large matrix is first reduced by QR, a band of rows at a time."""
    height, width = tall.shape
    band = max(2 * width, 20_000_000 // (width * width + 1_000))
    deadline.check()
    if height <= band:
        return np.linalg.svd(tall, full_matrices=False)
    (top, upper), rest = np.linalg.qr(tall[:band]), tall[band:]
    U, s, V = _svd(np.vstack((upper, rest)), deadline)
    deadline.check()
    return np.vstack((top @ U[:width], U[width:])), s, V

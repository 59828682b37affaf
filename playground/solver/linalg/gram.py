"""The Gram matrix K, without ever holding all of it."""

import math
from abc import ABC, abstractmethod

import numpy as np

from playground.deadline import MAX_ENTRIES, Deadline, out_of_memory, out_of_precision
from playground.maths.arrays import EPS, Indices, Matrix, Points, Vector
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernels import FeatureKernel, Kernel
from playground.maths.mercer import diagonal
from playground.solver.linalg.cholesky import Symmetric
from playground.solver.linalg.kernel_cache import NEGLIGIBLE, KernelRows

MAX_FEATURES = 5_000
CANCELLED = 1e-11  # a sum this much smaller than its terms may be nothing but their rounding


class Gram(ABC):
    """Throughout, `coefficients` are the aⱼ = λⱼtⱼ in y(x) = Σ aⱼκ(xⱼ,x) + b."""

    scale: float  # max Kᵢᵢ

    @abstractmethod
    def dense(self) -> Matrix:
        """All of K, for a few points."""

    @abstractmethod
    def times(self, indices: Indices, coefficients: Vector) -> Vector:
        """Σ aⱼKᵢⱼ over j in `indices`, for every i, quickly."""

    @abstractmethod
    def sums(self, coefficients: Vector) -> tuple[Vector, Vector]:
        """Σⱼ aⱼKᵢⱼ for every i, carefully, and the size of each sum's rounding error."""

    @abstractmethod
    def magnitudes(self, indices: Indices, coefficients: Vector) -> Vector:
        """At least Σ |aⱼKᵢⱼ| over j in `indices`, for i in `indices`."""

    @abstractmethod
    def factor(self, indices: Indices, tolerance: float) -> Matrix:
        """F with FFᵀ = K on these points, to within `tolerance` times the scale."""

    @abstractmethod
    def function(
        self, coefficients: Vector, offset: float, noise: float = 0.0
    ) -> Hyperplane | Expansion:
        """The y(x) that is `sums` + `offset` on the points, to within `noise`."""

    @abstractmethod
    def drift(self, coefficients: Vector, sums: Vector) -> Vector | float:
        """How far `sums` move when they are worked out in another, equally valid way."""


def has_few_features(kernel: FeatureKernel, points: Points) -> bool:
    """Whether φ of every point can be held in memory."""
    count = kernel.feature_count(points.shape[1])
    return (count <= MAX_FEATURES or kernel.is_linear) and count * len(points) <= MAX_ENTRIES


def gram_of(kernel: Kernel, points: Points, deadline: Deadline) -> Gram:
    """K through the kernel's features where they are few, and otherwise through the kernel."""
    if isinstance(kernel, FeatureKernel) and has_few_features(kernel, points):
        return FeatureGram(kernel, points)
    return KernelGram(kernel, points, deadline)


class FeatureGram(Gram):
    """K = ΦΦᵀ, with Φ's columns centred.

    Since Σλt = 0, centring changes b alone, and far-away data loses no digits.
    """

    def __init__(self, kernel: FeatureKernel, points: Points) -> None:
        self._kernel = kernel
        raw = kernel.features(points.astype(np.longdouble))
        # Three digits more than float64 on x86 Linux, if the kernel can compute in it.
        self._eps = float(np.finfo(raw.dtype).eps)
        self._center = raw.mean(axis=0, dtype=np.longdouble)
        self._precise = raw - self._center
        self.features = self._precise.astype(float)
        self._sizes = np.abs(self.features)
        # A computed feature was rounded before it was centred. A coordinate was not.
        self._raw_sizes = self._sizes if kernel.is_linear else np.abs(raw.astype(float))
        self.scale = float(np.einsum("ij,ij->i", self.features, self.features).max())
        if not np.isfinite(self.scale):
            raise out_of_precision()

    def dense(self) -> Matrix:
        return self.features @ self.features.T

    def times(self, indices: Indices, coefficients: Vector) -> Vector:
        return self.features @ (coefficients @ self.features[indices])

    def weights(self, coefficients: Vector) -> tuple[Vector, Vector]:
        """w = Σaφ(x) in extended precision, and the size of each weight's rounding error."""
        errors = self._eps * (np.abs(coefficients.astype(float)) @ self._raw_sizes)
        return np.dot(coefficients, self._precise), errors

    def products(self, weights: Vector) -> tuple[Vector, Vector]:
        """w·φ(xᵢ) for every i, and the size of each one's rounding error."""
        sums = np.dot(self._precise, weights).astype(float)
        errors = self._eps * (self._raw_sizes @ np.abs(weights.astype(float)))
        return sums, errors + EPS * np.abs(sums)

    def sums(self, coefficients: Vector) -> tuple[Vector, Vector]:
        weights, weight_errors = self.weights(coefficients)
        sums, errors = self.products(weights)
        return sums, errors + self._sizes @ weight_errors

    def magnitudes(self, indices: Indices, coefficients: Vector) -> Vector:
        sizes = self._sizes[indices]
        return sizes @ (np.abs(coefficients) @ sizes)

    def factor(self, indices: Indices, tolerance: float) -> Matrix:
        return self.features[indices]

    def function(self, coefficients: Vector, offset: float, noise: float = 0.0) -> Hyperplane:
        """A weight whose terms cancel, and which moves y by less than `noise`, is exactly 0."""
        weights = np.dot(coefficients, self._precise)
        cancels = np.abs(weights) <= CANCELLED * (np.abs(coefficients.astype(float)) @ self._sizes)
        if cancels.any():
            weights[cancels & (np.abs(weights) * self._sizes.max(axis=0) <= noise)] = 0
        return self.plane(weights, offset)

    def plane(self, weights: Vector, offset: float) -> Hyperplane:
        return Hyperplane(self._kernel, weights, self._center, offset)

    def drift(self, coefficients: Vector, sums: Vector) -> Vector | float:
        """Σa can be off in its last digit, and then y depends on where φ is measured from."""
        imbalance = abs(float(coefficients.sum()))
        if imbalance * self.scale < 1e-9:
            return 0.0
        origin = self.features[np.abs(coefficients).argmax()]
        return imbalance * np.abs((self.features - origin) @ origin)


class KernelGram(Gram):
    """K through the kernel, a row at a time."""

    def __init__(self, kernel: Kernel, points: Points, deadline: Deadline) -> None:
        self._kernel, self._points, self._deadline = kernel, points, deadline
        self.rows = KernelRows(kernel, points, deadline)
        self._diagonal = np.ones(len(points)) if kernel.is_radial else diagonal(kernel, points)
        self.scale, self.is_radial = float(self._diagonal.max()), kernel.is_radial
        self.lengths = np.sqrt(np.abs(self._diagonal))  # ‖φ(xᵢ)‖, so |Kᵢⱼ| ≤ lengthᵢ·lengthⱼ
        # A pivot within a few dozen times a function's noise is made of it.
        self.noisy_pivot = 30 * kernel.noise
        self.jitter = max(1e-12 * self.scale, self.noisy_pivot)  # enough to make K definite

    def dense(self) -> Matrix:
        everyone = np.arange(len(self._points))
        return self.rows.block(everyone, everyone)

    def times(self, indices: Indices, coefficients: Vector) -> Vector:
        return self.rows.combined(indices, coefficients)

    def sums(self, coefficients: Vector) -> tuple[Vector, Vector]:
        terms = coefficients.astype(float)
        support = terms.nonzero()[0]
        terms, sizes = terms[support], np.abs(terms[support])
        if self.is_radial:  # K > 0
            sums, totals = self.rows.combined(support, np.array((terms, sizes)))
            return sums, EPS * totals + NEGLIGIBLE * sizes.sum()
        return self.times(support, terms), EPS * self.lengths * (self.lengths[support] @ sizes)

    def magnitudes(self, indices: Indices, coefficients: Vector) -> Vector:
        lengths = self.lengths[indices]
        return lengths * (lengths @ np.abs(coefficients))

    def factor(self, indices: Indices, tolerance: float) -> Matrix:
        if (factor := self.thin_factor(indices, tolerance, len(indices))) is None:
            raise out_of_memory()
        return factor

    def thin_factor(
        self, indices: Indices, tolerance: float, most: int, patient: bool = True
    ) -> Matrix | None:
        """As `factor`, but None if that takes more than `most` columns."""
        factor, error = self.partial_factor(indices, tolerance, most, patient)
        return factor if error <= tolerance else None

    def partial_factor(
        self, indices: Indices, tolerance: float, most: int, patient: bool
    ) -> tuple[Matrix, float]:
        """Pivoted Cholesky: keep adding the column of the point that is explained worst.

        Returns F and the largest entry of K − FFᵀ, over the scale. It stops at `most` columns or,
        unless `patient`, as soon as it is plain that so many will not do.
        """
        points, unexplained = self._points[indices], self._diagonal[indices]
        columns = np.empty((min(len(points), most, MAX_ENTRIES // len(points)), len(points)))
        enough = max(tolerance * self.scale, self.noisy_pivot)
        for rank in range(len(points)):
            pivot = unexplained.argmax()
            if (worst := float(unexplained[pivot])) <= enough:
                return columns[:rank].T, 0.0
            is_slow = not patient and rank == most // 8 and unexplained.mean() > self.scale / 2
            if rank == len(columns) or is_slow:
                return columns[:rank].T, worst / self.scale
            column = self.rows.between(points[pivot : pivot + 1], points)[0]
            column = column - columns[:rank, pivot] @ columns[:rank]
            np.divide(column, math.sqrt(worst), out=columns[rank])
            unexplained -= columns[rank] ** 2
        return columns.T, 0.0

    def cosines(self, index: int, others: Indices) -> Vector:
        """Of the angles in feature space between one point and each of the others."""
        row = self.rows.between(self._points[index : index + 1], self._points.take(others, 0))[0]
        return row / (self.lengths[index] * self.lengths[others])

    def symmetric(self, indices: Indices, negligible: float) -> Symmetric:
        """K on these points, which are in order, to within `negligible` times the scale."""

        def part(rows: slice, columns: slice) -> Matrix:
            own, others = indices[rows], indices[columns]
            end = others.searchsorted(self.rows.columns(own[0], own[-1]).stop)
            return self.rows.block(own, others[:end])

        return Symmetric.of(part, len(indices), negligible * self.scale, self._deadline)

    def function(self, coefficients: Vector, offset: float, noise: float = 0.0) -> Expansion:
        support = np.flatnonzero(coefficients)
        terms = coefficients[support].astype(float)
        return Expansion(self._kernel, self._points[support], terms, offset)

    def drift(self, coefficients: Vector, sums: Vector) -> Vector | float:
        """A noisy function may answer differently when it is asked again."""
        if not self.noisy_pivot:
            return 0.0
        return np.abs(self.function(coefficients, 0.0)(self._points) - sums)

"""A problem with somebody's λ, and how far that λ is from optimal.

For a feasible λ the duality gap is a sum of one term a point, each of them at least 0:

    λᵢ(tᵢy(xᵢ) − 1) where the point is beyond its margin,
    (Cᵢ − λᵢ)ξᵢ where it is short of it, or (λᵢ − Cᵢξᵢ)²/2Cᵢ under the squared loss.

cvxopt stops when that sum is small, and libsvm when each tᵢy(xᵢ) is nearly where λᵢ says it should
be. So each point is first forgiven a small distance, and what is left of the gap must be small.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from playground.maths.arrays import Mask, Points, Vector
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernels import FeatureKernel, KernelFunction
from playground.maths.kkt import Loss
from playground.maths.solution import Solution

MAX_FEATURES = 1_000  # beyond this, the kernel is cheaper than its features
NO_BOUND = 1e12  # times the largest λ, stands in for the hard margin's C = ∞
BISECTIONS = 50

# The default stopping rules: cvxopt's on the duality gap, and libsvm's on each t·y.
CVXOPT_ABSOLUTE, CVXOPT_RELATIVE = 1e-7, 1e-6
LIBSVM_MARGIN = 1e-3


class Tolerance(NamedTuple):
    bounds: Vector | float  # how far a λ may be outside [0, C]
    balance: float  # how far Σλt may be from 0
    margin: Vector | float  # how far each t·y may be from where it should be
    gap: float  # what may be left of the duality gap


@dataclass(frozen=True, eq=False)
class Answer:
    """The multipliers that somebody proposes for a problem. `penalties` holds each point's Cᵢ."""

    points: Points
    labels: Vector
    kernel: KernelFunction
    penalties: Vector
    loss: Loss
    multipliers: Vector

    @classmethod
    def to(cls, solved: Solution, multipliers: Vector) -> Self:
        """An answer to the problem that this solution solves."""
        problem = solved.points, solved.labels, solved.kernel, solved.penalties, solved.loss
        return cls(*problem, multipliers)

    def with_multipliers(self, multipliers: Vector) -> Self:
        return replace(self, multipliers=multipliers)

    @property
    def is_hard(self) -> bool:
        return bool(np.isinf(self.penalties).all())

    @property
    def is_squared(self) -> bool:
        return self.loss == "squared" and not self.is_hard

    @cached_property
    def upper(self) -> Vector:
        return np.full(len(self.labels), np.inf) if self.is_squared else self.penalties

    @cached_property
    def targets(self) -> Vector:
        """t·y where 0 < λ < upper: 1, or 1 − λ/C under the squared loss."""
        return 1 - self.is_squared * self.multipliers / self.penalties

    @cached_property
    def largest(self) -> float:
        return float(np.abs(self.multipliers).max())

    @property
    def imbalance(self) -> float:
        return float(self.multipliers @ self.labels)

    def function(self, bias: float) -> Hyperplane | Expansion:
        """y(x) = Σ λⱼtⱼκ(xⱼ,x) + b."""
        kernel, used = self.kernel, self.multipliers != 0
        support, a = self.points[used], (self.multipliers * self.labels)[used]
        dimension = self.points.shape[1]
        if isinstance(kernel, FeatureKernel) and kernel.feature_count(dimension) <= MAX_FEATURES:
            w = np.dot(a, kernel.features(support.astype(np.longdouble)))
            return Hyperplane(kernel, w, 0 * w, bias + kernel.constant_feature**2 * self.imbalance)
        return Expansion(kernel, support, a, bias)

    @cached_property
    def sums(self) -> Vector:
        """y(xᵢ) − b."""
        return self.function(0.0)(self.points)

    @property
    def estimates(self) -> Vector:
        """eᵢ: the b that would put point i on its margin."""
        return self.labels - self.sums

    @cached_property
    def norm_squared(self) -> float:
        return float((self.multipliers * self.labels) @ self.sums)

    @property
    def dual_objective(self) -> float:
        return float(self.multipliers @ (1 + self.targets) - self.norm_squared) / 2

    def primal_objective(self, bias: float) -> float:
        """Under the hard margin this leaves out the constraints."""
        slacks = np.maximum(0, 1 - self.margins(bias))
        costs = slacks**2 / 2 if self.is_squared else slacks
        return self.norm_squared / 2 + (0.0 if self.is_hard else float(self.penalties @ costs))

    def margins(self, bias: float) -> Vector:
        return self.labels * (self.sums + bias)

    def gaps(self, bias: float, forgiven: Vector | float = 0.0) -> Vector:
        """Each point's term of the duality gap."""
        margins, multipliers = self._forgiving(bias, forgiven), self._clipped
        slacks, beyond = np.maximum(0, 1 - margins), multipliers * np.maximum(0, margins - 1)
        if self.is_squared:
            return beyond + (multipliers - self.penalties * slacks) ** 2 / (2 * self.penalties)
        return beyond + (self._finite_upper - multipliers) * slacks

    def best_bias(self, forgiven: Vector | float = 0.0) -> float:
        """The b that makes the gap smallest. Of an interval, the midpoint."""

        def slope(bias: float) -> float:
            margins = self._forgiving(bias, forgiven)
            if self.is_squared:
                pull = self.penalties * np.maximum(0, 1 - margins)
                return float(self.labels @ (self._clipped - pull))
            pull = self._finite_upper * (margins < 1)
            return float(self.labels @ ((self._clipped - pull) * (margins != 1)))

        def crossing(level: float) -> float:
            kinks = self.labels * self.targets - self.sums
            low, high = float(kinks.min()) - 1, float(kinks.max()) + 1
            for _ in range(BISECTIONS):
                middle = (low + high) / 2
                low, high = (middle, high) if slope(middle) < level else (low, middle)
            return (low + high) / 2

        flat = 1e-7 * self.largest + 1e-300  # Σλt is never quite 0, so no slope is
        return (crossing(-flat) + crossing(flat)) / 2

    def outside_bounds(self, tolerance: Tolerance) -> tuple[Mask, Mask]:
        """The points with λ < 0, and those with λ > C."""
        multipliers = self.multipliers
        return multipliers < -tolerance.bounds, multipliers > self.upper + tolerance.bounds

    def is_feasible(self, tolerance: Tolerance) -> bool:
        is_balanced = abs(self.imbalance) <= tolerance.balance
        return is_balanced and not np.any(self.outside_bounds(tolerance))

    def is_optimal(self, tolerance: Tolerance | None = None) -> bool:
        """By default, as nearly as a solver gets."""
        tolerance = tolerance or self.solver_tolerance
        return self.is_feasible(tolerance) and self.closes_gap(None, tolerance)

    def closes_gap(self, bias: float | None, tolerance: Tolerance) -> bool:
        """Whether λ is within its bounds, and meets the conditions with this b or else any."""
        if np.any(self.outside_bounds(tolerance)) or not self.largest:
            return False
        if bias is None:  # just inside the tolerance, since the hard margin's gap jumps at its edge
            bias = self.best_bias(0.99 * tolerance.margin)
        return bool(self.gaps(bias, tolerance.margin).sum() <= tolerance.gap)

    @cached_property
    def solver_tolerance(self) -> Tolerance:
        """What cvxopt and libsvm leave at their default settings, with a little to spare."""
        objective, largest = abs(self.dual_objective), self.largest
        # cvxopt's absolute tolerance counts only while it is a small part of the whole. An exact
        # 0 shows that λ is not as cvxopt left it.
        share = 0.05 if self.multipliers.all() else LIBSVM_MARGIN
        return Tolerance(
            bounds=1e-5 * largest + min(CVXOPT_ABSOLUTE, 0.01 * largest),
            balance=1e-3 * largest,
            margin=2 * LIBSVM_MARGIN,
            gap=10 * CVXOPT_RELATIVE * objective + min(CVXOPT_ABSOLUTE, share * objective),
        )

    @cached_property
    def _clipped(self) -> Vector:
        return self.multipliers.clip(0, self.upper)

    @cached_property
    def _finite_upper(self) -> Vector:
        return np.minimum(self.upper, NO_BOUND * (self.largest or 1))

    def _forgiving(self, bias: float, forgiven: Vector | float) -> Vector:
        """Each t·y, moved by up to this much towards its target."""
        misses = self.margins(bias) - self.targets
        return self.targets + np.sign(misses) * np.maximum(0, np.abs(misses) - forgiven)

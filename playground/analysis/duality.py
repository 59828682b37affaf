"""Weak duality: any w and b cost at least the optimum, and any feasible λ is worth at most that.

As in `kkt.py`, λᵢ ≤ `upper`, and the dual adds `ridge` to Kᵢᵢ. The hard margin has ∞ and 0.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from playground.maths.arrays import Matrix, Vector

ROUNDING = 1e-9  # of a margin, or relative to the largest λ


@dataclass(frozen=True, eq=False)
class Objectives:
    """The primal and the dual of one problem. `upper` and `ridge` are one number or one a point."""

    labels: Vector
    upper: Any
    ridge: Any

    @property
    def uppers(self) -> Vector:
        return np.broadcast_to(self.upper, len(self.labels))

    @property
    def ridges(self) -> Vector:
        return np.broadcast_to(self.ridge, len(self.labels))

    @property
    def is_squared(self) -> bool:
        return bool(np.any(self.ridge))

    @property
    def is_hard(self) -> bool:
        return bool(np.isinf(self.upper).all()) and not self.is_squared

    def slacks(self, values: Vector) -> Vector:
        """ξᵢ = max(0, 1 − tᵢy(xᵢ))."""
        shortfalls = 1 - self.labels * values
        return np.where(shortfalls > ROUNDING, shortfalls, 0.0)

    def penalty(self, slacks: Vector) -> float:
        """ΣCᵢξᵢ, or ½ΣCᵢξᵢ². Under the hard margin any slack costs ∞."""
        if self.is_squared:
            return float(slacks @ (slacks / self.ridge)) / 2
        return float(self.uppers[slacks > 0] @ slacks[slacks > 0])

    def primal(self, norm_squared: float, values: Vector) -> float:
        return norm_squared / 2 + self.penalty(self.slacks(values))

    def dual(self, gram: Matrix, multipliers: Vector) -> Vector:
        """Σλᵢ − ½ Σᵢⱼ λᵢλⱼtᵢtⱼ(Kᵢⱼ + ridge·δᵢⱼ), for one λ or for each row of many."""
        a = multipliers * self.labels
        return multipliers.sum(axis=-1) - np.vecdot(a @ gram + self.ridge * a, a) / 2

    def is_feasible(self, multipliers: Vector) -> bool:
        in_box = multipliers.min() >= 0 and (multipliers <= self.upper).all()
        return bool(in_box and abs(multipliers @ self.labels) <= ROUNDING * multipliers.max())

    def best_bias(self, sums: Vector) -> float:
        """The b that makes the primal smallest, given each w·φ(xᵢ). Of an interval, the midpoint.

        eᵢ = tᵢ − w·φ(xᵢ) puts point i on its margin: a +1 has slack if b < eᵢ, a −1 if b > eᵢ.
        """
        e, is_positive = self.labels - sums, self.labels > 0
        floor, ceiling = e[is_positive].max(), e[~is_positive].min()
        if floor <= ceiling or self.is_hard:  # no slack, or else the worst one least
            return float(floor + ceiling) / 2
        order = e.argsort()
        kinks = e[order]
        if self.is_squared:  # the slope of ½ΣCᵢξᵢ² is linear between the kinks
            slopes = [-self.labels @ (self.slacks(sums + b) / self.ridge) for b in kinks]
            return float(np.interp(0, slopes, kinks))
        # The slope of ΣCᵢξᵢ starts at minus the sum of the +1s' Cᵢ, and rises by Cᵢ at each kink.
        after = self.uppers[order].cumsum() - self.uppers[is_positive].sum()
        flat = ROUNDING * self.uppers.min()
        ends = after.searchsorted([-flat, flat]).clip(max=len(e) - 1)
        return float(kinks[ends].mean())

    def direction(self, i: int, j: int) -> Vector:
        """Raising λᵢ by 1 keeps Σλt = 0 if λⱼ changes by −tᵢtⱼ."""
        direction = np.zeros(len(self.labels))
        direction[[i, j]] = 1, -self.labels[i] * self.labels[j]
        return direction

    def room(self, multipliers: Vector, i: int, j: int) -> tuple[float, float]:
        """The least and the greatest λᵢ that keep both it and λⱼ within their bounds."""
        own, other = float(multipliers[i]), float(multipliers[j])
        down, up = other, float(self.uppers[j]) - other
        if self.labels[i] == self.labels[j]:
            down, up = up, down
        return max(0.0, own - down), min(float(self.uppers[i]), own + up)

    def stepped(self, multipliers: Vector, i: int, j: int, to: float) -> Vector:
        """λᵢ as near to this value as the bounds allow, with λⱼ restoring the balance."""
        result = multipliers.copy()
        result[[i, j]] = np.clip(to, *self.room(multipliers, i, j)), 0
        result[j] = -self.labels[j] * (result @ self.labels)
        rounding = 1e-12 * max(multipliers.max(), result.max())  # a bound is met exactly
        result[result <= rounding] = 0
        return np.where(result >= self.upper - rounding, self.upper, result)

    def peak(self, gram: Matrix, multipliers: Vector, i: int, j: int) -> float:
        """The best λᵢ for this pair, along which the dual is a parabola: one step of SMO."""
        a, direction = multipliers * self.labels, self.direction(i, j)
        slope = float(direction @ (1 - self.labels * (gram @ a + self.ridge * a)))
        curvature = self.curvature(gram, i, j)
        step = slope / curvature if curvature > 0 else math.copysign(math.inf, slope)
        return float(np.clip(multipliers[i] + step, *self.room(multipliers, i, j)))

    def curvature(self, gram: Matrix, i: int, j: int) -> float:
        """‖φ(xᵢ) − φ(xⱼ)‖² + ridgeᵢ + ridgeⱼ."""
        return float(gram[i, i] + gram[j, j] - 2 * gram[i, j] + self.ridges[i] + self.ridges[j])

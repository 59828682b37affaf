"""Weak duality: any w and b cost at least the optimum, and any feasible λ is worth at most that.

As in `kkt.py`, λ ≤ `upper`, and the dual has K + `ridge`·I. The hard margin has ∞ and 0.
"""

import math
from dataclasses import dataclass

import numpy as np

from playground.maths.arrays import Matrix, Vector

ROUNDING = 1e-9  # of a margin, or relative to the largest λ


@dataclass(frozen=True, eq=False)
class Objectives:
    labels: Vector
    upper: float
    ridge: float

    @property
    def is_hard(self) -> bool:
        return math.isinf(self.upper) and not self.ridge

    def slacks(self, values: Vector) -> Vector:
        """ξᵢ = max(0, 1 − tᵢy(xᵢ))."""
        shortfalls = 1 - self.labels * values
        return np.where(shortfalls > ROUNDING, shortfalls, 0.0)

    def penalty(self, slacks: Vector) -> float:
        """CΣξ, or (C/2)Σξ². Under the hard margin any slack costs ∞."""
        if self.ridge:
            return float(slacks @ slacks) / (2 * self.ridge)
        return self.upper * float(slacks.sum()) if slacks.any() else 0.0

    def primal(self, norm_squared: float, values: Vector) -> float:
        return norm_squared / 2 + self.penalty(self.slacks(values))

    def dual(self, gram: Matrix, multipliers: Vector) -> Vector:
        """Σλᵢ − ½ Σᵢⱼ λᵢλⱼtᵢtⱼ(Kᵢⱼ + ridge·δᵢⱼ), for one λ or for each row of many."""
        a = multipliers * self.labels
        return multipliers.sum(axis=-1) - np.vecdot(a @ gram + self.ridge * a, a) / 2

    def is_feasible(self, multipliers: Vector) -> bool:
        in_box = multipliers.min() >= 0 and multipliers.max() <= self.upper
        return bool(in_box and abs(multipliers @ self.labels) <= ROUNDING * multipliers.max())

    def best_bias(self, sums: Vector) -> float:
        """The b that makes the primal smallest, given each w·φ(xᵢ). Of an interval, the midpoint.

        eᵢ = tᵢ − w·φ(xᵢ) puts point i on its margin: a +1 has slack if b < eᵢ, a −1 if b > eᵢ.
        """
        e, is_positive = self.labels - sums, self.labels > 0
        floor, ceiling = e[is_positive].max(), e[~is_positive].min()
        if floor <= ceiling or self.is_hard:  # no slack, or else the worst one least
            return float(floor + ceiling) / 2
        kinks = np.sort(e)
        if self.ridge:  # the slope of Σξ² is linear between the kinks
            slopes = [-self.labels @ self.slacks(sums + b) for b in kinks]
            return float(np.interp(0, slopes, kinks))
        # The slope of Σξ starts at minus the number of +1s, and rises by 1 at each kink.
        return float(kinks[is_positive.sum() - 1 :][:2].mean())

    def direction(self, i: int, j: int) -> Vector:
        """Raising λᵢ by 1 keeps Σλt = 0 if λⱼ changes by −tᵢtⱼ."""
        direction = np.zeros(len(self.labels))
        direction[[i, j]] = 1, -self.labels[i] * self.labels[j]
        return direction

    def room(self, multipliers: Vector, i: int, j: int) -> tuple[float, float]:
        """The least and the greatest λᵢ that keep both it and λⱼ within their bounds."""
        own, other = float(multipliers[i]), float(multipliers[j])
        down, up = other, self.upper - other
        if self.labels[i] == self.labels[j]:
            down, up = up, down
        return max(0.0, own - down), min(self.upper, own + up)

    def stepped(self, multipliers: Vector, i: int, j: int, to: float) -> Vector:
        """λᵢ as near to this value as the bounds allow, with λⱼ restoring the balance."""
        result = multipliers.copy()
        result[[i, j]] = np.clip(to, *self.room(multipliers, i, j)), 0
        result[j] = -self.labels[j] * (result @ self.labels)
        dust = 1e-12 * max(multipliers.max(), result.max())  # a bound is met exactly
        result[result <= dust] = 0
        result[result >= self.upper - dust] = self.upper
        return result

    def peak(self, gram: Matrix, multipliers: Vector, i: int, j: int) -> float:
        """The best λᵢ for this pair, along which the dual is a parabola: one step of SMO."""
        a, direction = multipliers * self.labels, self.direction(i, j)
        slope = float(direction @ (1 - self.labels * (gram @ a + self.ridge * a)))
        curvature = self.curvature(gram, i, j)
        step = slope / curvature if curvature > 0 else math.copysign(math.inf, slope)
        return float(np.clip(multipliers[i] + step, *self.room(multipliers, i, j)))

    def curvature(self, gram: Matrix, i: int, j: int) -> float:
        """‖φ(xᵢ) − φ(xⱼ)‖² + 2·ridge."""
        return float(gram[i, i] + gram[j, j] - 2 * gram[i, j]) + 2 * self.ridge

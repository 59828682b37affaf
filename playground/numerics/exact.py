"""Small problems again in fractions, for worked examples and exam questions.

The floating-point answer says only which λ are free. Their values are then solved for exactly,
and kept only if they meet every KKT condition exactly.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from playground.maths.arrays import Fractions, as_written
from playground.maths.kernels import Kernel, Linear, Monomial, Polynomial
from playground.maths.solution import Solution
from playground.numerics.dual import Loss

MAX_POINTS = 30
MAX_FREE = 12
MAX_DIGITS = 8  # longer coordinates are measurements, and give fractions too long to read


@dataclass(frozen=True)
class Feature:
    """√radicand · Π xᵢ over `factors`, whose weight is √radicand · `moment`."""

    factors: tuple[int, ...]
    radicand: Fraction
    moment: Fraction  # Σ λⱼtⱼ Π xⱼᵢ

    @property
    def coefficient(self) -> Fraction:
        """Of its monomial in y(x)."""
        return self.radicand * self.moment


@dataclass(frozen=True)
class Exact:
    multipliers: Fractions
    slacks: Fractions
    estimates: Fractions  # each point's own estimate of b
    bias: Fraction
    bias_interval: tuple[Fraction, Fraction] | None
    features: list[Feature]
    norm_squared: Fraction  # ‖w‖²
    objective: Fraction


def radicand(kernel: Polynomial, term: Monomial) -> Fraction:
    """The square of a feature's factor, such as the 2 of √2x₁x₂."""
    k, gamma, coef0 = len(term.factors), as_written(kernel.gamma), as_written(kernel.coef0)
    return term.repeats * gamma**k * coef0 ** (kernel.degree - k)


def solve_exactly(solution: Solution, kernel: Kernel, loss: Loss) -> Exact | None:
    kernel = Polynomial(degree=1) if isinstance(kernel, Linear) else kernel
    if not isinstance(kernel, Polynomial) or not _is_small(solution, kernel):
        return None
    C = as_written(solution.C) if math.isfinite(solution.C) else None
    upper, ridge = (None, 1 / C) if C and loss == "squared" else (C, Fraction(0))
    at_upper = (solution.multipliers == solution.C) & (upper is not None)
    free = np.flatnonzero((solution.multipliers > 0) & ~at_upper)
    if len(free) > MAX_FREE:
        return None

    x = np.array([[as_written(value) for value in point] for point in solution.points])
    t = np.array([Fraction(int(label)) for label in solution.labels])
    gamma, coef0 = as_written(kernel.gamma), as_written(kernel.coef0)
    K = (gamma * (x @ x.T) + coef0) ** kernel.degree
    Q = K + ridge * np.eye(len(t), dtype=int)

    a = t * np.array([upper if bounded else 0 for bounded in at_upper], dtype=object)  # a = λt
    if len(free):
        # Σa = 0, and every free point gives the same b as the first.
        e = t - Q @ a
        rows = np.vstack((np.full(len(free), Fraction(1)), (Q[free[1:]] - Q[free[0]])[:, free]))
        targets = np.array([-a.sum(), *(e[free[1:]] - e[free[0]])])
        a[free] = rows.T @ _any_solution(rows @ rows.T, targets)  # the solution of least norm
    multipliers, e = a * t, t - Q @ a

    # Each point that is not at C needs ty ≥ 1 − ξ, and each that is not at 0 needs ty ≤ 1 − ξ.
    may_rise = np.array([upper is None or m < upper for m in multipliers])
    may_fall = multipliers > 0
    lows, highs = e[np.where(t > 0, may_rise, may_fall)], e[np.where(t > 0, may_fall, may_rise)]
    in_bounds = multipliers.min() >= 0 and (upper is None or multipliers.max() <= upper)
    if not (in_bounds and a.sum() == 0 and len(lows) and len(highs) and max(lows) <= min(highs)):
        return None

    low, high = max(lows), min(highs)
    bias, norm_squared = (low + high) / 2, a @ K @ a
    return Exact(
        multipliers=multipliers,
        slacks=np.array([max(Fraction(0), gap) for gap in 1 - t * (K @ a + bias)]),
        estimates=e,
        bias=bias,
        bias_interval=(low, high) if low < high else None,
        features=[
            Feature(term.factors, radicand(kernel, term), a @ x[:, term.factors].prod(axis=1))
            for term in kernel.monomials(x.shape[1])
        ],
        norm_squared=norm_squared,
        objective=multipliers.sum() - a @ Q @ a / 2,
    )


def _is_small(solution: Solution, kernel: Polynomial) -> bool:
    numbers = [*solution.points.ravel(), kernel.gamma, kernel.coef0]
    numbers += [solution.C] if math.isfinite(solution.C) else []
    return (
        solution.certified
        and len(solution.points) <= MAX_POINTS
        and kernel.degree <= 6
        and all(is_short(as_written(number), MAX_DIGITS) for number in numbers)
    )


def is_short(number: Fraction, digits: int) -> bool:
    return max(abs(number.numerator), number.denominator) <= 10**digits


def _any_solution(matrix: Fractions, targets: Fractions) -> Fractions:
    """Gauss–Jordan on a positive semidefinite matrix, where a zero pivot means a zero row."""
    rows = np.column_stack((matrix, targets))
    pivots = []
    for i in range(len(rows)):
        if rows[i, i] != 0:
            pivots.append(i)
            pivot_row = rows[i] / rows[i, i]
            rows = rows - np.outer(rows[:, i], pivot_row)
            rows[i] = pivot_row
    return np.array([rows[i, -1] if i in pivots else Fraction(0) for i in range(len(rows))])

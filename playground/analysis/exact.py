"""Small problems again in fractions, for worked examples and exam questions.

Each floating-point λ is read as the nearest short fraction. These are kept only if they meet every
KKT condition exactly, which proves them optimal.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from playground.maths.arrays import Fractions, Points, as_written
from playground.maths.class_weights import exact_penalties
from playground.maths.kernels import FeatureKernel, Kernel
from playground.maths.kkt import Loss
from playground.maths.solution import Solution

MAX_EXACT_POINTS = 30
FEW_POINTS = 10  # on which the exact check costs too little to be worth avoiding
MAX_FEATURES = 27  # those of (x·z + 1)⁶
GIVEN_DIGITS = 8  # longer coordinates are measurements
ANSWER_DIGITS = 5  # longer fractions are no easier to read than decimals


@dataclass(frozen=True)
class Weight:
    """The weight √radicand · moment of the feature √radicand · g(x)."""

    radicand: Fraction
    moment: Fraction  # Σ λⱼtⱼ g(xⱼ)

    @property
    def coefficient(self) -> Fraction:
        """Of g(x) in y(x)."""
        return self.radicand * self.moment


@dataclass(frozen=True)
class Embedding:
    """φ(xᵢ) without its roots, so that everything stays rational."""

    values: Fractions  # gₖ(xᵢ) in row i
    radicands: Fractions
    constant: Fraction  # what the constant feature adds to κ

    def gram(self) -> Fractions:
        return (self.values * self.radicands) @ self.values.T + self.constant


@dataclass(frozen=True)
class Exact:
    """A solution in fractions."""

    multipliers: Fractions
    penalties: Fractions | None  # Cᵢ, or None under the hard margin
    slacks: Fractions
    values: Fractions  # y(xᵢ)
    estimates: Fractions  # each point's own estimate of b
    bias: Fraction
    bias_interval: tuple[Fraction, Fraction] | None
    embedding: Embedding
    weights: list[Weight]
    norm_squared: Fraction  # ‖w‖²
    objective: Fraction


def solve_exactly(solution: Solution, kernel: Kernel, loss: Loss) -> Exact | None:
    """None unless the features are rational, and λ and b are short fractions."""
    if not solution.certified or len(solution.points) > MAX_EXACT_POINTS:
        return None
    C = None
    if math.isfinite(solution.C):
        C = exact_penalties(solution.labels, solution.C, solution.class_weight)
    upper, ridge = (None, 1 / C) if C is not None and loss == "squared" else (C, Fraction(0))
    t = solution.labels.astype(int).astype(object)
    multipliers = np.array([_nearest_short(value) for value in solution.multipliers])
    a, support = multipliers * t, np.flatnonzero(solution.multipliers)
    if not (
        a.sum() == 0
        and all(m > 0 and is_short(m, ANSWER_DIGITS) for m in multipliers[support])
        and (upper is None or (multipliers <= upper).all())
        and (C is None or all(is_short(penalty, GIVEN_DIGITS) for penalty in C))
        and _may_be_short(solution)
        and (embedding := _embedded(solution.points, kernel))
    ):
        return None

    moments = a[support] @ embedding.values[support]
    coefficients = embedding.radicands * moments
    sums = embedding.values @ coefficients  # w·φ(xᵢ)
    e = t - sums - ridge * a

    # Each point that is not at C needs ty ≥ 1 − ξ, and each that is not at 0 needs ty ≤ 1 − ξ.
    may_rise, may_fall = multipliers != upper, multipliers > 0
    lows, highs = e[np.where(t > 0, may_rise, may_fall)], e[np.where(t > 0, may_fall, may_rise)]
    low, high = max(lows), min(highs)
    bias, norm_squared = (low + high) / 2, coefficients @ moments
    if low > high or not is_short(bias, ANSWER_DIGITS):
        return None
    values = sums + bias
    return Exact(
        multipliers=multipliers,
        penalties=C,
        slacks=np.array([max(Fraction(0), gap) for gap in 1 - t * values]),
        values=values,
        estimates=e,
        bias=bias,
        bias_interval=(low, high) if low < high else None,
        embedding=embedding,
        weights=list(map(Weight, embedding.radicands, moments)),
        norm_squared=norm_squared,
        objective=multipliers.sum() - (norm_squared + (ridge * a) @ a) / 2,
    )


def is_short(number: Fraction, digits: int) -> bool:
    return max(abs(number.numerator), number.denominator) <= 10**digits


def is_singular(matrix: Fractions) -> bool:
    """Elimination on a positive semidefinite matrix, where a zero pivot means a zero row."""
    while len(matrix) and matrix[0, 0] != 0:
        matrix = (matrix - np.outer(matrix[0], matrix[0] / matrix[0, 0]))[1:, 1:]
    return len(matrix) > 0


def _nearest_short(value: float) -> Fraction:
    return Fraction(value).limit_denominator(10**ANSWER_DIGITS)


def _may_be_short(solution: Solution) -> bool:
    """Whether b is near a short fraction. This spares most frames of a drag the exact check."""
    if len(solution.points) <= FEW_POINTS:
        return True
    size = max(1, abs(solution.bias), np.abs(solution.points).max())
    return abs(_nearest_short(solution.bias) - solution.bias) < 1e-12 * size


def _embedded(points: Points, kernel: Kernel) -> Embedding | None:
    if not isinstance(kernel, FeatureKernel) or kernel.feature_count(2) > MAX_FEATURES:
        return None
    features = kernel.written()
    formulas = [feature.exactly for feature in features if feature.exactly]
    x = np.array([[as_written(value) for value in point] for point in points])
    constant = Fraction(f"{kernel.constant_feature**2:.15g}")  # squaring a root leaves noise
    if len(formulas) < len(features) or not (
        is_short(constant, 12) and all(is_short(value, GIVEN_DIGITS) for value in x.flat)
    ):
        return None
    return Embedding(
        values=np.column_stack([g(x) for g in formulas]),
        radicands=np.array([feature.radicand for feature in features]),
        constant=constant,
    )

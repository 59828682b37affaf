"""What `fit` returns, and how each part of it follows from λ."""

import math
from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from playground.errors import InputError
from playground.maths.arrays import EPS, Indices, Points, Vector
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kkt import TOLERANCE, Certificate, certify, slacks_of
from playground.numerics.dual import Dual
from playground.numerics.gram import KernelGram
from playground.numerics.inputs import checked_points
from playground.numerics.least_norm import tie_tolerance
from playground.numerics.polish import Polished
from playground.numerics.rows import KernelRows


class Category(StrEnum):
    NOT_SUPPORT = "not_support"  # λ = 0
    ON_MARGIN = "on_margin"  # λ > 0, ξ = 0
    INSIDE_MARGIN = "inside_margin"  # 0 < ξ < 1
    ON_BOUNDARY = "on_boundary"  # ξ = 1
    MISCLASSIFIED = "misclassified"  # ξ > 1


CATEGORIES = np.array(list(Category), dtype=object)


@dataclass(frozen=True, eq=False)
class Solution:
    """A trained SVM. `certified` says whether its KKT conditions were verified."""

    multipliers: Vector
    slacks: Vector
    categories: tuple[Category, ...]
    bias: float
    bias_interval: tuple[float, float] | None
    weights: Vector | None
    margin_width: float
    dual_objective: float
    primal_objective: float
    certified: bool

    # Internal: for warm starts and for the page's views.
    points: Points = field(repr=False)
    labels: Vector = field(repr=False)
    C: float = field(repr=False)
    values: Vector = field(repr=False)  # y(xᵢ)
    certificate: Certificate = field(repr=False)
    function: Hyperplane | Expansion = field(repr=False)
    rows: tuple[KernelRows, Indices] | None = field(repr=False)  # and each point's place in them
    has_ties: bool = field(default=False, repr=False)  # other λ may be optimal too

    def decision(self, points: ArrayLike) -> Vector:
        """y(x) for each row x. The predicted class is its sign."""
        dimension = self.points.shape[1]
        if isinstance(points, list | tuple | np.ndarray) and len(points) == 0:
            return np.empty(0)
        checked = checked_points(points)
        if checked.shape[1] != dimension:
            raise InputError(f"Each point needs {dimension} coordinates, not {checked.shape[1]}.")
        return self.function(checked)


def solution_of(
    dual: Dual, polished: Polished, points: Points, labels: Vector, inverse: Indices
) -> Solution:
    """`inverse` says which of the dual's distinct points each of `points` is."""
    multipliers, sums, counts, gram = polished.multipliers, polished.sums, dual.counts, dual.gram
    offset, leeway = _bias(dual, polished)
    coefficients = dual.coefficients(multipliers)
    margins = dual.labels * (sums + offset)
    slacks = slacks_of(dual, multipliers, margins)
    # w lies in the span of the differences φ(xᵢ) − φ(xⱼ), so w = 0 if y is the same at each.
    if np.ptp(sums) <= min(tie_tolerance(polished) + 8 * polished.rounding.max(), TOLERANCE / 2):
        coefficients, offset, sums = 0 * coefficients, offset + float(sums.mean()), 0 * sums
    function = gram.function(coefficients, offset)
    certificate = certify(dual, multipliers, margins, polished.rounding + EPS * abs(function.bias))

    weights = function.weights.astype(float) if isinstance(function, Hyperplane) else None
    norm_squared = max(0.0, float(coefficients @ sums if weights is None else weights @ weights))
    if dual.ridge:
        penalty = dual.C / 2 * float(counts @ slacks**2)
    else:
        penalty = dual.C * float(counts @ slacks) if slacks.any() else 0.0
    ridge_term = dual.ridge / 2 * float(counts @ multipliers**2)
    return Solution(
        multipliers=multipliers[inverse],
        slacks=slacks[inverse],
        categories=tuple(CATEGORIES[_category_indices(multipliers, slacks)[inverse]].tolist()),
        bias=function.bias,
        bias_interval=(function.bias - leeway, function.bias + leeway) if leeway else None,
        weights=weights,
        margin_width=2 / math.sqrt(norm_squared) if norm_squared else math.inf,
        dual_objective=float(counts @ multipliers) - norm_squared / 2 - ridge_term,
        primal_objective=norm_squared / 2 + penalty,
        certified=certificate.holds,
        points=points,
        labels=labels,
        C=dual.C,
        values=sums[inverse] + offset,
        certificate=certificate,
        function=function,
        rows=(gram.rows, inverse) if isinstance(gram, KernelGram) and _is_light(gram) else None,
    )


def _is_light(gram: KernelGram) -> bool:
    """Whether its rows are few enough (4 MB) to stay alive for the next warm start."""
    return gram.rows.entries <= 500_000


def _bias(dual: Dual, polished: Polished) -> tuple[float, float]:
    """b, and how far it may move either way. Only points with 0 < λ < C pin it down."""
    estimates = dual.estimates(polished.multipliers, polished.sums)
    free = dual.free(polished.multipliers)
    if free.any():
        return float(estimates[free].mean()), 0.0
    low, high = dual.bias_bounds(polished.multipliers, estimates)
    is_interval = high - low > 2 * tie_tolerance(polished) + 4 * EPS
    return float(low + high) / 2, float(high - low) / 2 if is_interval else 0.0


def _category_indices(multipliers: Vector, slacks: Vector) -> Indices:
    """`Category` is in order of growing ξ, so count the thresholds passed."""
    passed = (multipliers > 0, slacks > 0, slacks >= 1 - TOLERANCE, slacks > 1 + TOLERANCE)
    return np.add.reduce(passed, dtype=np.intp)

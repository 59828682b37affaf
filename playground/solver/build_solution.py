"""Step 4: everything that follows from λ, and the KKT check of the very numbers returned."""

import math

import numpy as np

from playground.maths.arrays import EPS, Indices, Points, Vector
from playground.maths.decision import Hyperplane
from playground.maths.kkt import TOLERANCE, certify, slacks_of
from playground.maths.solution import Solution, categories_of
from playground.solver.active_set import ActiveSetResult
from playground.solver.dual_problem import Dual
from playground.solver.least_norm import tie_tolerance
from playground.solver.linalg.gram import KernelGram


def solution_of(
    dual: Dual, polished: ActiveSetResult, points: Points, labels: Vector, inverse: Indices
) -> Solution:
    """`inverse` says which of the dual's distinct points each of `points` is."""
    multipliers, sums, counts, gram = polished.multipliers, polished.sums, dual.counts, dual.gram
    offset, leeway = _bias(dual, polished)
    coefficients = dual.coefficients(multipliers)
    margins = dual.labels * (sums + offset)
    if dual.ridge:
        slacks = multipliers / dual.C
    else:  # the categories take ξ for 0 within the tolerance, though the certificate does not
        slacks = slacks_of(multipliers, margins, dual.upper, 0.0) * (margins < 1 - TOLERANCE)
    # w lies in the span of the differences φ(xᵢ) − φ(xⱼ), so w = 0 if y is the same at each.
    noise = tie_tolerance(polished) + 8 * float(polished.rounding.max())
    if np.ptp(sums) <= min(noise, TOLERANCE / 2):
        coefficients, offset, sums = 0 * coefficients, offset + float(sums.mean()), 0 * sums
    function = gram.function(coefficients, offset)
    errors = polished.rounding + EPS * abs(function.bias) + gram.drift(coefficients, sums)
    rounding = _rounding(dual, multipliers, margins, errors)
    returned, own_slacks = multipliers[inverse], slacks[inverse]
    certificate = certify(returned, labels, margins[inverse], dual.upper, dual.ridge, rounding)

    weights = function.weights.astype(float) if isinstance(function, Hyperplane) else None
    norm_squared = max(0.0, float(coefficients @ sums if weights is None else weights @ weights))
    if dual.ridge:
        penalty = dual.C / 2 * float(counts @ slacks**2)
    else:
        penalty = dual.C * float(counts @ slacks) if slacks.any() else 0.0
    ridge_term = float(counts @ (dual.ridge * multipliers * multipliers)) / 2
    return Solution(
        multipliers=returned,
        slacks=own_slacks,
        categories=categories_of(returned, own_slacks),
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
        cache=gram.rows.keepsake(inverse) if isinstance(gram, KernelGram) else None,
    )


def _bias(dual: Dual, polished: ActiveSetResult) -> tuple[float, float]:
    """b, and how far it may move either way. Only points with 0 < λ < C pin it down."""
    estimates = dual.estimates(polished.multipliers, polished.sums)
    free = dual.free(polished.multipliers)
    if free.any():
        return float(estimates[free].mean()), 0.0
    low, high = dual.bias_bounds(polished.multipliers, estimates)
    is_interval = high - low > 2 * tie_tolerance(polished) + 4 * EPS
    return float(low + high) / 2, float(high - low) / 2 if is_interval else 0.0


def _rounding(dual: Dual, multipliers: Vector, margins: Vector, errors: Vector) -> float:
    """An error in y matters only at a support vector, or where it could cross the margin."""
    near = np.abs(margins - 1 + dual.ridge * multipliers) <= TOLERANCE + 4 * errors
    return 4 * float(errors[near | (multipliers > 0)].max(initial=0))

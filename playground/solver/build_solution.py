"""Step 4: everything that follows from λ, and the KKT check."""

import math
from dataclasses import replace

import numpy as np

from playground.maths.arrays import EPS, Indices, Points, Vector
from playground.maths.class_weights import ClassWeight
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kkt import TOLERANCE, certify, slacks_of, upper_and_ridge
from playground.maths.solution import Solution, categories_of
from playground.solver.active_set import ActiveSetResult
from playground.solver.dual_problem import DualProblem
from playground.solver.least_norm import tie_tolerance
from playground.solver.linalg.gram import FeatureGram, KernelGram

MAX_NOISE = 1e-9  # the most that y may move when rounding noise is set to 0


def solution_of(
    dual: DualProblem,
    polished: ActiveSetResult,
    points: Points,
    labels: Vector,
    inverse: Indices,
    class_weight: ClassWeight,
) -> Solution:
    """`inverse` says which of the dual's distinct points each of `points` is."""
    multipliers, sums, masses, gram = polished.multipliers, polished.sums, dual.masses, dual.gram
    offset, leeway = _bias(dual, polished)
    coefficients = dual.coefficients(multipliers)
    margins = dual.labels * (sums + offset)
    if dual.ridge:
        slacks = multipliers / dual.C
    else:  # the categories take ξ for 0 within the tolerance, though the certificate does not
        slacks = slacks_of(multipliers, margins, dual.upper, 0.0) * (margins < 1 - TOLERANCE)
    # w lies in the span of the differences φ(xᵢ) − φ(xⱼ), so w = 0 if y is the same at each.
    noise = tie_tolerance(polished) + 8 * float(polished.rounding.max())
    held = polished.weights
    if np.ptp(sums) <= min(noise, TOLERANCE / 2):
        held = None
        coefficients, offset, sums = 0 * coefficients, offset + float(sums.mean()), 0 * sums
    noise = min(tie_tolerance(polished), MAX_NOISE)
    function: Hyperplane | Expansion
    if held is not None and isinstance(gram, FeatureGram):
        function, errors = gram.plane(held, offset), polished.rounding
    else:
        function = gram.function(coefficients, offset, noise)
        errors = polished.rounding + gram.drift(coefficients, sums)
    reach = 0.0
    if isinstance(function, Hyperplane):  # b is y at the origin, which may be far from the points
        reach = float(np.abs(function.weights) @ np.abs(function.center))
        noise *= 1 + reach
    errors = errors + EPS * max(reach, abs(function.bias))  # w and b are returned as doubles
    noise = min(noise + 4 * EPS, MAX_NOISE)
    bias, low, high = _without_noise(function.bias + np.array([0, -leeway, leeway]), noise).tolist()
    if not (bias or isinstance(function, Hyperplane)):
        function = replace(function, bias=0.0)
    rounding = _rounding(dual, multipliers, margins, errors)
    returned, own_slacks = (multipliers * dual.class_weights)[inverse], slacks[inverse]
    penalties = dual.C * dual.class_weights[inverse]
    upper, ridge = upper_and_ridge(penalties, dual.loss)
    certificate = certify(returned, labels, margins[inverse], upper, ridge, rounding)

    weights = function.weights.astype(float) if isinstance(function, Hyperplane) else None
    norm_squared = max(0.0, float(coefficients @ sums if weights is None else weights @ weights))
    if dual.ridge:
        penalty = dual.C / 2 * float(masses @ slacks**2)
    else:
        penalty = dual.C * float(masses @ slacks) if slacks.any() else 0.0
    ridge_term = float(masses @ (dual.ridge * multipliers * multipliers)) / 2
    return Solution(
        multipliers=returned,
        slacks=own_slacks,
        categories=categories_of(returned, own_slacks),
        bias=bias,
        bias_interval=(low, high) if leeway else None,
        weights=weights,
        margin_width=2 / math.sqrt(norm_squared) if norm_squared else math.inf,
        dual_objective=float(masses @ multipliers) - norm_squared / 2 - ridge_term,
        primal_objective=norm_squared / 2 + penalty,
        certified=certificate.holds,
        points=points,
        labels=labels,
        C=dual.C,
        loss=dual.loss,
        class_weight=class_weight,
        penalties=penalties,
        values=_without_noise(sums + offset, noise)[inverse],
        certificate=certificate,
        function=function,
        holds_weights=polished.weights is not None,
        cache=gram.rows.for_warm_start(inverse) if isinstance(gram, KernelGram) else None,
    )


def _without_noise(values: Vector, noise: float) -> Vector:
    """An exact 0 is computed as something like −5.55e−17. Make it 0 again."""
    return np.where(np.abs(values) <= noise, 0.0, values)


def _bias(dual: DualProblem, polished: ActiveSetResult) -> tuple[float, float]:
    """b, and how far it may move either way. Only points with 0 < λ < C pin it down."""
    estimates = dual.estimates(polished.multipliers, polished.sums)
    free = dual.free(polished.multipliers)
    if free.any():
        return float(estimates[free].mean()), 0.0
    low, high = dual.bias_bounds(polished.multipliers, estimates)
    is_interval = high - low > 2 * tie_tolerance(polished) + 4 * EPS
    return float(low + high) / 2, float(high - low) / 2 if is_interval else 0.0


def _rounding(dual: DualProblem, multipliers: Vector, margins: Vector, errors: Vector) -> float:
    """An error in y matters only at a support vector, or where it could cross the margin."""
    near = np.abs(margins - 1 + dual.ridge * multipliers) <= TOLERANCE + 4 * errors
    return 4 * float(errors[near | (multipliers > 0)].max(initial=0))

"""A `Solution` that holds somebody else's λ and b, and is certified only if they are optimal."""

import math

import numpy as np
from numpy.typing import ArrayLike

from playground.deadline import Deadline, numerical_limits
from playground.errors import InputError
from playground.maths.arrays import EPS, Points, Vector, checked_points, column_names, real_numbers
from playground.maths.class_weights import ClassWeight, penalties
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernels import FeatureKernel, Kernel, KernelFunction
from playground.maths.kkt import TOLERANCE, Loss, certify, slacks_of, upper_and_ridge
from playground.maths.mercer import lengths
from playground.maths.solution import Solution, categories_of
from playground.solver import inputs
from playground.solver.linalg.gram import has_few_features
from playground.text.language import _


def given_solution(
    points: ArrayLike,
    labels: ArrayLike,
    multipliers: ArrayLike,
    bias: float,
    kernel: KernelFunction | str,
    C: float,
    *,
    loss: Loss = "hinge",
    class_weight: ClassWeight = None,
) -> Solution:
    """Nothing is solved, rounded or repaired. The other arguments are those of `fit`.

    The slacks and categories take λ at its word: under the hinge loss, only λᵢ = Cᵢ has slack.
    The primal objective pays for the slack that each point really needs.
    """
    x = checked_points(points)
    t, classes = inputs.checked_labels(labels, len(x))
    C = inputs.checked_penalty(C, loss)
    class_weight = inputs.checked_class_weight(class_weight, classes, C)
    given = real_numbers(multipliers)
    if given is None or given.size != len(x) or not np.isfinite([*given.flat, bias]).all():
        raise InputError(_("Give one finite multiplier for each point, and a finite bias."))
    given, loss = given.ravel(), "hinge" if math.isinf(C) else loss
    costs = penalties(t, C, class_weight)
    upper, ridge = upper_and_ridge(costs, loss)
    with numerical_limits():
        checked = inputs.checked_kernel(kernel, x, Deadline())
        function = _function(checked, x, given * t, float(bias))
        values = function(x)
        margins = t * values
        # |Kᵢⱼ| ≤ √Kᵢᵢ √Kⱼⱼ bounds the terms of each sum, and so its rounding error.
        norms = lengths(checked, x)
        rounding = 4 * EPS * float(norms.max() * (norms @ np.abs(given)) + abs(bias))
        certificate = certify(given, t, margins, upper, ridge, rounding)
        needed = np.where(margins < 1 - TOLERANCE, 1 - margins, 0.0)
        slacks = slacks_of(given, np.where(needed > 0, margins, 1), upper, ridge)
        paid = needed**2 / 2 if loss == "squared" else needed
        norm_squared = max(0.0, float((given * t) @ (values - bias)))
        return Solution(
            multipliers=given,
            slacks=slacks,
            categories=categories_of(given, slacks),
            bias=float(bias),
            bias_interval=_bias_interval(given, t, upper, t - values + bias),
            weights=function.weights.astype(float) if isinstance(function, Hyperplane) else None,
            margin_width=2 / math.sqrt(norm_squared) if norm_squared else math.inf,
            dual_objective=float(given.sum() - (norm_squared + ridge @ given**2) / 2),
            primal_objective=norm_squared / 2 + float(costs[paid > 0] @ paid[paid > 0]),
            certified=certificate.holds,
            points=x,
            labels=t,
            C=C,
            loss=loss,
            class_weight=class_weight,
            penalties=costs,
            values=values,
            certificate=certificate,
            function=function,
            classes=classes,
            columns=column_names(points),
        )


def _function(kernel: Kernel, points: Points, a: Vector, bias: float) -> Hyperplane | Expansion:
    """y(x) = Σ aⱼκ(xⱼ,x) + b, whether or not Σa = 0."""
    if isinstance(kernel, FeatureKernel) and has_few_features(kernel, points):
        weights = np.dot(a, kernel.features(points.astype(np.longdouble)))
        constant = kernel.constant_feature**2 * math.fsum(a)  # κ has it, but `features` does not
        return Hyperplane(kernel, weights, 0 * weights, bias + constant)
    return Expansion(kernel, points[a != 0], a[a != 0], bias)


def _bias_interval(
    multipliers: Vector, labels: Vector, upper: Vector, estimates: Vector
) -> tuple[float, float] | None:
    """The b that suit these λ, if every λ is at a bound and there is more than one such b."""
    if not ((multipliers == 0) | (multipliers == upper)).all():
        return None
    below = (multipliers == 0) == (labels > 0)
    low, high = estimates[below].max(initial=-np.inf), estimates[~below].min(initial=np.inf)
    return (float(low), float(high)) if TOLERANCE < high - low < np.inf else None

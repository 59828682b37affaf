"""The KKT conditions in extended arithmetic, for 2-D points. Shares no code with the solver."""

import math
from decimal import Decimal, localcontext

import numpy as np
from sklearn.utils.class_weight import compute_class_weight

from playground import RBF, Linear, Polynomial

TOLERANCE = Decimal("1e-6")
PRECISION = 120


def kernel_sums(kernel, points, coefficients):
    """Σⱼ aⱼκ(xⱼ, xᵢ) for each i, less the part that is 0 when Σa = 0."""
    if isinstance(kernel, RBF):
        return rbf_sums(kernel.gamma, points, coefficients)
    kernel = Polynomial(1) if isinstance(kernel, Linear) else kernel
    d, gamma, c = kernel.degree, Decimal(kernel.gamma), Decimal(kernel.coef0)
    rows = [[Decimal(float(value)) for value in point] for point in points]
    # Σa can be off in its last digit. Measuring φ from its value at one support vector keeps
    # far-away points from magnifying that.
    origin = next(i for i, a in enumerate(coefficients) if a)
    sums = [Decimal(0)] * len(rows)
    for p in range(d + 1):
        for q in range(d + 1 - p):  # the trinomial theorem for (γx₁z₁ + γx₂z₂ + c)ᵈ
            factor = math.comb(d, p) * math.comb(d - p, q) * gamma ** (p + q) * power(c, d - p - q)
            terms = [power(x1, p) * power(x2, q) for x1, x2 in rows]
            moment = sum(a * (m - terms[origin]) for a, m in zip(coefficients, terms, strict=True))
            sums = [total + factor * moment * m for total, m in zip(sums, terms, strict=True)]
    return sums


def weight_sums(kernel, points, coefficients, weights):
    """w·φ(xᵢ) for each i, and a fault unless w = Σaφ(x) to within the last digits of the a."""
    kernel = Polynomial(1) if isinstance(kernel, Linear) else kernel
    d, gamma, c = kernel.degree, Decimal(kernel.gamma), Decimal(kernel.coef0)
    rows = [[Decimal(float(value)) for value in point] for point in points]
    powers = [(k - q, q) for k in range(d, 0 if c else d - 1, -1) for q in range(k + 1)]
    sums, residual, size = [Decimal(0)] * len(rows), 0, 0
    for (p, q), weight in zip(powers, map(Decimal, weights), strict=True):
        factor = math.comb(d, p) * math.comb(d - p, q) * gamma ** (p + q) * power(c, d - p - q)
        feature = [factor.sqrt() * power(x1, p) * power(x2, q) for x1, x2 in rows]
        terms = [a * value for a, value in zip(coefficients, feature, strict=True)]
        residual, size = residual + abs(sum(terms) - weight), size + sum(map(abs, terms))
        sums = [total + weight * value for total, value in zip(sums, feature, strict=True)]
    return sums, [f"w is {residual:.3g} from Σλtφ(x)"] * (residual > Decimal("1e-15") * size)


def power(base, exponent):
    return base**exponent if exponent else Decimal(1)  # Decimal refuses 0**0


def rbf_sums(gamma, points, coefficients):
    if np.finfo(np.longdouble).eps < 1e-18:  # a hundred times quicker than Decimal's exp
        x, a = np.array(points, np.longdouble), np.array([float(a) for a in coefficients])
        squares = ((x[:, None] - x[a != 0]) ** 2).sum(axis=2)
        return [Decimal(str(total)) for total in np.exp(-gamma * squares) @ a[a != 0]]
    rows = [[Decimal(float(value)) for value in point] for point in points]
    return [
        sum(
            a * (-Decimal(gamma) * ((x1 - z1) ** 2 + (x2 - z2) ** 2)).exp()
            for a, (x1, x2) in zip(coefficients, rows, strict=True)
            if a
        )
        for z1, z2 in rows
    ]


def penalties(labels, C, class_weight):
    """Each point's own C, with scikit-learn's weights."""
    classes = np.array([-1, 1])
    weights = compute_class_weight(class_weight, classes=classes, y=np.asarray(labels, int))
    return [C * float(weights[int(t > 0)]) for t in labels]


def faults(points, labels, kernel, C, loss, solution, class_weight=None):
    """Everything about a solution that contradicts the KKT conditions or the category table."""
    with localcontext(prec=PRECISION):
        multipliers = [Decimal(float(value)) for value in solution.multipliers]
        coefficients = [m * int(t) for m, t in zip(multipliers, labels, strict=True)]
        if solution.holds_weights:
            sums, found = weight_sums(kernel, points, coefficients, solution.weights)
        else:
            sums, found = kernel_sums(kernel, points, coefficients), []
        values = [y + Decimal(solution.bias) for y in sums]
        if abs(sum(coefficients)) > Decimal("1e-12") * max(multipliers):
            found.append("the classes do not balance")
        reported, costs = solution.decision(points), penalties(labels, C, class_weight)
        for i, (m, t, y) in enumerate(zip(multipliers, labels, values, strict=True)):
            if abs(Decimal(reported[i]) - y) > TOLERANCE * max(1, abs(y)):
                found.append(f"point {i}: y is {y:.9g}, reported as {reported[i]}")
            slack, category = Decimal(solution.slacks[i]), solution.categories[i]
            for fault in point_faults(m, int(t) * y, slack, category, costs[i], loss):
                found.append(f"point {i} (λ = {m:.6g}, ty = {int(t) * y:.9g}): {fault}")
        return found


def point_faults(multiplier, margin, slack, category, C, loss):
    squared = loss == "squared" and math.isfinite(C)
    upper = Decimal("inf") if squared else Decimal(C)
    if not 0 <= multiplier <= upper:
        yield "λ is out of bounds"
    if squared and abs(slack - multiplier / Decimal(C)) > TOLERANCE * slack:
        yield "ξ is not λ/C"
    if not squared and multiplier < upper and slack != 0:
        yield "ξ > 0 although λ < C"
    if margin < 1 - slack - 2 * TOLERANCE:
        yield "the margin is violated"
    if multiplier > 0 and margin > 1 - slack + 2 * TOLERANCE:
        yield "λ > 0 although the constraint is not active"
    if multiplier == 0:
        expected = "not_support"
    elif slack == 0:
        expected = "on_margin"
    elif abs(slack - 1) <= TOLERANCE:
        expected = "on_boundary"
    else:
        expected = "inside_margin" if slack < 1 else "misclassified"
    if category != expected:
        yield f"it is {expected}, not {category}"


def witness_faults(points, labels, kernel, witness):
    """A witness is a convex mix of each class, and the two mixes meet in feature space."""
    found = []
    for label in (-1, 1):
        weights = [u for u, t in zip(witness, labels, strict=True) if t == label]
        if min(weights) < 0 or abs(math.fsum(weights) - 1) > 1e-12:
            found.append(f"class {label}'s weights are not convex")
    with localcontext(prec=PRECISION):
        mix = [Decimal(u) * int(t) for u, t in zip(witness, labels, strict=True)]
        sums = kernel_sums(kernel, points, mix)
        squared_distance = sum(a * (s - sums[0]) for a, s in zip(mix, sums, strict=True))
    used = np.asarray(points, float)[witness > 0]
    if squared_distance > 1e-18 * kernel(used, used).max() + 1e-60:
        found.append(f"the mixes are {squared_distance.sqrt():.3g} apart")
    return found

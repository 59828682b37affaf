"""The separate terms of the lectures' formulas, which the views show one by one."""

from dataclasses import dataclass

import numpy as np

from playground.maths.arrays import Indices, Matrix, Points, Vector
from playground.maths.kernels import FeatureKernel, Kernel
from playground.maths.mercer import MercerResult, evenly_spaced, gram_matrix, judge
from playground.maths.solution import Solution
from playground.solver.mercer_check import noise_of


def class_totals(solution: Solution) -> tuple[float, float]:
    """Σλ over the negative and over the positive class. Σλt = 0 makes them equal."""
    multipliers, labels = solution.multipliers, solution.labels
    return float(multipliers[labels < 0].sum()), float(multipliers[labels > 0].sum())


def margins(solution: Solution) -> Vector:
    """tᵢy(xᵢ)."""
    return solution.labels * solution.values


def allowed_pairs(solution: Solution, squared: bool) -> Points:
    """The corners of the line of pairs (ty, λ) that complementary slackness allows.

    Where the classes have different Cᵢ there is a line for each, with a row of NaN between them.
    """
    left, right = (
        float(margins(solution).min(initial=0)) - 0.3,
        float(margins(solution).max(initial=2)) + 0.3,
    )
    corners: list[tuple[float, float]] = []
    for C in np.unique(solution.penalties).tolist():
        if squared:
            corners += [(left, C * (1 - left))]  # λ = Cξ = C(1 − ty)
        elif np.isfinite(C):
            corners += [(left, C), (1, C)]
        else:
            corners += [(1, 1.3 * float(solution.multipliers.max()))]
        corners += [(1, 0), (right, 0), (np.nan, np.nan)]
    return np.array(corners[:-1])


def bias_estimates(solution: Solution, squared: bool) -> Vector:
    """eᵢ = tᵢ − Σⱼ λⱼtⱼKᵢⱼ, less tᵢλᵢ/Cᵢ under the squared loss."""
    estimates = solution.labels - (solution.values - solution.bias)
    return estimates - solution.labels * solution.multipliers * solution.ridge


def fixes_bias(solution: Solution, squared: bool) -> Indices:
    """The points whose estimate is certain to be b."""
    return np.flatnonzero((solution.multipliers > 0) & (solution.multipliers < solution.upper))


@dataclass(frozen=True)
class Probe:
    """y(x) = Σ λⱼtⱼκ(xⱼ,x) + b, with the largest terms first."""

    support: Indices
    terms: Vector
    value: float


def probe(solution: Solution, kernel: Kernel, x: Vector) -> Probe:
    support = np.flatnonzero(solution.multipliers)
    similarities = gram_matrix(kernel, solution.points[support], x[None, :])[:, 0]
    terms = (solution.multipliers * solution.labels)[support] * similarities
    order = np.argsort(-np.abs(terms), kind="stable")
    return Probe(support[order], terms[order], float(solution.function(x[None, :])[0]))


@dataclass(frozen=True)
class GramView:
    indices: Indices  # the points shown, negative class first
    matrix: Matrix  # K + diag(ridge)
    verdict: MercerResult  # on K itself


def gram_by_class(
    points: Points,
    labels: Vector,
    kernel: Kernel,
    ridge: Vector | float,
    most: int,
    include: int | None,
) -> GramView:
    shown = subset(len(labels), most, include)
    shown = shown[np.argsort(labels[shown], kind="stable")]
    gram = gram_matrix(kernel, points[shown], points[shown])
    noise = 0.0 if kernel.is_proven else noise_of(kernel, points[shown])
    return GramView(
        shown, gram + np.diag(np.broadcast_to(ridge, len(labels))[shown]), judge(gram, noise)
    )


def subset(count: int, most: int, include: int | None) -> Indices:
    """Up to `most` evenly spaced indices, with `include` among them."""
    indices = evenly_spaced(count, most)
    if include is not None:
        indices[np.abs(indices - include).argmin()] = include
    return indices


def largest(values: Vector, most: int, include: int | None) -> Indices:
    """The indices of the `most` largest values, with `include` among them."""
    ranks = np.where(np.arange(len(values)) == include, -np.inf, -values)
    return np.argsort(ranks, kind="stable")[:most]


@dataclass(frozen=True)
class Pair:
    """κ(x, z) directly, and feature by feature where φ is finite."""

    direct: float
    features: Matrix | None  # φ(x) and φ(z), with the constant feature last if there is one

    @property
    def products(self) -> Vector:
        return np.empty(0) if self.features is None else self.features.prod(axis=0)


def pair(kernel: Kernel, x: Vector, z: Vector) -> Pair:
    direct = float(gram_matrix(kernel, x[None, :], z[None, :])[0, 0])
    if not isinstance(kernel, FeatureKernel):
        return Pair(direct, None)
    features = kernel.features(np.array([x, z]))
    if constant := kernel.constant_feature:
        features = np.column_stack((features, [constant, constant]))
    return Pair(direct, features)

"""Kernels κ(x, z) = φ(x)·φ(z), and the feature map φ of those that have a finite one."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.spatial.distance import cdist

from playground.maths.arrays import Fractions, Mask, Matrix, Points, as_written
from playground.maths.monomials import Monomial, monomials
from playground.maths.parameter_checks import positive, whole_degree
from playground.text import latex

KernelFunction: TypeAlias = Callable[[Points, Points], Matrix]

MAX_DEGREE = 100


class Kernel(ABC):
    """The base of all kernels. A new one must define `__call__`, and the rest is optional."""

    is_proven = True  # otherwise Mercer's test is run on the training points
    is_linear = False  # φ(x) = x, so the street can be drawn on the canvas
    is_radial = False  # κ(x, x) = 1, κ > 0 falls with distance, and K is regular on distinct points
    lower_bound = -math.inf  # its domain: every coordinate is above this
    noise = 0.0  # how far its own rounding moves a value, where that is more than the last digit

    @abstractmethod
    def __call__(self, x: Points, z: Points) -> Matrix:
        """κ(xᵢ, zⱼ) in row i and column j, for two arrays with one row a point."""

    @property
    def as_typed(self) -> str:
        """The formula in LaTeX, if a user typed it."""
        return ""

    def feature_count(self, dimension: int) -> float | None:
        """The length of φ(x) for points of this dimension, or None if it is not known."""
        return None

    def check_points(self, points: Points) -> None:  # noqa: B027 (most kernels take any)
        """Raise InputError if the kernel is not meant for these training points."""

    def outside(self, x: Points) -> Mask:
        """Which of these points are outside the kernel's domain."""
        return np.any(x <= self.lower_bound, axis=1)

    def reach(self, negligible: float) -> float:
        """The distance between two points beyond which |κ| is below `negligible`."""
        return math.inf


class FeatureFormula(NamedTuple):
    """One coordinate of φ in the plane: √radicand · g(x)."""

    name: str  # g in LaTeX
    radicand: Fraction = Fraction(1)
    exactly: Callable[[Fractions], Fractions] | None = None  # g of each row, if it is rational


class FeatureKernel(Kernel):
    """A kernel whose features can be written out. A constant feature is left out: b covers it."""

    @abstractmethod
    def features(self, x: Points) -> Matrix:
        """φ(xᵢ) in row i, in the precision of x."""

    @abstractmethod
    def written(self) -> list[FeatureFormula]:
        """The features of a point in the plane, as formulas."""

    def feature_count(self, dimension: int) -> int:
        return dimension

    @property
    def constant_feature(self) -> float:
        """The feature that `features` leaves out. Its square is part of every κ(x, z)."""
        return 0.0

    @property
    def unit_form(self) -> "FeatureKernel | None":
        """A kernel with unit parameters that separates the same points, however they are scaled."""
        return None


@dataclass(frozen=True)
class Linear(FeatureKernel):
    """The linear kernel, κ(x, z) = x·z. Its features are the coordinates, so the boundary is flat.

    It has no parameters. `Linear()(x, z)` gives κ for every pair of rows of two arrays.
    """

    is_linear = True

    def __call__(self, x: Points, z: Points) -> Matrix:
        return np.inner(x, z)

    def features(self, x: Points) -> Matrix:
        return x

    def written(self) -> list[FeatureFormula]:
        return Polynomial(degree=1).written()


@dataclass(frozen=True)
class RBF(Kernel):
    """The Gaussian kernel, κ(x, z) = exp(−γ‖x − z‖²). It has infinitely many features.

    `RBF(gamma)(x, z)` gives κ for every pair of rows of two arrays.

    Args:
        gamma: γ, greater than 0. A larger γ gives each point a narrower bump, and the boundary
            more detail. Where a book writes exp(−‖x − z‖²/(2σ²)), γ is 1/(2σ²).
    """

    gamma: float = 1.0
    is_radial = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", positive("γ (gamma)", self.gamma))

    def __call__(self, x: Points, z: Points) -> Matrix:
        return np.exp(-self.gamma * cdist(x, z, "sqeuclidean"))

    def feature_count(self, dimension: int) -> float:
        return math.inf

    def reach(self, negligible: float) -> float:
        return math.sqrt(-math.log(negligible) / self.gamma)


@dataclass(frozen=True)
class Polynomial(FeatureKernel):
    """The polynomial kernel, κ(x, z) = (γ x·z + c)ᵈ. Its features are weighted monomials.

    `Polynomial(...)(x, z)` gives κ for every pair of rows of two arrays, and `features(x)` gives φ.

    Args:
        degree: d, a whole number from 1 to 100.
        gamma: γ, greater than 0. It scales x·z.
        coef0: c, 0 or more. With c = 0 the features are the monomials of degree exactly d, so an
            even degree cannot tell x from −x. With c > 0 they include every lower degree too.
    """

    degree: int = 2
    gamma: float = 1.0
    coef0: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "degree", whole_degree(self.degree, MAX_DEGREE))
        object.__setattr__(self, "gamma", positive("γ (gamma)", self.gamma))
        object.__setattr__(self, "coef0", positive("c (coef0)", self.coef0, may_be_zero=True))

    def __call__(self, x: Points, z: Points) -> Matrix:
        return (self.gamma * np.inner(x, z) + self.coef0) ** self.degree

    def monomials(self, dimension: int) -> tuple[Monomial, ...]:
        """The terms of κ other than the constant one, highest degree first."""
        return monomials(dimension, self.degree, lowest=1 if self.coef0 else self.degree)

    def features(self, x: Points) -> Matrix:
        """Each monomial in x, times the square root of its coefficient in κ."""
        number, terms = x.dtype.type, self.monomials(x.shape[1])
        gamma, c = number(self.gamma), number(self.coef0)
        rows = np.empty((len(terms), len(x)), x.dtype)
        for row, (factors, repeats) in zip(rows, terms, strict=True):
            k = len(factors)
            row[:] = np.sqrt(number(repeats) * gamma**k * c ** (self.degree - k))
            for axis in factors:
                row *= x[:, axis]
        return rows.T

    def written(self) -> list[FeatureFormula]:
        gamma, c = as_written(self.gamma), as_written(self.coef0)
        return [
            FeatureFormula(
                latex.monomial(m.factors), m.repeats * gamma**k * c ** (self.degree - k), m.of
            )
            for m in self.monomials(2)
            for k in [len(m.factors)]
        ]

    def feature_count(self, dimension: int) -> int:
        if self.coef0 == 0:
            return math.comb(dimension + self.degree - 1, self.degree)
        return math.comb(dimension + self.degree, self.degree) - 1

    @property
    def constant_feature(self) -> float:
        return math.sqrt(self.coef0**self.degree)

    @property
    def unit_form(self) -> "Polynomial":
        return Polynomial(self.degree, 1.0, float(self.coef0 > 0 or self.degree == 1))


@dataclass(frozen=True)
class Log(FeatureKernel):
    """κ(x, z) = Σ ln xₖ ln zₖ, for positive coordinates. It makes a power law a straight line."""

    lower_bound = 0.0

    def __call__(self, x: Points, z: Points) -> Matrix:
        return np.inner(np.log(x), np.log(z))

    def features(self, x: Points) -> Matrix:
        return np.log(x)

    def written(self) -> list[FeatureFormula]:
        return [FeatureFormula(r"\ln x_1"), FeatureFormula(r"\ln x_2")]

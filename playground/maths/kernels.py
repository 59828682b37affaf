"""Kernels κ(x, z) = φ(x)·φ(z), and the feature map φ of those that have a finite one."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement
from numbers import Real
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.spatial.distance import cdist

from playground.errors import InputError
from playground.maths.arrays import Fractions, Mask, Matrix, Points, as_written
from playground.text import latex

KernelFunction: TypeAlias = Callable[[Points, Points], Matrix]

MAX_DEGREE = 100


class Kernel(ABC):
    """A kernel answers for itself, so that nothing else need ask which one it has."""

    is_proven = True  # otherwise its Gram matrix is tested on the points
    is_linear = False  # φ(x) = x, so the street can be drawn on the canvas
    is_radial = False  # κ(x, x) = 1, κ > 0 falls with distance, and K is regular on distinct points
    lower_bound = -math.inf  # its domain: every coordinate is above this

    @abstractmethod
    def __call__(self, x: Points, z: Points) -> Matrix:
        """κ(xᵢ, zⱼ) for every pair."""

    def feature_count(self, dimension: int) -> float | None:
        """Infinite for an RBF, and None where it is not known."""
        return None

    def outside(self, x: Points) -> Mask:
        return np.any(x <= self.lower_bound, axis=1)


class Feature(NamedTuple):
    """One coordinate of φ in the plane: √radicand · g(x)."""

    name: str  # g in LaTeX
    radicand: Fraction = Fraction(1)
    exactly: Callable[[Fractions], Fractions] | None = None  # g of each row, if it is rational


class FeatureKernel(Kernel):
    """A kernel whose features can be written out. A constant feature is left out: b covers it."""

    @abstractmethod
    def written(self) -> list[Feature]:
        """The features of a point in the plane, as formulas."""

    @abstractmethod
    def features(self, x: Points) -> Matrix:
        """φ(xᵢ) in row i, in the precision of x."""

    def feature_count(self, dimension: int) -> int:
        return dimension

    @property
    def constant_feature(self) -> float:
        return 0.0


@dataclass(frozen=True)
class Linear(FeatureKernel):
    """κ(x, z) = x·z."""

    is_linear = True

    def written(self) -> list[Feature]:
        return Polynomial(degree=1).written()

    def __call__(self, x: Points, z: Points) -> Matrix:
        return np.inner(x, z)

    def features(self, x: Points) -> Matrix:
        return x


@dataclass(frozen=True)
class Log(FeatureKernel):
    """κ(x, z) = Σ ln xₖ ln zₖ, for positive coordinates."""

    lower_bound = 0.0

    def written(self) -> list[Feature]:
        return [Feature(r"\ln x_1"), Feature(r"\ln x_2")]

    def __call__(self, x: Points, z: Points) -> Matrix:
        return np.inner(np.log(x), np.log(z))

    def features(self, x: Points) -> Matrix:
        return np.log(x)


class Monomial(NamedTuple):
    """A term repeats·γᵏcᵈ⁻ᵏ·Π xᵢzᵢ of (γ x·z + c)ᵈ, where i runs over the k `factors`."""

    factors: tuple[int, ...]
    repeats: int  # the multinomial coefficient

    def of(self, x: Fractions) -> Fractions:
        return x[:, self.factors].prod(axis=1)


@dataclass(frozen=True)
class Polynomial(FeatureKernel):
    """κ(x, z) = (γ x·z + c)ᵈ."""

    degree: int = 2
    gamma: float = 1.0
    coef0: float = 0.0

    def __post_init__(self) -> None:
        degree = _parameter("The degree", self.degree)
        if not (degree.is_integer() and degree <= MAX_DEGREE):
            raise InputError(
                f"The degree must be a whole number from 1 to {MAX_DEGREE}, not {degree:g}."
            )
        object.__setattr__(self, "degree", int(degree))
        object.__setattr__(self, "gamma", _parameter("γ (gamma)", self.gamma))
        object.__setattr__(self, "coef0", _parameter("c (coef0)", self.coef0, may_be_zero=True))

    def __call__(self, x: Points, z: Points) -> Matrix:
        return (self.gamma * np.inner(x, z) + self.coef0) ** self.degree

    def features(self, x: Points) -> Matrix:
        """Each monomial in x, times the square root of its coefficient in κ."""
        number = x.dtype.type
        monomials = self.monomials(x.shape[1])
        rows = np.empty((len(monomials), len(x)), x.dtype)
        for row, (factors, repeats) in zip(rows, monomials, strict=True):
            k = len(factors)
            row[:] = np.sqrt(
                number(repeats) * number(self.gamma) ** k * number(self.coef0) ** (self.degree - k)
            )
            for axis in factors:
                row *= x[:, axis]
        return rows.T

    def feature_count(self, dimension: int) -> int:
        if self.coef0 == 0:
            return math.comb(dimension + self.degree - 1, self.degree)
        return math.comb(dimension + self.degree, self.degree) - 1

    @property
    def constant_feature(self) -> float:
        return math.sqrt(self.coef0**self.degree)

    def written(self) -> list[Feature]:
        gamma, c = as_written(self.gamma), as_written(self.coef0)
        return [
            Feature(latex.monomial(m.factors), m.repeats * gamma**k * c ** (self.degree - k), m.of)
            for m in self.monomials(2)
            for k in [len(m.factors)]
        ]

    def monomials(self, dimension: int) -> tuple[Monomial, ...]:
        """Highest degree first."""
        return _monomials(dimension, self.degree, lowest=1 if self.coef0 else self.degree)


@dataclass(frozen=True)
class RBF(Kernel):
    """κ(x, z) = exp(−γ‖x − z‖²)."""

    gamma: float = 1.0
    is_radial = True

    def feature_count(self, dimension: int) -> float:
        return math.inf

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", _parameter("γ (gamma)", self.gamma))

    def __call__(self, x: Points, z: Points) -> Matrix:
        return np.exp(-self.gamma * cdist(x, z, "sqeuclidean"))


@lru_cache(maxsize=32)
def _monomials(dimension: int, degree: int, lowest: int) -> tuple[Monomial, ...]:
    def monomial(factors: tuple[int, ...]) -> Monomial:
        powers = [factors.count(axis) for axis in set(factors)] + [degree - len(factors)]
        return Monomial(factors, math.factorial(degree) // math.prod(map(math.factorial, powers)))

    return tuple(
        monomial(factors)
        for k in range(degree, lowest - 1, -1)
        for factors in combinations_with_replacement(range(dimension), k)
    )


def _parameter(name: str, value: object, may_be_zero: bool = False) -> float:
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if 0 < number < math.inf or (may_be_zero and number == 0):
            return number
    least = "0 or more" if may_be_zero else "greater than 0"
    raise InputError(f"{name} must be a finite number, {least}, not {value!r}.")

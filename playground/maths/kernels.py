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
from playground.maths import kernel_sampling
from playground.maths.arrays import Fractions, Mask, Matrix, Points, Vector, as_written
from playground.text import latex
from playground.text.language import _

KernelFunction: TypeAlias = Callable[[Points, Points], Matrix]

MAX_DEGREE = 100


class Kernel(ABC):
    """A kernel answers for itself, so that nothing else need ask which one it has."""

    is_proven = True  # otherwise its Gram matrix is tested on the points
    is_linear = False  # φ(x) = x, so the street can be drawn on the canvas
    is_radial = False  # κ(x, x) = 1, κ > 0 falls with distance, and K is regular on distinct points
    lower_bound = -math.inf  # its domain: every coordinate is above this
    noise = 0.0  # how far its own rounding moves a value, where that is more than the last digit
    splits_by_axis = False  # into smooth parts in x₁ and in x₂, so a whole grid is cheap

    @abstractmethod
    def __call__(self, x: Points, z: Points) -> Matrix:
        """κ(xᵢ, zⱼ) for every pair."""

    @property
    def recognised(self) -> "Kernel":
        """A typed formula may be known to equal a built-in kernel, and then has its features."""
        return self

    @property
    def as_typed(self) -> str:
        """In LaTeX, if a user typed it."""
        return ""

    def feature_count(self, dimension: int) -> float | None:
        """Infinite for an RBF, and None where it is not known."""
        return None

    def check_points(self, points: Points) -> None:  # noqa: B027 (most kernels take any)
        """Raise InputError if the kernel is not meant for these training points."""

    def outside(self, x: Points) -> Mask:
        return np.any(x <= self.lower_bound, axis=1)

    def length_scale(self, near: Points) -> float:
        """How wide a bump κ(z, ·) is, for z among these points. Infinite if it makes none."""
        return kernel_sampling.bump_width(self, near)

    def sum_on_grid(self, a: Vector, z: Points, xs: Vector, ys: Vector) -> Matrix:
        """Σ aⱼκ(zⱼ, x), with a column for each x₁ in xs and a row for each x₂ in ys."""
        return kernel_sampling.node_by_node(lambda x: a @ self(z, x), xs, ys, terms=len(a))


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

    @property
    def unit_form(self) -> "FeatureKernel | None":
        """A kernel with unit parameters that separates the same points, however they are scaled."""
        return None

    def plane_on_grid(self, w: Vector, xs: Vector, ys: Vector) -> Matrix:
        """w·φ(x), laid out like `sum_on_grid`."""
        return kernel_sampling.node_by_node(
            lambda x: np.dot(self.features(x), w), xs, ys, terms=len(w)
        )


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
    splits_by_axis = True

    def written(self) -> list[Feature]:
        return [Feature(r"\ln x_1"), Feature(r"\ln x_2")]

    def __call__(self, x: Points, z: Points) -> Matrix:
        return np.inner(np.log(x), np.log(z))

    def features(self, x: Points) -> Matrix:
        return np.log(x)

    def length_scale(self, near: Points) -> float:
        return math.inf

    def plane_on_grid(self, w: Vector, xs: Vector, ys: Vector) -> Matrix:
        return w[0] * np.log(xs) + w[1] * np.log(ys)[:, None]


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
    splits_by_axis = True

    def __post_init__(self) -> None:
        if not (_is_number(self.degree) and self.degree in range(1, MAX_DEGREE + 1)):
            raise InputError(
                _(
                    "The degree must be a whole number from 1 to {most}, not {value}.",
                    most=MAX_DEGREE,
                    value=repr(self.degree),
                )
            )
        object.__setattr__(self, "degree", int(self.degree))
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

    @property
    def unit_form(self) -> "Polynomial":
        return Polynomial(self.degree, 1.0, float(self.coef0 > 0 or self.degree == 1))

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

    def length_scale(self, near: Points) -> float:
        return math.inf

    def plane_on_grid(self, w: Vector, xs: Vector, ys: Vector) -> Matrix:
        """Σ table[j, i] x₁ⁱx₂ʲ."""
        size = self.degree + 1
        table = np.zeros((size, size), w.dtype)
        terms = w * self.features(np.ones((1, 2), w.dtype))[0]
        for monomial, term in zip(self.monomials(2), terms, strict=True):
            table[monomial.factors.count(1), monomial.factors.count(0)] = term
        across, up = (np.vander(lines, size, increasing=True) for lines in (xs, ys))
        return np.inner(up @ table, across)


@dataclass(frozen=True)
class RBF(Kernel):
    """κ(x, z) = exp(−γ‖x − z‖²)."""

    gamma: float = 1.0
    is_radial = True
    splits_by_axis = True

    def feature_count(self, dimension: int) -> float:
        return math.inf

    def __post_init__(self) -> None:
        object.__setattr__(self, "gamma", _parameter("γ (gamma)", self.gamma))

    def __call__(self, x: Points, z: Points) -> Matrix:
        return np.exp(-self.gamma * cdist(x, z, "sqeuclidean"))

    def length_scale(self, near: Points) -> float:
        return 1 / math.sqrt(self.gamma)

    def sum_on_grid(self, a: Vector, z: Points, xs: Vector, ys: Vector) -> Matrix:
        """κ(z, x) = exp(−γ(x₁ − z₁)²) · exp(−γ(x₂ − z₂)²)."""
        return (self._bumps(ys, z[:, 1]) * a) @ self._bumps(xs, z[:, 0]).T

    def _bumps(self, lines: Vector, centers: Vector) -> Matrix:
        # Subnormal numbers are slow. e⁻³⁰⁰ is far too small to decide a sign.
        return np.exp(np.maximum(-self.gamma * np.subtract.outer(lines, centers) ** 2, -300))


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


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


def _parameter(name: str, value: float, may_be_zero: bool = False) -> float:
    if _is_number(value) and (0 < value < math.inf or (may_be_zero and value == 0)):
        return float(value)
    given = {"name": name, "value": repr(value)}
    raise InputError(
        _("{name} must be a finite number, 0 or more, not {value}.", **given)
        if may_be_zero
        else _("{name} must be a finite number, greater than 0, not {value}.", **given)
    )

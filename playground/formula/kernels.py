"""The two kinds of kernel that can be typed: a formula κ(x, z), and a feature map φ(x)."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial

import numpy as np

from playground.deadline import checkpoint
from playground.formula.algebra import Coefficients, Expander
from playground.formula.errors import FormulaError
from playground.formula.evaluation import evaluate
from playground.formula.meaning.statement import read_as
from playground.formula.terms import Term
from playground.formula.typesetting import as_factor, bracketed, monomial, polynomial, typeset
from playground.maths.arrays import Fractions, Mask, Matrix, Points
from playground.maths.kernels import FeatureFormula, FeatureKernel, Kernel
from playground.text.language import _, notated

BLOCK = 2**14  # pairs at a time, so that the intermediate arrays stay in the processor's cache


@dataclass(frozen=True)
class TypedKernel(Kernel):
    """A kernel that was read from text. Equal texts give equal kernels."""

    text: str
    x_is_number: bool  # it reads only x₁, and is meant for 1-D data

    def check_points(self, points: Points) -> None:
        """Where x is a number, x₂ must not be ignored unnoticed."""
        if self.x_is_number and np.ptp(points[:, 1:], axis=0).any():
            try:
                read_as(self.text, x_is_number=False)
            except FormulaError as error:
                hint = _("x is a number only on 1-D data, where all points have the same x₂.")
                raise FormulaError(f"{error.quoting(self.text)} {hint}", error.position) from None


@dataclass(frozen=True)
class Formula(TypedKernel):
    """κ(x, z) as typed. Whether it is a kernel is for `mercer` to say."""

    term: Term = field(compare=False, repr=False)
    is_proven = False

    @property
    def as_typed(self) -> str:
        return f"{notated('${κ}$').strip('$')}(x, z) = {typeset(self.term)}"

    def __call__(self, x: Points, z: Points) -> Matrix:
        gram = np.empty((len(x), len(z)), np.result_type(x, z, np.float64))
        (x1, x2), (z1, z2) = (np.ascontiguousarray(points.T, gram.dtype) for points in (x, z))
        step = max(BLOCK // max(len(z), 1), 1)
        for start in range(0, len(x), step):
            checkpoint()
            rows = slice(start, start + step)
            gram[rows] = evaluate(self.term, (x1[rows, None], x2[rows, None]), (z1, z2))
        return gram


@dataclass(frozen=True)
class FeatureMap(TypedKernel, FeatureKernel):
    """κ(x, z) = φ(x)·φ(z) for a typed φ. A constant feature stays where it was typed."""

    terms: tuple[Term, ...] = field(compare=False, repr=False)

    def __call__(self, x: Points, z: Points) -> Matrix:
        with np.errstate(all="ignore"):
            return np.inner(self.features(x), self.features(z))

    def features(self, x: Points) -> Matrix:
        rows = np.empty((len(self.terms), len(x)), np.result_type(x, np.float64))
        x1, x2 = np.ascontiguousarray(x.T, rows.dtype)
        for row, term in zip(rows, self.terms, strict=True):
            row[:] = evaluate(term, (x1, x2))
        return rows.T

    def feature_count(self, dimension: int) -> int:
        return len(self.terms)

    def outside(self, x: Points) -> Mask:
        return np.any(~np.isfinite(self.features(x)), axis=1)

    def written(self) -> list[FeatureFormula]:
        return list(self._written)

    @property
    def as_typed(self) -> str:
        return r"\varphi(x) = " + bracketed(r",\ ".join(map(typeset, self.terms)))

    @cached_property
    def _written(self) -> list[FeatureFormula]:
        expander = Expander()
        return [_feature(term, expander) for term in self.terms]


def _feature(term: Term, expander: Expander) -> FeatureFormula:
    """A feature as √radicand · g(x), with g in exact arithmetic if it is a polynomial."""
    as_typed = as_factor(typeset(term), is_sum=term.operation in ("+", "·"))
    expansion = expander.expanded(term)
    if expansion is None:
        return FeatureFormula(as_typed)
    radicand, coefficients = expansion
    match list(coefficients.items()):
        case [(powers, c)] if c > 0:  # its whole factor goes under the root, as in `Polynomial`
            radicand, coefficients = radicand * c**2, {powers: Fraction(1)}
            name = monomial(powers)
        case _ if radicand != 1:
            name = as_factor(polynomial(coefficients), is_sum=True)
        case _:
            name = as_typed
    return FeatureFormula(name, radicand, partial(_exactly, coefficients))


def _exactly(coefficients: Coefficients, x: Fractions) -> Fractions:
    total = np.full(len(x), Fraction(0))
    for (first, second, *_of_z), c in coefficients.items():
        total += c * x[:, 0] ** first * x[:, 1] ** second
    return total

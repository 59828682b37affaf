"""A term multiplied out exactly, where it is a polynomial in x₁, x₂, z₁, z₂ or a root times one."""

import math
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import add
from typing import NamedTuple, TypeAlias

from playground.formula.terms import MAX_POWER, Term, matrix_product

# Beyond these a term counts as not polynomial. That loses the fractions, and never the values.
MAX_PRODUCTS = 6_000
MAX_BITS = 1_100

VARIABLES = ("x1", "x2", "z1", "z2")
Powers: TypeAlias = tuple[int, ...]  # of the variables
Coefficients: TypeAlias = dict[Powers, Fraction]  # none is 0
CONSTANT = (0, 0, 0, 0)
ONE: Coefficients = {CONSTANT: Fraction(1)}


class Surd(NamedTuple):
    """factor·√radicand. The radicand is never negative: it is a constant or a sum of squares."""

    factor: Coefficients
    radicand: Coefficients = ONE


ZERO = Surd({})


class NotPolynomialError(Exception):
    """The term is no polynomial, or too large a one to multiply out."""


class Expander:
    """Multiplies terms out. It counts its work, so that one limit covers a whole formula."""

    def __init__(self) -> None:
        self.products = 0

    def expanded(self, term: Term) -> tuple[Fraction, Coefficients] | None:
        """r and p such that the term is √r·p."""
        try:
            (surd,) = self._coordinates(term)
            return _constant(surd.radicand), surd.factor
        except NotPolynomialError:
            return None

    def _coordinates(self, term: Term) -> list[Surd]:
        """The entries: one for a number, two for a vector and four for a matrix."""
        if term.is_number:
            return [Surd(_scaled(ONE, Fraction(term.name)))]
        if not term.parts:
            powers = [tuple(int(v == w) for w in VARIABLES) for v in VARIABLES if term.name in v]
            if not powers:
                raise NotPolynomialError
            return [Surd({power: Fraction(1)}) for power in powers]
        parts = [self._coordinates(part) for part in term.parts]
        if term.name == "matrix":
            return [entry for (entry,) in parts]
        if term.name == "@":
            return matrix_product(parts[0], parts[1], self._dot)
        if term.name in ("_1", "_2"):
            return [parts[0][int(term.name[1]) - 1]]
        if term.name == "·":
            return [self._dot(*parts)]
        if term.name in ("norm", "abs"):
            return [_simplified(ONE, self._dot(parts[0], parts[0]).factor)]
        return [
            self._applied(term.name, *(part[entry % len(part)] for part in parts))
            for entry in range(term.size)
        ]

    def _applied(self, name: str, a: Surd, b: Surd = ZERO, *more: Surd) -> Surd:
        match name:
            case "+":
                return reduce(_sum, (a, b, *more))
            case "negative":
                return Surd(_scaled(a.factor, Fraction(-1)), a.radicand)
            case "*":
                return reduce(self._product, (a, b, *more))
            case "/":
                return self._product(a, _reciprocal(b))
            case "sqrt" if a.radicand == ONE and _constant(a.factor) >= 0:
                return _simplified(ONE, a.factor)
            case "^" if b.radicand == ONE:
                return self._power(a, _constant(b.factor))
        raise NotPolynomialError

    def _power(self, base: Surd, exponent: Fraction) -> Surd:
        if exponent.denominator == 2:
            base, exponent = self._applied("sqrt", base), 2 * exponent
        if exponent.denominator > 1 or abs(exponent) > MAX_POWER:
            raise NotPolynomialError
        base, result = _reciprocal(base) if exponent < 0 else base, Surd(ONE)
        for _ in range(abs(exponent.numerator)):
            result = self._product(result, base)
        return result

    def _dot(self, u: Sequence[Surd], v: Sequence[Surd]) -> Surd:
        return reduce(_sum, map(self._product, u, v))

    def _product(self, a: Surd, b: Surd) -> Surd:
        factor = self._times(a.factor, b.factor)
        if a.radicand == b.radicand:
            return Surd(factor if a.radicand == ONE else self._times(factor, a.radicand))
        return _simplified(factor, self._times(a.radicand, b.radicand))

    def _times(self, p: Coefficients, q: Coefficients) -> Coefficients:
        self.products += 1 + len(p) * len(q)
        if self.products > MAX_PRODUCTS:
            raise NotPolynomialError
        total: Coefficients = defaultdict(Fraction)
        for (m, a), (n, b) in product(p.items(), q.items()):
            powers = tuple(map(add, m, n))
            c = total[powers] = total[powers] + a * b
            if max(abs(c.numerator), c.denominator) >> MAX_BITS or sum(powers) > 2 * MAX_POWER:
                raise NotPolynomialError
        return {powers: c for powers, c in total.items() if c}


def _sum(a: Surd, b: Surd) -> Surd:
    if not (a.factor and b.factor):
        return a if a.factor else b
    if a.radicand != b.radicand:
        raise NotPolynomialError
    total = a.factor | {powers: c + a.factor.get(powers, 0) for powers, c in b.factor.items()}
    return Surd({powers: c for powers, c in total.items() if c}, a.radicand)


def _reciprocal(a: Surd) -> Surd:
    """1/(c√r) = √r/(cr)."""
    divisor = _constant(a.factor) * _constant(a.radicand)
    if not divisor:
        raise NotPolynomialError
    return Surd(_scaled(ONE, 1 / divisor), a.radicand)


def _simplified(factor: Coefficients, radicand: Coefficients) -> Surd:
    """The surd without its root, if that is of a perfect square: √4 is 2."""
    if set(radicand) <= {CONSTANT}:
        square = _constant(radicand)
        root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
        if root**2 == square:
            return Surd(_scaled(factor, root))
    return Surd(factor, radicand)


def _scaled(p: Coefficients, factor: Fraction) -> Coefficients:
    return {powers: factor * c for powers, c in p.items() if factor}


def _constant(p: Coefficients) -> Fraction:
    if not set(p) <= {CONSTANT}:
        raise NotPolynomialError
    return p.get(CONSTANT, Fraction(0))

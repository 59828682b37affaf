"""What a typed κ(x, z) is, by exact coefficients: a built-in kernel, or a product of features."""

import math
from fractions import Fraction

import numpy as np

from playground.analysis.exact import is_short
from playground.errors import InputError
from playground.formula.algebra import Coefficients, Expander, Powers
from playground.formula.terms import Term
from playground.maths.kernels import RBF, Kernel, Linear, Polynomial

MAX_MONOMIALS = 28  # those of degree up to 6
MAX_DIGITS = 15  # of a feature's numerators and denominators
SQUARED_DISTANCE = {
    **{(2, 0, 0, 0): 1, (1, 0, 1, 0): -2, (0, 0, 2, 0): 1},
    **{(0, 2, 0, 0): 1, (0, 1, 0, 1): -2, (0, 0, 0, 2): 1},
}


def built_in(term: Term) -> Kernel | None:
    try:
        match term:
            case Term("exp", (exponent,)) | Term("^", (Term("e"), exponent)):
                return _gaussian(_rational(exponent))
            case Term("^", (base, Term(power))) if power.isdigit():  # too long to multiply out
                if kernel := _polynomial(_rational(base), int(power)):
                    return kernel
        return _polynomial(_rational(term), 1)
    except (InputError, OverflowError):  # no built-in kernel has such parameters
        return None


def features_of(term: Term) -> tuple[Term, ...]:
    """Features whose dot product is this polynomial, or none if it is not a kernel.

    With m(x) the monomials, κ = m(x)ᵀA m(z). Elimination gives A = LDLᵀ, and φ = √D Lᵀm.
    """
    p = _rational(term)
    found = {half for powers in p for half in (powers[:2], powers[2:])}
    monomials = sorted(found, key=lambda powers: (sum(powers), powers[1]))
    if len(monomials) > MAX_MONOMIALS or not all(is_short(c, MAX_DIGITS) for c in p.values()):
        return ()
    A = np.array([[p.get(m + n, Fraction(0)) for n in monomials] for m in monomials])
    if (A != A.T).any():
        return ()
    features = []
    for k in range(len(A)):
        if not A[k].any():
            continue
        pivot = A[k, k]
        if pivot <= 0 or not all(is_short(c, MAX_DIGITS) for c in (pivot, *A[k] / pivot)):
            return ()
        features.append(_feature(pivot, dict(zip(monomials, A[k] / pivot, strict=True))))
        A = A - np.outer(A[k], A[k] / pivot)
    return tuple(features)


def _feature(radicand: Fraction, polynomial: dict[Powers, Fraction]) -> Term:
    """√radicand · polynomial, written without factors of 1."""

    def product(*factors: Term) -> Term:
        kept = tuple(factor for factor in factors if factor != Term("1"))
        return Term("*", kept) if len(kept) > 1 else next(iter(kept), Term("1"))

    def power(name: str, exponent: int) -> Term:
        if exponent > 1:
            return Term("^", (Term(name), Term(str(exponent))))
        return Term(name if exponent else "1")

    def summand(powers: Powers, c: Fraction) -> Term:
        size = product(_fraction(abs(c)), *map(power, ("x1", "x2"), powers))
        return size if c > 0 else Term("negative", (size,))

    summands = tuple(summand(powers, c) for powers, c in polynomial.items() if c)
    root = Fraction(math.isqrt(radicand.numerator), math.isqrt(radicand.denominator))
    factor = _fraction(root) if root**2 == radicand else Term("sqrt", (_fraction(radicand),))
    return product(factor, Term("+", summands) if len(summands) > 1 else summands[0])


def _fraction(value: Fraction) -> Term:
    top, bottom = Term(str(value.numerator)), Term(str(value.denominator))
    return top if value.denominator == 1 else Term("/", (top, bottom))


def _rational(term: Term) -> Coefficients:
    """The term's coefficients, or none if it is not a polynomial with rational ones."""
    match Expander().expanded(term):
        case (1, coefficients):
            return coefficients
    return {}


def _gaussian(p: Coefficients) -> Kernel | None:
    """exp(p), if p = −γ‖x − z‖²."""
    gamma = -p.get((2, 0, 0, 0), Fraction(0))
    is_gaussian = p == {powers: -gamma * c for powers, c in SQUARED_DISTANCE.items()}
    return RBF(float(gamma)) if is_gaussian else None


def _polynomial(p: Coefficients, power: int) -> Kernel | None:
    """p to this power, if p = a(x·z + r)ᵈ. Then γ is the dth root of a, and c = γr."""
    d = max(map(sum, p), default=0) // 2
    a = p.get((d, 0, d, 0), Fraction(0))
    if d == 0 or a <= 0:
        return None
    r = p.get((d - 1, 0, d - 1, 0), 0) / (d * a)
    powers = [(i, k - i) for k in range(0 if r else d, d + 1) for i in range(k + 1)]
    if len(p) != len(powers) or any(
        p.get((i, j, i, j)) != a * math.comb(d, i + j) * math.comb(i + j, i) * r ** (d - i - j)
        for i, j in powers
    ):
        return None
    if d == power == 1 and a == 1 and r == 0:
        return Linear()
    root = float(a) ** (1 / d)
    decimal = Fraction(f"{root:.14g}")  # so that the cube root of 0.001 is 0.1
    gamma = decimal if decimal**d == a else Fraction(root)
    return Polynomial(d * power, float(gamma), float(gamma * r))

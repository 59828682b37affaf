"""Which built-in kernel a typed κ(x, z) is, by comparing exact coefficients."""

import math
from fractions import Fraction

from playground.errors import InputError
from playground.formula.algebra import Coefficients, Expander
from playground.formula.terms import Term
from playground.maths.kernels import RBF, Kernel, Linear, Polynomial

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


def _rational(term: Term) -> Coefficients:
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

"""Numbers in LaTeX. A fraction is exact and stands after "="; a float stands after "≈"."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import TypeAlias

Number: TypeAlias = float | Fraction


def number(value: Number, digits: int = 4) -> str:
    if isinstance(value, Fraction):
        sign, top, bottom = "-" * (value < 0), abs(value.numerator), value.denominator
        return f"{sign}{top}" if bottom == 1 else rf"{sign}\tfrac{{{top}}}{{{bottom}}}"
    if math.isinf(value):
        return r"\infty"
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    if not exponent:
        return mantissa
    power = f"10^{{{int(exponent)}}}"
    return power if mantissa == "1" else rf"{mantissa}{{\times}}{power}"


def given(value: float) -> str:
    """A number that the user gave, with all its digits."""
    return number(value, digits=15)


def relation(value: Number) -> str:
    return "=" if isinstance(value, Fraction) else r"\approx"


def equals(value: Number) -> str:
    return f"{relation(value)} {number(value)}"


def vector(parts: Iterable[str]) -> str:
    return "(" + r",\ \allowbreak ".join(parts) + ")"


def surd(factor: Fraction, radicand: Fraction) -> str:
    """factor·√radicand, with the squares taken out of the root."""
    factor, rest = factor / radicand.denominator, radicand.numerator * radicand.denominator
    for root in (*range(2, 100), math.isqrt(rest)):
        while root > 1 and rest % root**2 == 0:
            factor, rest = factor * root, rest // root**2
    return number(factor) if rest == 1 or factor == 0 else times(factor, rf"\sqrt{{{rest}}}")


def times(factor: Number, symbol: str) -> str:
    written = number(factor)
    if not symbol:
        return written
    return {"1": symbol, "-1": f"-{symbol}"}.get(written, rf"{written}\,{symbol}")


def total(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ -", "- ") or "0"


def monomial(factors: tuple[int, ...]) -> str:
    powers = {axis: factors.count(axis) for axis in factors}
    return " ".join(
        f"x_{axis + 1}" + (f"^{{{power}}}" if power > 1 else "") for axis, power in powers.items()
    )


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """A Markdown table."""
    names = list(header)
    return "\n".join(f"| {' | '.join(row)} |" for row in (names, ["---"] * len(names), *rows))

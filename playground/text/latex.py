"""Numbers in LaTeX. A fraction is exact and stands after "="; a float stands after "≈"."""

import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from playground.text.numbers import rounded

Number: TypeAlias = float | Fraction

PLAIN_SYMBOLS = {"·": r"\cdot ", "−": "-", "‖": r"\Vert ", "exp": r"\exp", "ln": r"\ln"}


def number(value: Number, digits: int = 4) -> str:
    if isinstance(value, Fraction):
        sign, top, bottom = "-" * (value < 0), abs(value.numerator), value.denominator
        return f"{sign}{top}" if bottom == 1 else rf"{sign}\tfrac{{{top}}}{{{bottom}}}"
    if math.isinf(value):
        return r"\infty"
    return _scientific(rounded(value, digits))


def _scientific(text: str) -> str:
    mantissa, _, exponent = text.partition("e")
    if not exponent:
        return mantissa
    power = f"10^{{{int(exponent)}}}"
    return power if mantissa == "1" else rf"{mantissa}{{\times}}{power}"


def decimal(value: Number, digits: int = 4) -> str:
    """Like `number`, but 37/100 is 0.37: for what follows from the user's own decimals."""
    if isinstance(value, Fraction) and (quotient := _quotient(value)) == value:
        return f"{quotient:f}"
    return number(value, digits)


def _quotient(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator


def given(value: float) -> str:
    """A number that the user gave, with all its digits."""
    return number(value, digits=15)


def relation(value: Number) -> str:
    return "=" if isinstance(value, Fraction) else r"\approx"


def equals(value: Number) -> str:
    return f"{relation(value)} {number(value)}"


def vector(parts: Iterable[str]) -> str:
    return "(" + r",\ ".join(parts) + ")"


def surd(factor: Fraction, radicand: Fraction) -> str:
    """factor·√radicand, with the squares taken out of the root."""
    if max(radicand.numerator, radicand.denominator) > 10**40:  # too long to write in full
        return _scientific(f"{(_quotient(factor) * _quotient(radicand).sqrt()).normalize():.6g}")
    factor, rest = factor / radicand.denominator, radicand.numerator * radicand.denominator
    under_root = 1
    for divisor in range(2, min(rest + 1, 100)):
        while rest % divisor**2 == 0:
            factor, rest = factor * divisor, rest // divisor**2
        if rest % divisor == 0:
            under_root, rest = under_root * divisor, rest // divisor
    if math.isqrt(rest) ** 2 == rest:
        factor, rest = factor * math.isqrt(rest), 1
    written = number(factor) if factor.denominator < 1000 else decimal(factor)
    under_root *= rest
    return written if under_root == 1 or factor == 0 else term(written, rf"\sqrt{{{under_root}}}")


def times(factor: Number, symbol: str, digits: int = 4) -> str:
    return term(number(factor, digits), symbol)


def term(factor: str, symbol: str) -> str:
    """A factor that is already written, before a symbol. A factor of ±1 leaves only its sign."""
    if not symbol:
        return factor
    return {"1": symbol, "-1": f"-{symbol}"}.get(factor, rf"{factor}\,{symbol}")


def total(terms: Iterable[str]) -> str:
    """A sum of terms that are already written, each with its own sign."""
    return " + ".join(terms).replace("+ -", "- ") or "0"


def monomial(factors: tuple[int, ...]) -> str:
    """The product of the coordinates on these axes: (0, 0, 1) is x₁²x₂."""
    powers = {axis: factors.count(axis) for axis in factors}
    return " ".join(
        f"x_{axis + 1}" + (f"^{{{power}}}" if power > 1 else "") for axis, power in powers.items()
    )


def of_plain(formula: str) -> str:
    """LaTeX for the plain text of a built-in kernel, such as (0.5 x·z + 1)²."""
    for plain, command in PLAIN_SYMBOLS.items():
        formula = formula.replace(plain, command)
    formula = re.sub(r"[\d.]+e-?\d+", lambda match: _scientific(match[0]), formula)
    formula = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^{\g<0>}", formula)
    return unicodedata.normalize("NFKC", re.sub("[₀-₉]+", r"_{\g<0>}", formula))


def table(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """A Markdown table."""
    names = list(header)
    return "\n".join(f"| {' | '.join(row)} |" for row in (names, ["---"] * len(names), *rows))

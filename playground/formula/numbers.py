"""One number, typed as it is printed: 1/2, √2/3, 10^-1, or γ = 10⁻¹."""

import math
import re

from playground.errors import InputError
from playground.formula.errors import FormulaError
from playground.formula.evaluation import constant_value
from playground.formula.meaning.statement import read_constant
from playground.formula.syntax.spelling import respelled, symbol
from playground.text.language import _
from playground.text.numbers import number

QUOTED_CHARACTERS = 40
DECIMAL_COMMA = re.compile(r"(= *[0-9]+),([0-9]{1,2} *)$")  # "= 1,000" may be a thousand


def read_number(text: str, name: str = "") -> float:
    """A finite number, or InputError. With a `name`, the text may begin with "name ="."""
    left, equals, right = text.rpartition("=")
    if equals and not (name and symbol(respelled(left).plain) == symbol(name)):
        raise _not_a_number(text)
    return _value(right, typed=text)


def read_rbf_gamma(text: str) -> tuple[float, str]:
    """The RBF's γ, which may be given as σ or σ². If so, a sentence says how it was converted."""
    pointed = DECIMAL_COMMA.sub(r"\1.\2", text)
    if not re.search("σ|sigma", respelled(text).plain):
        return read_number(pointed, "γ"), ""
    left, _equals, right = pointed.partition("=")
    if symbol(respelled(left).plain) == "γ":  # γ = 1/2σ², σ = 2
        return _value(right, typed=text), ""
    if "," in left:  # 1/2σ², σ = 2
        return _value(pointed, typed=text), ""
    if _value(right, typed=text) <= 0:
        raise InputError(_("{name} must be greater than 0.", name="σ"))
    gamma = _value(f"1/(2σ^2), {pointed}", typed=text)
    note = _("{given} gives γ = 1/(2σ²) = {gamma}.", given=text.strip(), gamma=number(gamma, 6))
    return gamma, note


def _value(text: str, typed: str) -> float:
    try:
        value = constant_value(read_constant(text))
    except FormulaError:
        raise _not_a_number(typed) from None
    if not math.isfinite(value):
        raise _not_a_number(typed)
    return value


def _not_a_number(text: str) -> InputError:
    quoted = " ".join(text[:QUOTED_CHARACTERS].split()) + "…" * (len(text) > QUOTED_CHARACTERS)
    return InputError(
        _("“{text}” is not a finite number. Write it like -1.5, 1/3, √2/2 or 10^-3.", text=quoted)
    )

"""A term in LaTeX, with the brackets that its meaning needs and no others."""

import re

from playground.formula.algebra import Coefficients, Powers
from playground.formula.terms import FUNCTIONS, Term
from playground.text import latex

SUM, NEGATIVE, DOT, PRODUCT, POWER, ATOM = range(6)  # how tightly each holds together
STRENGTHS = {"+": SUM, "-": SUM, "negative": NEGATIVE, "·": DOT, "*": PRODUCT}
STRENGTHS |= dict.fromkeys({"/", "^", "min", "max", *FUNCTIONS} - {"abs"}, POWER)
SYMBOLS = {"pi": r"\pi", "x1": "x_1", "x2": "x_2", "z1": "z_1", "z2": "z_2"}


def typeset(term: Term) -> str:
    match term.name, term.parts:
        case name, ():
            return _number(name) if term.is_number else SYMBOLS.get(name, name)
        case "+" | "-" as sign, (a, b):
            right = _held(b, SUM if sign == "+" else DOT)
            return f"{typeset(a)} {sign} {bracketed(right) if right[0] == '-' else right}"
        case "negative", (a,):
            return f"-{_unsigned(_held(a, DOT))}"
        case "*", (a, b):
            left, right = _left_factor(a), _unsigned(_held(b, PRODUCT))
            is_numeral = re.match(r"[0-9]|\\frac", right)
            return rf"{left} \times {right}" if is_numeral else rf"{left}\,{right}"
        case "·", (a, b):
            return rf"{_left_factor(a)} \cdot {_held(b, ATOM)}"
        case "/", (Term("negative", (a,)), b):
            return rf"-\frac{{{typeset(a)}}}{{{typeset(b)}}}"
        case "/", (a, b):
            return rf"\frac{{{typeset(a)}}}{{{typeset(b)}}}"
        case "^", (a, b):
            return f"{_held(a, ATOM)}^{{{typeset(b)}}}"
        case "sqrt", (a,):
            return rf"\sqrt{{{typeset(a)}}}"
        case "abs", (a,):
            return rf"\lvert {typeset(a)} \rvert"
        case "norm" | "norm1" as name, (a,):
            return rf"\lVert {typeset(a)} \rVert" + "_1" * (name == "norm1")
    function = "ln" if term.name == "log" else term.name
    return f"\\{function}{bracketed(', '.join(map(typeset, term.parts)))}"


def monomial(powers: Powers) -> str:
    """In x₁ and x₂. It is empty for a constant."""
    return latex.monomial((0,) * powers[0] + (1,) * powers[1])


def polynomial(coefficients: Coefficients) -> str:
    return latex.total(latex.times(c, monomial(powers)) for powers, c in coefficients.items())


def as_factor(written: str, is_sum: bool) -> str:
    """Safe to write after a coefficient."""
    return bracketed(written) if is_sum or re.match(r"[-0-9]|\\t?frac", written) else written


def bracketed(written: str) -> str:
    return rf"\left({written}\right)" if r"\frac" in written else f"({written})"


def _held(term: Term, least: int) -> str:
    strength = PRODUCT if term.is_number and "e" in term.name else STRENGTHS.get(term.name, ATOM)
    return typeset(term) if strength >= least else bracketed(typeset(term))


def _left_factor(term: Term) -> str:
    return typeset(term) if term.name == "negative" else _held(term, PRODUCT)


def _unsigned(written: str) -> str:
    return bracketed(written) if written[0] == "-" else written


def _number(digits: str) -> str:
    mantissa, _, exponent = digits.partition("e")
    mantissa = "0" * mantissa.startswith(".") + mantissa.removesuffix(".")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa

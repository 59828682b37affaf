"""A term in LaTeX, with the brackets that its meaning needs and no others."""

import re

from playground.formula.algebra import Coefficients, Powers
from playground.formula.syntax.parsing import Definition
from playground.formula.syntax.spelling import GREEK, symbol
from playground.formula.terms import FUNCTIONS, MATRIX, Term
from playground.text import latex

SUM, NEGATIVE, DOT, PRODUCT, POWER, ATOM = range(6)  # how tightly each holds together
STRENGTHS = {"+": SUM, "negative": NEGATIVE, "·": DOT, "*": PRODUCT, "@": PRODUCT}
STRENGTHS |= dict.fromkeys({"/", "^", "min", "max", *FUNCTIONS} - {"abs"}, POWER)
SYMBOLS = {"pi": r"\pi", "x1": "x_1", "x2": "x_2", "z1": "z_1", "z2": "z_2"}
GREEK_COMMANDS = {letter: f"\\{name}" for name, letter in GREEK.items()}


def typeset(term: Term) -> str:
    if term.label:
        return term.label
    match term.name, term.parts:
        case name, ():
            return _number(name) if term.is_number else SYMBOLS.get(name, name)
        case "+", (first, *others):
            return " ".join([typeset(first), *map(_summand, others)])
        case "negative", (a,):
            return f"-{_unsigned(_held(a, DOT))}"
        case "@", (a, b) if a.is_vector:
            row = f"{_as_row(a)} {_held(b, ATOM)}"
            return row if term.is_transposed else rf"{bracketed(row)}^{{\top}}"
        case "*" | "@", (first, *others):
            return _left_factor(first) + "".join(map(_later_factor, others))
        case "·", (a, b) if _is_row_times_matrix(a) and not _has_matrix(b):
            return rf"{typeset(a)}\,{_held(b, ATOM)}"
        case "·", (a, b):
            return rf"{_left_factor(a)} \cdot {_held(b, ATOM)}"
        case "matrix", entries:
            return r"\begin{{pmatrix}} {} & {} \\ {} & {} \end{{pmatrix}}".format(
                *map(typeset, entries)
            )
        case "_1" | "_2" as subscript, (a,):
            return bracketed(typeset(a)) + subscript
        case "/", (Term(operation="negative", parts=(a,)), b):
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


def constant_name(name: str) -> str:
    """A `symbol`, such as σ_0 or degree, in LaTeX."""
    stem, _, index = name.partition("_")
    written = GREEK_COMMANDS.get(stem, stem if len(stem) == 1 else rf"\mathrm{{{stem}}}")
    return written + (index and f"_{{{index}}}")


def typeset_definition(definition: Definition, value: Term) -> str:
    name, _value, factor, power = definition
    raised = f"^{{{power:g}}}" * (power != 1)
    return f"{_number(factor or '')}{constant_name(symbol(name))}{raised} = {typeset(value)}"


def monomial(powers: Powers) -> str:
    """A product of powers of x₁ and x₂. It is empty for a constant."""
    return latex.monomial((0,) * powers[0] + (1,) * powers[1])


def polynomial(coefficients: Coefficients) -> str:
    return latex.total(latex.times(c, monomial(powers)) for powers, c in coefficients.items())


def as_factor(written: str, is_sum: bool) -> str:
    """With the brackets that it needs after a coefficient."""
    return bracketed(written) if is_sum or re.match(r"[-0-9]|\\t?frac", written) else written


def bracketed(written: str) -> str:
    return rf"\left({written}\right)" if re.search("frac|pmatrix", written) else f"({written})"


def _held(term: Term, least: int) -> str:
    """In brackets, unless it holds together at least this tightly."""
    is_scientific = term.is_number and "e" in term.operation
    strength = PRODUCT if is_scientific else STRENGTHS.get(term.operation, ATOM)
    return typeset(term) if strength >= least else bracketed(typeset(term))


def _summand(term: Term) -> str:
    if term.operation == "negative":
        return f"- {_unsigned(_held(term.parts[0], DOT))}"
    return f"+ {_unsigned(typeset(term))}"


def _left_factor(term: Term) -> str:
    return typeset(term) if term.operation == "negative" else _held(term, PRODUCT)


def _later_factor(term: Term) -> str:
    written = _unsigned(_held(term, ATOM if term.operation == "@" else PRODUCT))
    return rf" \times {written}" if re.match(r"[0-9]|\\frac", written) else rf"\,{written}"


def _as_row(vector: Term) -> str:
    """Transposed, with any coefficient in front: −½(x − z)ᵀ."""
    if _is_row_times_matrix(vector):
        return typeset(vector)
    if vector.operation == "*" and vector.parts[-1].is_vector:
        first, *others, last = vector.parts
        coefficient = _left_factor(first) + "".join(map(_later_factor, others))
        return rf"{coefficient}\,{_held(last, ATOM)}^{{\top}}"
    return rf"{_held(vector, ATOM)}^{{\top}}"


def _is_row_times_matrix(term: Term) -> bool:
    return term.operation == "@" and term.parts[0].is_vector and term.is_transposed


def _has_matrix(term: Term) -> bool:
    return term.size == MATRIX or any(map(_has_matrix, term.parts))


def _unsigned(written: str) -> str:
    return bracketed(written) if written[0] == "-" else written


def _number(digits: str) -> str:
    mantissa, _, exponent = digits.partition("e")
    mantissa = "0" * mantissa.startswith(".") + mantissa.removesuffix(".")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa

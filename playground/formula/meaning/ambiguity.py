"""Products that people read in two ways. Unless print has one custom, they are refused."""

from typing import NamedTuple

from playground.formula.errors import FormulaError
from playground.formula.syntax.parsing import Node, children, is_a, place, tokens
from playground.formula.terms import SCALAR, Term
from playground.text.language import _


class Factor(NamedTuple):
    """One factor or divisor of a product."""

    sign: str  # what stands before it: "*", "·", "/", or "" where it is left unwritten
    node: Node
    term: Term


def continues_divisor(dividend: Term, last: Factor, new: Factor, text: str) -> bool:
    """Whether `new` belongs under the line, as σ² does in ‖x − z‖²/2σ² and in 1/2σ².

    Only a named constant does. "1/2 σ²" may be half of σ², and is left to be refused.
    """
    base = new.term.parts[0] if new.term.operation == "^" else new.term
    is_named = bool(base.label or base.name == "pi") and new.term.is_constant
    is_half_of = dividend.is_constant and text[place(new.node) - 1].isspace()
    follows_divisor = last.sign == "/" and not new.sign and last.term.is_constant
    is_open = _has_open_exponent(_unsigned(last.node)) or _has_open_argument(_unsigned(last.node))
    return follows_divisor and is_named and new.term.size == SCALAR and not (is_half_of or is_open)


def require_one_reading(so_far: Term, last: Factor, new: Factor, text: str) -> None:
    """Refuse `new` if it is unclear what it multiplies. `so_far` is the product up to `last`."""
    before, at = _unsigned(last.node), place(new.node)
    unwritten = not new.sign
    if unwritten and _begins_with_number(new.node):
        message = _(
            "A number follows with no sign before it. Write ^ for a power, * for a product."
        )
    elif unwritten and last.sign == "/" and not _is_coefficient(so_far, new, text[at - 1]):
        message = _("It is not clear where the divisor ends. Write a/(b c) or (a/b) c.")
    elif unwritten and _has_open_exponent(before) and not _has_open_exponent(new.node):
        message = _("It is not clear where the exponent ends. Write e^(a b) or (e^a) b.")
    elif _has_open_argument(before) and not _is_function(new.node):
        message = _("It is not clear where the function's argument ends. Put brackets round it.")
    else:
        return
    raise FormulaError(message, at)


def require_no_outer_product(term: Term, allow_rows: bool) -> None:
    """Refuse x zᵀ where it may be a matrix. Code with points in rows writes it for x·z."""
    kinds = {(dot.parts[0].is_transposed, dot.parts[1].is_transposed) for dot in _dots(term)}
    if (False, True) in kinds and ((True, False) in kinds or not allow_rows):
        raise FormulaError(
            _("Here x zᵀ may be a matrix, which a formula cannot hold. Write x·z for a number.")
        )


def _dots(term: Term) -> list[Term]:
    return [term] * (term.name == "·") + [dot for part in term.parts for dot in _dots(part)]


def _unsigned(node: Node) -> Node:
    while is_a(node, "signed"):
        node = children(node)[-1]
    return node


def _begins_with_number(node: Node) -> bool:
    """Whether it is like the 2 of (x·z + 1)2, which is how a square comes out of a PDF."""
    return is_a(children(node)[0] if is_a(node, "power") else node, "NUMBER")


def _is_coefficient(fraction: Term, new: Factor, character_before: str) -> bool:
    """Whether the fraction is a factor of `new`, as in 1/2 x·z and 1/2‖x‖², unlike 1/2x₁."""
    set_apart = character_before.isspace() or is_a(tokens(new.node)[0], "OPEN_BAR")
    return fraction.is_constant and set_apart and not new.term.is_constant


def _has_open_exponent(node: Node) -> bool:
    """Whether an exponent might go on, as in e^2x₁ and 2^-x₁z₁, but not in x₁^2x₂ or 10^-1γ."""
    if not is_a(node, "power"):
        return False
    base, exponent = children(node)
    if is_a(_unsigned(exponent), "group") or (base == "10" and is_a(_unsigned(exponent), "NUMBER")):
        return False
    return base == "e" or not is_a(exponent, "NUMBER")


def _has_open_argument(node: Node) -> bool:
    """Whether an argument might go on, as in sin 2x₁ and √x₁z₁, but not in √2 x₁."""
    if not is_a(node, "bare"):
        return False
    function, argument = children(node)
    return not (function == "sqrt" and is_a(argument, "NUMBER"))


def _is_function(node: Node) -> bool:
    return is_a(node, "bare") or is_a(node, "call")

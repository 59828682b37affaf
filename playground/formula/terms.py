"""What a formula means, whichever way it was spelled: a tree of numbers and vectors."""

from dataclasses import dataclass, replace

from playground.formula.errors import FormulaError
from playground.text.language import _

MAX_DEPTH = 120
MAX_POWER = 100
MAX_NUMBER = 1e300

FUNCTIONS = (
    *("exp", "log", "sqrt", "abs"),
    *("sin", "cos", "tan", "sinh", "cosh", "tanh", "arcsin", "arccos", "arctan"),
)


@dataclass(frozen=True)
class Term:
    """An operation on its parts. Without parts it is x, z, x1, x2, z1, z2, pi, e or a number."""

    name: str
    parts: tuple["Term", ...] = ()
    is_vector: bool = False
    is_transposed: bool = False
    depth: int = 0

    @property
    def is_number(self) -> bool:
        return self.name[0] in "0123456789."

    @property
    def is_constant(self) -> bool:
        return self.name[0] not in "xz" and all(part.is_constant for part in self.parts)


def number(digits: str, at: int) -> Term:
    if float(digits) > MAX_NUMBER:
        raise FormulaError(_("A number in the formula is too large. Keep it within 1e300."), at)
    return Term(digits.lower() if float(digits) else "0")


def applied(name: str, *parts: Term, at: int) -> Term:
    """The only way to combine terms, so no tree mixes up numbers and vectors."""
    vectors = tuple(part.is_vector for part in parts)
    depth = 1 + max(part.depth for part in parts)
    require_shallow(depth, at)
    match name, vectors:
        case "^", _ if parts[1].is_number and float(parts[1].name) > MAX_POWER:
            message = _(
                "A power in the formula is too large. Keep it within {most}.", most=MAX_POWER
            )
        case ("·", (True, True)) | ("norm" | "norm1", (True,)):
            return Term(name, parts, depth=depth)
        case "*", (True, True) if parts[0].is_transposed != parts[1].is_transposed:
            return Term("·", parts, depth=depth)
        case "*", (True, True):
            message = _("Two vectors can be multiplied in more than one way. Write x·z or xᵀz.")
        case "·", _:
            return applied("*", *parts, at=at)
        case "norm" | "norm1", _:
            return Term("abs", parts, depth=depth)
        case ("+" | "-", (True, True)) | ("*", _) | ("/", (_, False)) | ("negative", _):
            transposed = any(part.is_transposed for part in parts)
            return Term(name, parts, any(vectors), transposed, depth)
        case _ if not any(vectors):
            return Term(name, parts, depth=depth)
        case "^", (True, False):
            message = _(
                "A vector has no power. Write (x·z)^2, ‖x − z‖^2, or x1^2 for one coordinate."
            )
        case _:
            message = _(
                "A vector stands where a number is needed. Make a number of it with x·z, "
                "‖x − z‖ or x1, and put brackets round a whole exponent, divisor or argument."
            )
    raise FormulaError(message, at)


def transposed(term: Term, at: int) -> Term:
    if not term.is_vector:
        raise FormulaError(_("Only a vector can be transposed, and this is a number."), at)
    return replace(term, is_transposed=not term.is_transposed)


def coordinate(term: Term, axis: int) -> Term:
    """Coordinate 1 or 2 of a vector. A number stays as it is."""
    if not term.is_vector:
        return term
    if not term.parts:
        return Term(f"{term.name}{axis}")
    return Term(term.name, tuple(coordinate(part, axis) for part in term.parts), depth=term.depth)


def require_shallow(depth: int, at: int) -> None:
    if depth > MAX_DEPTH:
        raise FormulaError(_("The formula is nested too deeply. Simplify it."), at)

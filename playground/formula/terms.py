"""What a formula means, whichever way it was spelled: a tree of numbers, vectors and matrices."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TypeVar

from playground.formula.errors import FormulaError, ShapeError
from playground.text.language import _

MAX_DEPTH = 120
MAX_NODES = 5_000  # definitions that use each other could multiply a short text without end
MAX_POWER = 100
MAX_NUMBER = 1e300

FUNCTIONS = (
    *("exp", "log", "sqrt", "abs"),
    *("sin", "cos", "tan", "sinh", "cosh", "tanh", "arcsin", "arccos", "arctan"),
)
SCALAR, VECTOR, MATRIX = 1, 2, 4  # how many numbers a term holds

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Term:
    """An operation on its parts. Without parts it is x, z, x1, x2, z1, z2, pi, e or a number.

    "+" and "*" take any number of parts. "·" is the dot product, "@" a product with a matrix,
    "matrix" lists four entries row by row, and "_1" and "_2" pick a vector's coordinate.
    """

    name: str
    parts: tuple["Term", ...] = ()
    size: int = SCALAR
    is_transposed: bool = False
    label: str = field(default="", compare=False)  # in LaTeX, if the user gave it a name

    @property
    def is_vector(self) -> bool:
        return self.size == VECTOR

    @property
    def is_number(self) -> bool:
        return self.name[0] in "0123456789."

    @property
    def operation(self) -> str:
        """Its name, or "" where a label hides how it is made."""
        return "" if self.label else self.name

    @cached_property
    def is_constant(self) -> bool:
        return self.name[0] not in "xz" and all(part.is_constant for part in self.parts)

    @cached_property
    def depth(self) -> int:
        return max((part.depth + 1 for part in self.parts), default=0)

    @cached_property
    def nodes(self) -> int:
        return 1 + sum(part.nodes for part in self.parts)


def number(digits: str, at: int) -> Term:
    if float(digits) > MAX_NUMBER:
        raise FormulaError(_("A number in the formula is too large. Keep it within 1e300."), at)
    return Term(digits.lower() if float(digits) else "0")


def applied(name: str, *parts: Term, at: int) -> Term:
    """An operation on terms of the shapes that it takes. `at` is its place, for an error."""
    term = _combined(name, parts, at)
    if term.name in ("+", "*") and parts[0].operation == term.name:  # a long sum stays flat
        term = replace(term, parts=(*parts[0].parts, *parts[1:]))
    require_shallow(term.depth, at)
    if term.nodes > MAX_NODES:
        raise FormulaError(_("Written out in full, the formula is too long. Simplify it."), at)
    return term


def _combined(name: str, parts: tuple[Term, ...], at: int) -> Term:
    sizes = tuple(part.size for part in parts)
    is_transposed = any(part.is_transposed for part in parts)
    match name, sizes:
        case "^", _ if parts[1].is_number and float(parts[1].name) > MAX_POWER:
            message = _(
                "A power in the formula is too large. Keep it within {most}.", most=MAX_POWER
            )
            raise FormulaError(message, at)
        case "matrix", (1, 1, 1, 1):
            return Term(name, parts, MATRIX)
        case ("·", (2, 2)) | ("norm" | "norm1", (2,)):
            return Term(name, parts)
        case "*", (2, 2) if parts[0].is_transposed != parts[1].is_transposed:
            return Term("·", parts)
        case "*", (2, 2):
            message = _("Two vectors can be multiplied in more than one way. Write x·z or xᵀz.")
        case "·", (2, 4):  # x·Mz is xᵀMz
            return Term("@", parts, VECTOR, is_transposed=True)
        case "*" | "·", (2, 4) | (4, 2) | (4, 4):
            return Term("@", parts, min(sizes), is_transposed)
        case "·", _:
            return _combined("*", parts, at)
        case "norm" | "norm1", (1,):
            return Term("abs", parts)
        case ("+", (2, 2) | (4, 4)) | ("*", _) | ("/", (_, 1)) | ("negative", _):
            return Term(name, parts, max(sizes), is_transposed)
        case "^", (4, 1) if parts[1] == Term("negative", (Term("1"),)):
            return _inverse(parts[0], at)
        case _ if max(sizes) == SCALAR:
            return Term(name, parts)
        case _ if MATRIX in sizes:
            message = _("A matrix stands where it cannot. Use it as in xᵀMz or φ(x) = Mx.")
        case "^", (2, 1):
            message = _(
                "A vector has no power. Write (x·z)^2, ‖x − z‖^2, or x1^2 for one coordinate."
            )
        case _:
            message = _(
                "A vector stands where a number is needed. Make a number of it with x·z, "
                "‖x − z‖ or x1, and put brackets round a whole exponent, divisor or argument."
            )
    raise ShapeError(message, at)


def transposed(term: Term, at: int) -> Term:
    if term.size == MATRIX:
        a, b, c, d = _entries(term, at)
        return Term("matrix", (a, c, b, d), MATRIX, label=_raised(term.label, r"\top"))
    if not term.is_vector:
        raise ShapeError(_("Only a vector can be transposed, and this is a number."), at)
    return replace(term, is_transposed=not term.is_transposed)


def _inverse(matrix: Term, at: int) -> Term:
    def minus(term: Term) -> Term:
        return Term("negative", (term,))

    a, b, c, d = _entries(matrix, at)
    determinant = Term("+", (Term("*", (a, d)), minus(Term("*", (b, c)))))
    entries = tuple(Term("/", (entry, determinant)) for entry in (d, minus(b), minus(c), a))
    return Term("matrix", entries, MATRIX, label=_raised(matrix.label, "-1"))


def _entries(matrix: Term, at: int) -> tuple[Term, ...]:
    if matrix.name != "matrix":
        message = _("Write out this matrix's four entries before transposing or inverting it.")
        raise FormulaError(message, at)
    return matrix.parts


def _raised(label: str, exponent: str) -> str:
    return label and (f"({label})" if "^" in label else label) + f"^{{{exponent}}}"


def coordinate(term: Term, axis: int) -> Term:
    """Coordinate 1 or 2 of a vector. A number stays as it is."""
    if not term.is_vector:
        return term
    if term.operation in ("@", ""):
        return Term(f"_{axis}", (term,))
    if not term.parts:
        return Term(f"{term.name}{axis}")
    return Term(term.name, tuple(coordinate(part, axis) for part in term.parts))


def matrix_product(
    left: Sequence[Entry],
    right: Sequence[Entry],
    dot: Callable[[Sequence[Entry], Sequence[Entry]], Entry],
) -> list[Entry]:
    """Rows times columns. Each side is a vector's two entries or a matrix's four, row by row."""
    rows = [left[:2], left[2:]] if len(left) == MATRIX else [left]
    columns = [right[::2], right[1::2]] if len(right) == MATRIX else [right]
    return [dot(row, column) for row in rows for column in columns]


def require_shallow(depth: int, at: int) -> None:
    if depth > MAX_DEPTH:
        raise FormulaError(_("The formula is nested too deeply. Simplify it."), at)

"""From a parse tree to a term. Each rule of the grammar has a method of the same name."""

import re
from dataclasses import dataclass, field, replace

from lark import Token, Tree

from playground.formula import terms
from playground.formula.errors import FormulaError, ShapeError
from playground.formula.evaluation import is_finite
from playground.formula.meaning.ambiguity import Factor, continues_divisor, require_one_reading
from playground.formula.meaning.names import INDICES, Axes, Names
from playground.formula.syntax.parsing import Definition, Node, children, is_a, place
from playground.formula.syntax.spelling import symbol
from playground.formula.terms import Term, applied
from playground.formula.typesetting import constant_name
from playground.text.language import _

MAX_NESTED_SUMS = 2  # each one doubles the work

SIGNS = {"*": "*", ".*": "*", "/": "/", "./": "/", "·": "·", ".": "·", "@": "·", "%*%": "·"}
SYNONYMS = {
    **{"ln": "log", "fabs": "abs", "minimum": "min", "maximum": "max", "t": "transpose"},
    **{"asin": "arcsin", "acos": "arccos", "atan": "arctan"},
    **{"pow": "^", "power": "^", "dot": "·", "inner": "·", "matmul": "·"},
}
NORMS = {"1": "norm1", "2": "norm"}
MINUS_ONE = Term("negative", (Term("1"),))


@dataclass(frozen=True)
class TermBuilder:
    """Reads a node in its context: the names, and the sums and definitions that it stands in."""

    names: Names
    axes: Axes = field(default_factory=dict)
    sums: int = 0
    depth: int = 0
    defining: tuple[str, ...] = ()

    def read(self, node: Node) -> Term:
        node = unbracketed(node)
        terms.require_shallow(self.depth, place(node))
        inner = replace(self, depth=self.depth + 1)
        if isinstance(node, Tree):
            return getattr(inner, node.data)(*node.children)
        if node.type == "NUMBER":
            return terms.number(node, place(node))
        if definition := self.names.statement.definitions.get(symbol(node)):
            return inner.defined(definition)
        return self.names.term(node, self.axes)

    def defined(self, definition: Definition) -> Term:
        """The value of a defined name, which is √2 for σ where σ² = 2."""
        name, at = symbol(definition.name), place(definition.name)
        if name in self.defining:
            raise FormulaError(_("{name} is defined by itself. Give it a number.", name=name), at)
        term = replace(self, defining=(*self.defining, name)).read(definition.value)
        if definition.factor:
            term = applied("/", term, self.read(definition.factor), at=at)
        if definition.power == 2:
            term = applied("sqrt", term, at=at)
        elif definition.power == -1:
            term = applied("^", term, MINUS_ONE, at=at)
        if term.is_constant and not is_finite(term):
            raise FormulaError(_("{name} has no finite value. Check it.", name=name), at)
        return replace(term, label=constant_name(name))

    def sum(self, first: Node, *rest: Node) -> Term:
        total = self.read(first)
        for sign, node in zip(rest[::2], rest[1::2], strict=True):
            total = applied("+", total, self.signed(sign, node), at=place(sign))
        return total

    def product(self, first: Node, *rest: Node) -> Term:
        text, last, sign = self.names.statement.text, Factor("", first, self.read(first)), ""
        total = before_last = last.term
        for node in rest:
            if is_a(node, "TIMES") or is_a(node, "AT"):
                sign = SIGNS[str(node)]
                if sign == "·":
                    self._require_whole_vectors(node)
                continue
            new = Factor(sign, node, self.read(node))
            if continues_divisor(before_last, last, new, text):
                new = Factor("/", node, applied("*", last.term, new.term, at=place(node)))
            else:
                require_one_reading(total, last, new, text)
                before_last = total
            total = applied(new.sign or "*", before_last, new.term, at=place(node))
            last, sign = new, ""
        return total

    def signed(self, sign: Node, node: Node) -> Term:
        term = self.read(node)
        return applied("negative", term, at=place(sign)) if sign == "-" else term

    def power(self, base: Node, exponent: Node) -> Term:
        if is_a(exponent, "subscripted"):  # x^2_1 is x_1^2
            exponent, subscript = children(exponent)
            base = Tree("subscripted", [base, subscript])
        return self._raised(self.read(base), self.read(exponent), place(exponent))

    def fraction(self, command: Token, top: Node, bottom: Node) -> Term:
        return applied("/", self.read(top), self.read(bottom), at=place(command))

    def transposed(self, node: Node, mark: Token) -> Term:
        return terms.transposed(self.read(node), place(mark))

    def subscripted(self, node: Node, subscript: Token) -> Term:
        digit = subscript.strip("_{}")
        if digit in NORMS and is_a(node, "bars"):
            bar, inside = children(node)
            return self.bars(bar, inside, NORMS[digit])
        if digit in NORMS and (term := self.read(node)).is_vector:
            return terms.coordinate(term, int(digit))
        message = _("Only a vector or a norm takes a subscript, and it must be 1 or 2.")
        raise ShapeError(message, place(subscript))

    def bars(self, bar: Node, node: Node, name: str = "norm") -> Term:
        while is_a(node, "bars"):
            self._require_whole_vectors(bar)
            node = children(node)[1]
        return applied(name, self.read(node), at=place(bar))

    def angles(self, bracket: Token, *items: Node) -> Term:
        parts = [self.read(item) for item in items]
        if [part.is_vector for part in parts] != [True, True]:
            raise ShapeError(_("Angle brackets take two vectors, as in <x, z>."), place(bracket))
        return applied("·", *parts, at=place(bracket))

    def group(self, bracket: Token, *items: Node) -> Term:
        """Two rows of two are a matrix. One item in brackets never gets here."""
        has_rows = items and all(is_a(row, "group") and len(children(row)) > 2 for row in items)
        if has_rows or (self.defining and len(items) > 2):
            rows = [children(row)[1:] for row in items]
            if list(map(len, rows)) != [2, 2]:
                raise FormulaError(_("A matrix must be 2×2, like [2 1; 1 2]."), place(bracket))
            return applied("matrix", *map(self.read, rows[0] + rows[1]), at=place(bracket))
        message = _(
            "These brackets must hold one value. Write decimals with a point, a dot product as "
            "x·z, and a feature map as φ(x) = (x1, x1^2)."
        )
        raise FormulaError(message, place(bracket))

    def call(self, function: Token, group: Node) -> Term:
        return self.bare(function, *children(group)[1:])

    def method(self, owner: Node, function: Token, group: Node) -> Term:
        return self.bare(function, owner, *children(group)[1:])

    def function_power(self, function: Token, group: Node) -> Term:
        name, exponent = (part.strip(" {}") for part in function.split("^"))
        value = self.call(function.update(value=name), group)
        return applied("^", value, Term(exponent), at=place(function))

    def bare(self, function: Token, *arguments: Node) -> Term:
        name, at = function.lower().lstrip("."), place(function)
        name = SYNONYMS.get(name, name)
        if name in ("norm", "·"):
            self._require_whole_vectors(function)
        match name, arguments:
            case "sum", [node]:
                return self._over_axes(("", *INDICES), node, at)
            case "transpose", [node]:
                return self.transposed(node, function)
            case "diag", [node] if len(children(unbracketed(node))) == 3 and is_a(node, "group"):
                return self.bare(function, *children(unbracketed(node))[1:])
            case "diag", [first, second]:
                entries = (self.read(first), Term("0"), Term("0"), self.read(second))
                return applied("matrix", *entries, at=at)
            case "inv", [node]:
                return self._raised(self.read(node), MINUS_ONE, at)
            case "square", [node]:
                return applied("^", self.read(node), Term("2"), at=at)
            case "norm", [node]:
                return applied(name, self.read(node), at=at)
            case "norm", [node, Token() as order] if order in NORMS:
                return applied(NORMS[order], self.read(node), at=at)
            case "min" | "max" | "^" | "·", [first, second]:
                return applied(name, self.read(first), self.read(second), at=at)
            case _, [node] if name in terms.FUNCTIONS:
                return applied(name, self.read(node), at=at)
        message = _(
            "{name} cannot take these arguments. Check the commas: decimals have a point.",
            name=function.lstrip("."),
        )
        raise FormulaError(message, at)

    def sigma(self, sign: Token, node: Node) -> Term:
        index = re.match(r"Σ_\{?(\w)", sign)
        return self._over_axes((index[1],) if index else INDICES, node, place(sign))

    def _raised(self, base: Term, exponent: Term, at: int) -> Term:
        power = applied("^", base, exponent, at=at)
        if power.size == terms.MATRIX and power.is_constant and not is_finite(power):
            raise FormulaError(_("This matrix has no inverse. Check its entries."), at)
        return power

    def _over_axes(self, indices: tuple[str, ...], node: Node, at: int) -> Term:
        """A sum over the coordinates is written out as its two terms."""
        if self.sums == MAX_NESTED_SUMS:
            raise FormulaError(_("The formula has too many sums inside sums. Simplify it."), at)
        inside = replace(self, sums=self.sums + 1)
        first, second = (
            replace(inside, axes={**self.axes, **dict.fromkeys(indices, axis)}).read(node)
            for axis in (1, 2)
        )
        if first == second:
            message = _("A sum runs over the coordinates, as in sum(x * z) or Σ_i x_i z_i.")
            raise FormulaError(message, at)
        return applied("+", first, second, at=at)

    def _require_whole_vectors(self, node: Node) -> None:
        if "" in self.axes:
            message = _("Inside sum( ), x and z go one coordinate at a time. Use * and abs there.")
            raise FormulaError(message, place(node))


def unbracketed(node: Node) -> Node:
    while is_a(node, "group") and len(children(node)) == 2:
        node = children(node)[1]
    return node

"""From a parse tree to a term. Each rule of the grammar has a method of the same name."""

import re
from dataclasses import dataclass, field, replace

from lark import Token, Tree

from playground.formula import terms
from playground.formula.ambiguity import Factor, require_one_reading
from playground.formula.errors import FormulaError
from playground.formula.names import INDICES, Axes, Names
from playground.formula.parsing import Node, children, is_a, place
from playground.formula.terms import Term, applied
from playground.text.language import _

MAX_NESTED_SUMS = 2  # each one doubles the work

SIGNS = {"*": "*", ".*": "*", "/": "/", "./": "/", "·": "·", ".": "·", "@": "·", "%*%": "·"}
SYNONYMS = {
    **{"ln": "log", "fabs": "abs", "minimum": "min", "maximum": "max", "t": "transpose"},
    **{"asin": "arcsin", "acos": "arccos", "atan": "arctan"},
    **{"pow": "^", "power": "^", "dot": "·", "inner": "·", "matmul": "·"},
}
NORMS = {"1": "norm1", "2": "norm"}


@dataclass(frozen=True)
class TermBuilder:
    names: Names
    axes: Axes = field(default_factory=dict)
    sums: int = 0
    depth: int = 0

    def read(self, node: Node) -> Term:
        node = unbracketed(node)
        terms.require_shallow(self.depth, place(node))
        inner = replace(self, depth=self.depth + 1)
        if isinstance(node, Tree):
            return getattr(inner, node.data)(*node.children)
        if node.type == "NUMBER":
            return terms.number(node, place(node))
        if node in self.names.statement.definitions:
            return inner.read(self.names.statement.definitions[node])
        return self.names.term(node, self.axes)

    def sum(self, first: Node, *rest: Node) -> Term:
        total = self.read(first)
        for sign, node in zip(rest[::2], rest[1::2], strict=True):
            total = applied(str(sign), total, self.read(node), at=place(sign))
        return total

    def product(self, first: Node, *rest: Node) -> Term:
        last = Factor("", first, self.read(first))
        total, sign = last.term, ""
        for node in rest:
            if is_a(node, "TIMES") or is_a(node, "AT"):
                sign = SIGNS[str(node)]
                if sign == "·":
                    self._require_whole_vectors(node)
                continue
            new = Factor(sign, node, self.read(node))
            require_one_reading(total, last, new, self.names.statement.text)
            total = applied(sign or "*", total, new.term, at=place(node))
            last, sign = new, ""
        return total

    def signed(self, sign: Token, node: Node) -> Term:
        term = self.read(node)
        return applied("negative", term, at=place(sign)) if sign == "-" else term

    def power(self, base: Node, exponent: Node) -> Term:
        if is_a(exponent, "subscripted"):  # x^2_1 is x_1^2
            exponent, subscript = children(exponent)
            base = Tree("subscripted", [base, subscript])
        return applied("^", self.read(base), self.read(exponent), at=place(exponent))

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
        raise FormulaError(message, place(subscript))

    def bars(self, bar: Node, node: Node, name: str = "norm") -> Term:
        while is_a(node, "bars"):
            self._require_whole_vectors(bar)
            node = children(node)[1]
        return applied(name, self.read(node), at=place(bar))

    def angles(self, bracket: Token, *items: Node) -> Term:
        parts = [self.read(item) for item in items]
        if [part.is_vector for part in parts] != [True, True]:
            raise FormulaError(_("Angle brackets take two vectors, as in <x, z>."), place(bracket))
        return applied("·", *parts, at=place(bracket))

    def group(self, bracket: Token, *items: Node) -> Term:
        """One item in brackets never gets here."""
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

    def sigma(self, symbol: Token, node: Node) -> Term:
        index = re.match(r"Σ_\{?(\w)", symbol)
        return self._over_axes((index[1],) if index else INDICES, node, place(symbol))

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

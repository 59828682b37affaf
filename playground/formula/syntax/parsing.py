"""From text to a parse tree whose tokens know their place in the text as typed."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark.lark import PostLex

from playground.formula.errors import FormulaError
from playground.formula.syntax.clauses import (
    with_definitions_last,
    with_points_apart,
    without_equation_number,
)
from playground.formula.syntax.spelling import respelled, symbol
from playground.limits import MAX_FORMULA_CHARACTERS
from playground.text.language import _

Node: TypeAlias = Tree[Token] | Token

OPENING = {"OPEN_ROUND", "OPEN_SQUARE", "OPEN_CURLY", "OPEN_ANGLE", "OPEN_BAR"}
CLOSING = {"RPAR", "RSQB", "RBRACE", "MORETHAN", "_CLOSE_BAR"}
ENDING_A_VALUE = CLOSING | {"NUMBER", "NAME", "TRANSPOSE", "SUBSCRIPT"}
FLATTENED_POWER = re.compile(r"(?:^|[=*·]) *10(-)[0-9]+ *(?:,|\.? *$)")  # 10⁻¹, copied from a PDF


class Definition(NamedTuple):
    """factor · name ^ power = value, as in 2σ² = 1."""

    name: Token
    value: Node
    factor: Token | None = None
    power: float = 1


class Statement(NamedTuple):
    """A parsed formula: its two sides, and what was written beside it."""

    text: str
    left: Node | None
    right: Node
    definitions: dict[str, Definition]  # by `symbol`
    equation_number: str

    @property
    def names(self) -> list[Token]:
        """Every name that is used, in the definitions' values too."""
        values = [self.right, *(definition.value for definition in self.definitions.values())]
        return [name for value in values for name in tokens(value, "NAME")]

    @property
    def undefined_names(self) -> list[Token]:
        return [name for name in self.names if symbol(name) not in self.definitions]


class Bars(PostLex):
    """A bar closes if it follows a value inside an open bar, which no LALR grammar can say.

    ‖v‖ is read as | |v| |, which has the same value.
    """

    always_accept = ("BAR",)

    def process(self, stream: Iterator[Token]) -> Iterator[Token]:
        inside, after_value = [""], False
        for token in stream:
            if token.type == "BAR":
                ends = {"OPEN_BAR": "_CLOSE_BAR", "OPEN_ANGLE": "COMMA"} if after_value else {}
                token.type = ends.get(inside[-1], "OPEN_BAR")
            if token.type in OPENING:
                inside.append(token.type)
            elif token.type in CLOSING and len(inside) > 1:
                inside.pop()
            after_value = token.type in ENDING_A_VALUE
            yield token


@cache
def _parser() -> Lark:
    return Lark.open(
        "grammar.lark",
        rel_to=__file__,
        parser="lalr",
        lexer="basic",
        postlex=Bars(),
        maybe_placeholders=False,
    )


def parse(text: str) -> Statement:
    if len(text) > MAX_FORMULA_CHARACTERS:
        raise FormulaError(
            _(
                "The formula is longer than {most} characters. Shorten it.",
                most=MAX_FORMULA_CHARACTERS,
            )
        )
    call = _parser().get_terminal("CALL").pattern.to_regexp()
    unnumbered, equation_number = without_equation_number(respelled(text), call)
    plain, origins = with_definitions_last(with_points_apart(unnumbered))
    if not plain.strip():
        raise FormulaError(_("The formula is empty. Type one, such as (x·z + 1)^2."))
    if flattened := FLATTENED_POWER.search(plain):
        message = _("This may be a power of ten that lost its superscript. Write it like 10^-1.")
        raise FormulaError(message, origins[flattened.start(1)])
    try:
        tree = _parser().parse(plain)
    except UnexpectedCharacters as error:
        position = origins[error.pos_in_stream or 0]
        message = _(
            "The formula cannot contain {character} there. Remove it.",
            character=repr(text[position]).replace("\\\\", "\\"),
        )
        raise FormulaError(message, position) from None
    except UnexpectedToken as error:
        if comma := re.search(r"= *-?[0-9]+(,)[0-9]+ *(,|$)", plain):
            message = _("Write decimals with a point, as in 0.5.")
            raise FormulaError(message, origins[comma.start(1)]) from None
        if error.token.type == "$END":
            message = _("The formula ends too soon. Close its brackets, or add what is missing.")
            raise FormulaError(message, len(text)) from None
        if error.token.type == "_EQUALS":
            message = _("This = is out of place. Type one equation, like {κ}(x, z) = (x·z)^2.")
        else:
            message = _("The formula cannot be read. Check its brackets and operators.")
        raise FormulaError(message, origins[error.token.start_pos or 0]) from None
    for token in tokens(tree):
        token.start_pos, token.end_pos = origins[place(token)], origins[token.end_pos or 0]
    parts = tree.children
    left = parts.pop(0) if is_a(parts[0], "left") else None
    statement = Statement(text, left, parts[0], {}, equation_number)
    for definition in map(_definition, parts[1:]):
        name = definition.name
        if statement.definitions.setdefault(symbol(name), definition) is not definition:
            raise FormulaError(_("{name} is defined twice. Remove one.", name=name), place(name))
    used = set(map(symbol, statement.names))
    for name, *_rest in statement.definitions.values():
        if symbol(name) not in used:
            message = _("{name} is given a number, but the formula does not use it.", name=name)
            raise FormulaError(message, place(name))
    return statement


def _definition(node: Node) -> Definition:
    defined, value = children(node)
    first, last = children(defined)[0], children(defined)[-1]
    (name,) = tokens(defined, "NAME")
    power = "".join(tokens(last)).lstrip("{") if is_a(last, "exponent") else "1"
    if float(power) not in (1, 2, -1) or "/" in "".join(tokens(defined, "TIMES")):
        raise FormulaError(_("Define {name} itself, or its square.", name=name), place(name))
    factor = tokens(first)[0] if is_a(first, "NUMBER") else None
    return Definition(name, value, factor, float(power))


def is_a(node: Node, kind: str) -> bool:
    return (node.type if isinstance(node, Token) else node.data) == kind


def children(node: Node) -> list[Node]:
    return [] if isinstance(node, Token) else node.children


def tokens(node: Node | None, kind: str = "") -> list[Token]:
    """The tokens in the order of the text. It loops, since the tree may be too deep to recurse."""
    found, waiting = [], [] if node is None else [node]
    while waiting:
        node = waiting.pop()
        waiting += reversed(children(node))
        if isinstance(node, Token) and kind in ("", node.type):
            found.append(node)
    return found


def place(node: Node) -> int:
    """Where the node begins in the text as typed."""
    while not isinstance(node, Token):
        node = node.children[0]
    return node.start_pos or 0

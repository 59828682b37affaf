"""From text to a parse tree whose tokens know their place in the text as typed."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken
from lark.lark import PostLex

from playground.formula.errors import FormulaError
from playground.formula.spelling import respelled
from playground.text.language import _

Node: TypeAlias = Tree[Token] | Token

OPENING = {"OPEN_ROUND", "OPEN_SQUARE", "OPEN_CURLY", "OPEN_ANGLE", "OPEN_BAR"}
CLOSING = {"RPAR", "RSQB", "RBRACE", "MORETHAN", "_CLOSE_BAR"}
ENDING_A_VALUE = CLOSING | {"NUMBER", "NAME", "TRANSPOSE", "SUBSCRIPT"}


class Statement(NamedTuple):
    text: str
    left: Node | None
    right: Node
    definitions: dict[Token, Node]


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
    plain, origins = respelled(text)
    if not plain.strip():
        raise FormulaError(_("The formula is empty. Type one, such as (x·z + 1)^2."))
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
    definitions = {tokens(name)[0]: value for name, value in map(children, parts[1:])}
    for name in definitions:
        if name not in tokens(parts[0]):
            message = _("{name} is given a number, but the formula does not use it.", name=name)
            raise FormulaError(message, place(name))
    return Statement(text, left, parts[0], definitions)


def is_a(node: Node, kind: str) -> bool:
    return (node.type if isinstance(node, Token) else node.data) == kind


def children(node: Node) -> list[Node]:
    return [] if isinstance(node, Token) else node.children


def tokens(node: Node | None, kind: str = "") -> list[Token]:
    """In the order of the text. A loop, because the tree's depth has not been checked yet."""
    found, waiting = [], [] if node is None else [node]
    while waiting:
        node = waiting.pop()
        waiting += reversed(children(node))
        if isinstance(node, Token) and kind in ("", node.type):
            found.append(node)
    return found


def place(node: Node) -> int:
    while not isinstance(node, Token):
        node = node.children[0]
    return node.start_pos or 0

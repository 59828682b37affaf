"""The formula as a whole: its left-hand side says whether it is κ or φ, and names the points."""

import re

from playground.formula.ambiguity import require_no_outer_product
from playground.formula.errors import FormulaError
from playground.formula.names import FEATURE_MAP, Names, X, Z, key, usual_pair
from playground.formula.parsing import Node, Statement, children, is_a, place, tokens
from playground.formula.reading import TermBuilder, unbracketed
from playground.formula.terms import Term, coordinate
from playground.text.language import _

MAX_FEATURES = 10


def is_feature_map(statement: Statement) -> bool:
    if heads := tokens(statement.left, "HEAD"):
        return bool(FEATURE_MAP.match(heads[0]))
    is_list = is_a(_list(statement.right), "group")
    return statement.left is not None and (is_list or len(_arguments(statement)) == 1)


def kernel(statement: Statement) -> Term:
    arguments = _arguments(statement) or usual_pair(statement)
    if len(arguments) != 2 or arguments[0] == arguments[1]:
        raise _wrong_left_side(statement)
    names = Names(statement, dict(zip(arguments, (X, Z), strict=True)))
    _require_second_point(names)
    term = TermBuilder(names).read(statement.right)
    if term.is_vector:
        raise FormulaError(_("The formula gives a vector, but {κ}(x, z) is a number. Try x·z."))
    require_no_outer_product(term, allow_rows=True)
    return term


def features(statement: Statement) -> tuple[Term, ...]:
    """A vector among the features stands for its two coordinates."""
    match _arguments(statement) or ("x",):
        case ["x1"]:
            meanings = {"x1": coordinate(X, 1)}
        case [point]:
            meanings = {point: X}
        case [first, second] if first != second:
            meanings = {first: coordinate(X, 1), second: coordinate(X, 2)}
        case _:
            raise _wrong_left_side(statement)
    reader, found = TermBuilder(Names(statement, meanings)), list[Term]()
    for item in _items(statement):
        term = reader.read(item)
        require_no_outer_product(term, allow_rows=False)
        found += [coordinate(term, 1), coordinate(term, 2)] if term.is_vector else [term]
        if len(found) > MAX_FEATURES:
            message = _("φ has more than {most} features. Remove some.", most=MAX_FEATURES)
            raise FormulaError(message, place(item))
    return tuple(found)


def _arguments(statement: Statement) -> tuple[str, ...]:
    return tuple(key(name) for name in tokens(statement.left, "NAME"))


def _wrong_left_side(statement: Statement) -> FormulaError:
    message = _("The left-hand side must be like {κ}(x, z) = or φ(x) =.")
    return FormulaError(message, place(tokens(statement.left, "NAME")[0]))


def _require_second_point(names: Names) -> None:
    """Code often calls the two points x1 and x2."""
    written = tokens(names.statement.right, "NAME")
    used = {names.meanings[found[0]]: name for name in written if (found := names.find(name))}
    may_be_misnamed = any(map(names.is_unknown, written)) and "x2" not in map(key, written)
    if set(used) == {X} and not may_be_misnamed:
        message = _(
            "The second point is not used: x1 and x2 are the coordinates of x. "
            "Call the two points x and z, or begin a feature map with φ(x) =."
        )
        raise FormulaError(message, place(used[X]))


def _list(node: Node) -> Node:
    """Without the transpose and the spare brackets of ([a, b])ᵀ."""
    while is_a(node := unbracketed(node), "transposed"):
        node = children(node)[0]
    return node


def _items(statement: Statement) -> list[Node]:
    node = _list(statement.right)
    if not (is_a(node, "group") or is_a(node, "angles")):
        _require_commas(statement)
        return [node]
    bracket, *items = children(node)
    if not items:
        raise FormulaError(_("φ has no features. Try φ(x) = (x1, x1^2)."), place(bracket))
    for item in items:
        if re.match(r"-?0,[0-9]", statement.text[place(item) :]):
            raise FormulaError(_("Write decimals with a point, as in 0.5."), place(item))
    return items


def _require_commas(statement: Statement) -> None:
    """MATLAB's [x1 x2] is two features, and not their product."""
    start = place(statement.right)
    if gap := re.match(r"\[.*?[\w)²³] +(?=[\w(√]|-\S)", statement.text[start:]):
        raise FormulaError(_("Put commas between the features."), start + gap.end())

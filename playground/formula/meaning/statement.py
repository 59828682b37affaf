"""The formula as a whole: its left-hand side says whether it is κ or φ, and names the points."""

import re
from typing import NamedTuple

from lark import Token

from playground.formula.errors import FormulaError, ShapeError
from playground.formula.meaning.ambiguity import require_no_outer_product
from playground.formula.meaning.names import FEATURE_MAP, Names, X, Z, key, usual_pair
from playground.formula.meaning.term_builder import TermBuilder, unbracketed
from playground.formula.syntax.parsing import (
    Definition,
    Node,
    Statement,
    children,
    is_a,
    parse,
    place,
    tokens,
)
from playground.formula.syntax.spelling import symbol
from playground.formula.terms import MATRIX, SCALAR, Term, coordinate
from playground.text.language import _

MAX_FEATURES = 10
WIDTHS = ("σ", "γ")  # a printed RBF leaves these open, so they are 1 until they are given


class Reading(NamedTuple):
    """What a typed formula was understood to say."""

    terms: tuple[Term, ...]  # the features of φ, or κ alone
    is_feature_map: bool
    x_is_number: bool  # the points are read as their first coordinates
    definitions: tuple[tuple[Definition, Term], ...]  # each with its right-hand side
    assumed: tuple[str, ...]  # the widths that were not given
    equation_number: str


def read(text: str) -> Reading:
    """x is a point in the plane, unless the formula makes sense only where x is a number."""
    try:
        return read_as(text, x_is_number=False)
    except ShapeError as in_the_plane:
        try:
            return read_as(text, x_is_number=True)
        except ShapeError:
            raise in_the_plane from None


def read_as(text: str, x_is_number: bool) -> Reading:
    statement = parse(text)
    open_names = {symbol(name): name for name in statement.undefined_names}
    assumed = tuple(w for w in WIDTHS if w in open_names and w not in _arguments(statement))
    for width in assumed:
        one = Token.new_borrow_pos("NUMBER", "1", open_names[width])
        statement.definitions[width] = Definition(open_names[width], one)
    x, z = (coordinate(X, 1), coordinate(Z, 1)) if x_is_number else (X, Z)
    is_feature_map = _is_feature_map(statement)
    meanings = _map_arguments(statement, x) if is_feature_map else _points(statement, x, z)
    builder = TermBuilder(Names(statement, meanings))
    terms = _features(builder) if is_feature_map else (_kernel(builder),)
    definitions = tuple((d, builder.read(d.value)) for d in statement.definitions.values())
    return Reading(
        terms, is_feature_map, x_is_number, definitions, assumed, statement.equation_number
    )


def read_constant(text: str) -> Term:
    """A formula that has no points in it, and nothing beside it but definitions."""
    statement = parse(text)
    term = TermBuilder(Names(statement, {})).read(statement.right)
    if statement.left or statement.equation_number or term.size != SCALAR:
        raise FormulaError(_("The formula cannot be read. Check its brackets and operators."))
    return term


def _is_feature_map(statement: Statement) -> bool:
    if heads := tokens(statement.left, "HEAD"):
        return bool(FEATURE_MAP.match(heads[0]))
    is_list = is_a(_list(statement.right), "group")
    if statement.left is None:  # (x, z) is more likely meant as a dot product
        return is_list and not any(re.match("[yz]|x'", key(n)) for n in statement.undefined_names)
    return is_list or len(_arguments(statement)) == 1


def _points(statement: Statement, x: Term, z: Term) -> dict[str, Term]:
    arguments = _arguments(statement) or usual_pair(statement)
    if len(arguments) != 2 or arguments[0] == arguments[1]:
        raise _wrong_left_side(statement)
    return dict(zip(arguments, (x, z), strict=True))


def _map_arguments(statement: Statement, x: Term) -> dict[str, Term]:
    match _arguments(statement) or ("x",):
        case ["x1"]:
            return {"x1": coordinate(X, 1)}
        case [point]:
            return {point: x}
        case [first, second] if first != second:
            return {first: coordinate(X, 1), second: coordinate(X, 2)}
    raise _wrong_left_side(statement)


def _kernel(builder: TermBuilder) -> Term:
    _require_second_point(builder.names)
    term = builder.read(builder.names.statement.right)
    if term.size != SCALAR:
        raise ShapeError(_("The formula gives a vector, but {κ}(x, z) is a number. Try x·z."))
    require_no_outer_product(term, allow_rows=True)
    return term


def _features(builder: TermBuilder) -> tuple[Term, ...]:
    """A vector among the features stands for its two coordinates."""
    found = list[Term]()
    for item in _items(builder.names.statement):
        term = builder.read(item)
        if term.size == MATRIX:
            message = _("A matrix stands where it cannot. Use it as in xᵀMz or φ(x) = Mx.")
            raise FormulaError(message, place(item))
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
    """Refuse a κ of x alone, which is what comes of calling the two points x1 and x2."""
    written, first = names.statement.undefined_names, next(iter(names.meanings.values()))
    used = {names.meanings[found[0]]: name for name in written if (found := names.find(name))}
    may_be_misnamed = any(map(names.is_unknown, written)) and "x2" not in map(key, written)
    if set(used) == {first} and not may_be_misnamed:
        message = _(
            "The second point is not used: x1 and x2 are the coordinates of x. "
            "Call the two points x and z, or begin a feature map with φ(x) =."
        )
        raise FormulaError(message, place(used[first]))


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

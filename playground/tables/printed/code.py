"""The arrays that code in Python, R, MATLAB, Julia or C writes out. The code is never run.

It knows literals, and the few functions that only arrange them, such as `c`, `rep` and `vstack`.
"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from playground.deadline import checkpoint
from playground.tables.cells import is_number
from playground.tables.rows import paced
from playground.tables.typed_cell import as_decimal

MAX_DEPTH = 12
MAX_COPIED_CELLS = 1_000_000  # a short text can repeat a list very many times

Array: TypeAlias = NDArray[np.object_]
Value: TypeAlias = str | list[Any] | Array  # a cell, a list as Python has it, or an array

_DECIMAL = r"√?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
_TOKEN = re.compile(
    r"""(?P<text>(?<![\w)\]}'])'[^'\n]{0,80}'|"[^"\n]{0,80}")"""
    r"|(?P<skipped>(?:#|%|//)[^\n]*+|\.\.\. *+\n|\\\n"
    r"|(?<=[\w\]])\[\d*+\](?=(?:\[\d*+\])?(?: ?=\s?\{| \w| ?\{)))"  # the sizes in a C declaration
    rf"|(?P<number>(?:(?<![\w)\]])[-+])?{_DECIMAL}(?:/{_DECIMAL})?)[fL]?"
    r"|(?P<name>[^\W\d][\w.]*+(?:[-+](?= ?=))?)"
    r"|(?P<sign><-|:=|==|\n|\. |\S)"
)
_CLOSING = {"(": ")", "[": "]", "{": "}"}
_RANGES = ("=", "<-", "(", "[")  # what may stand before a range such as 1:4
_WRAPPER = re.compile(
    r"(?i).*(array|matrix|tensor|factor|frame|series|list|vector|categorical|constant)"
    r"|mat|(float|double|single|u?int)\d*"
)
_SAME_CELLS = {"astype", "float", "double", "long", "tolist", "copy", "values", "to_numpy"}


class Token(NamedTuple):
    kind: str
    text: str
    line: int


class CodeArrays(NamedTuple):
    arrays: dict[str, Array]  # by name, each as it was last written out
    computed: dict[str, int]  # the line where a name gets a value that only running would give
    unread: dict[str, int]  # the same for any other assignment that could not be read


class _Unreadable(Exception):
    """This is not a value that can be known without running the code."""


class _Computed(_Unreadable):
    """Arithmetic or an unknown function is applied to numbers that are written out."""


def read_code(text: str) -> CodeArrays:
    reader = _Reader(_tokens(text))
    reader.read_assignments()
    arrays = {name: _array(value) for name, value in reader.values.items()}
    arrays = {name: array for name, array in arrays.items() if array.size > 1}
    unread = {name: line for name, line in reader.unread.items() if name not in reader.values}
    return CodeArrays(arrays, reader.computed, unread)


def _tokens(text: str) -> list[Token]:
    tokens, line = [], 1
    for match in paced(_TOKEN.finditer(text)):
        if (kind := match.lastgroup or "") != "skipped":
            tokens.append(Token(kind, match[kind], line))
        line += match[0].endswith("\n")
    return [*tokens, *[Token("end", "", line)] * 3]


class _Reader:
    """A recursive-descent parser for `name = value`, which passes over everything else."""

    def __init__(self, tokens: list[Token]) -> None:
        self.values: dict[str, Value] = {}
        self.computed: dict[str, int] = {}
        self.unread: dict[str, int] = {}
        self._tokens, self._at = tokens, 0
        self._copied = self._names_used = 0

    def read_assignments(self) -> None:
        while (target := self._next()).kind != "end":
            name, start = target.text.strip("'\""), self._at
            if target.kind in ("name", "text") and self._take("=", "<-", ":=", ":"):
                if not self._assign(name, target.line):
                    self._at = start  # there may be assignments inside, as in a data frame
            elif name in self.values and self._changes_in_place():
                self.computed[name] = target.line

    def _assign(self, name: str, line: int) -> bool:
        self._names_used, is_argument = 0, self._tokens[self._at - 3].text in ("(", ",")
        statement = self._peek(-1).text + self._ahead()
        try:
            self._take("\n")
            self._take("new") and self._next()
            value = self._sum(0)
            if re.match(r"[/^@-]|[+]\d|\[-?\d*+[:,]", self._ahead()):  # arithmetic, or a part
                raise self._cannot_compute(value)
            is_array = _array(value).size > 1
        except (_Unreadable, ValueError, TypeError, IndexError, OverflowError) as error:
            if isinstance(error, _Computed) or name in self.values:
                self.computed[name] = line
            elif not is_argument and re.match(r"=-?[\w.]*+[(\[]|<-", statement):
                self.unread[name] = line
            return False
        is_alias = is_argument and self._names_used  # as in plot(x, col = y)
        if not is_alias and (is_array or isinstance(self.values.get(name, ""), str)):
            self.values[name] = value
            self.computed.pop(name, None)
        return True

    def _changes_in_place(self) -> bool:
        """As in y[y == 0] = -1 or X /= 10."""
        return re.match(r"([(\[][^\n]*[)\]]|[-+*/])(=(?!=)|<-)", self._ahead()) is not None

    def _ahead(self) -> str:
        return "".join(token.text for token in self._tokens[self._at : self._at + 12])

    def _peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self._at + ahead, len(self._tokens) - 1)]

    def _next(self) -> Token:
        if self._at % 500 == 0:
            checkpoint()
        token, self._at = self._peek(), self._at + 1
        return token

    def _take(self, *texts: str) -> bool:
        found = self._peek().text in texts
        self._at += found
        return found

    def _cannot_compute(self, *values: Value) -> _Unreadable:
        is_written_out = not self._names_used and any(np.size(_array(v)) > 3 for v in values)
        return _Computed() if is_written_out else _Unreadable()

    def _charge(self, cells: int) -> None:
        self._copied += max(cells, 0)
        if self._copied > MAX_COPIED_CELLS:
            raise _Unreadable

    def _sum(self, depth: int) -> Value:
        value = self._product(depth)
        while not isinstance(value, str) and self._take("+"):
            other = self._product(depth)
            if not (isinstance(value, list) and isinstance(other, list)):
                raise self._cannot_compute(value, other)
            self._charge(len(value))
            value = value + other
        return value

    def _product(self, depth: int) -> Value:
        value = self._term(depth)
        while self._take("*"):
            value = self._times(value, self._term(depth))
        return value

    def _times(self, left: Value, right: Value) -> Value:
        """A repeated list, as in [1] * 3, or a multiple of ones."""
        factor, other = (left, right) if isinstance(left, str) else (right, left)
        self._charge(size := _array(other).size)
        if isinstance(factor, str) and isinstance(other, list) and size <= 2:
            self._charge(size * int(factor))
            return other * int(factor)
        if isinstance(factor, str) and isinstance(other, np.ndarray) and np.all(other == "1"):
            return np.full(other.shape, factor, object)
        raise self._cannot_compute(other)

    def _term(self, depth: int) -> Value:
        if depth > MAX_DEPTH:
            raise _Unreadable
        token = self._next()
        if token.kind == "number" and self._peek().text == ":" and self._peek(-2).text in _RANGES:
            self._next()
            return self._range(int(token.text), int(self._next().text) + 1)  # R's and MATLAB's 1:4
        if token.kind == "number":
            return as_decimal(token.text)
        if token.kind == "text":
            return token.text[1:-1]
        if token.text in ("+", "-") and self._peek().text in (",", ";", "+", "-", *")]}"):
            return token.text
        if token.text == "-":
            return self._times("-1", self._term(depth + 1))
        if token.text in _CLOSING:
            return self._with_methods(self._bracket(token.text, depth + 1)[0], depth)
        if token.kind != "name":
            raise _Unreadable
        name, _, attribute = token.text.partition(".")
        if name in self.values:
            self._names_used += 1
            if not attribute and self._peek().text in ("(", "["):
                raise _Unreadable  # a part of it is taken
            self._charge(_array(self.values[name]).size)
            value = self.values[name]
            return self._with_methods(self._method(value, attribute, depth), depth)
        if self._peek().text in ("(", "["):
            arguments, options = self._bracket(self._next().text, depth + 1, is_call=True)
            function = token.text.rpartition(".")[2]
            if token.text == "reshape":  # MATLAB and Julia fill a matrix column by column
                options["order"] = "F"
            if "data" in options:
                arguments = [options.pop("data"), *arguments]
            return self._with_methods(self._call(function, list(arguments), options), depth)
        if depth == 0:
            raise _Unreadable
        return token.text  # such as True, or a class's name without quotation marks

    def _range(self, *bounds: int) -> Array:
        self._charge(len(numbers := range(*bounds)))
        if self._peek().text == ":":  # MATLAB's 1:2:9 has a step
            raise _Unreadable
        return np.array([*map(str, numbers)], object)

    def _bracket(
        self, opening: str, depth: int, is_call: bool = False
    ) -> tuple[Value, dict[str, Value]]:
        """What stands up to the closing bracket, and the named arguments among it."""
        rows: list[list[Value]] = [[]]
        options, has_semicolons = {}, False
        while not self._take(_CLOSING[opening]):
            if self._take(","):
                while self._take("\n"):
                    pass
            elif self._peek().text in (";", "\n"):
                has_semicolons |= self._next().text == ";"
                rows.append([])
            elif is_call and self._peek(1).text == "=":
                name, _ = self._next().text, self._next()
                options[name] = self._sum(depth)
            else:
                rows[-1].append(self._sum(depth))
        rows = [row for row in rows if row]
        items = [item for row in rows for item in row]
        is_grid = len({*map(len, rows)}) == 1 < len(rows) and isinstance(items[0], str)
        if has_semicolons or (is_grid and not is_call):
            return np.vstack([_side_by_side(row) for row in rows]), options
        if opening == "{":  # a set of column vectors is a list of points
            return [
                item.ravel() if isinstance(item, np.ndarray) else item for item in items
            ], options
        is_grouping = opening == "(" and len(items) == 1 and not is_call
        return items[0] if is_grouping else items, options

    def _with_methods(self, value: Value, depth: int) -> Value:
        while True:
            if self._take("'"):
                value = np.atleast_2d(_array(value)).T
            elif self._peek(1).kind == "name" and self._take("."):
                value = self._method(value, self._next().text, depth)
            else:
                return value
            self._charge(1 if isinstance(value, np.ndarray) else _array(value).size)

    def _method(self, value: Value, name: str, depth: int) -> Value:
        if name == "T":
            return _array(value).T
        if not name or not self._take("("):
            if name and name not in _SAME_CELLS:
                raise _Unreadable
            return value
        arguments, options = self._bracket("(", depth + 1, is_call=True)
        return value if name in _SAME_CELLS else self._call(name, [value, *arguments], options)

    def _call(self, function: str, arguments: list[Value], options: dict[str, Value]) -> Value:
        first, *rest = arguments
        if function in ("range", "arange"):
            return self._range(*_whole_numbers(arguments))
        if function in ("len", "nrow") or (function == "size" and rest == ["1"]):
            return str(len(_array(first)))
        if function in ("ones", "zeros", "full"):
            fill = rest.pop(0) if function == "full" else str(int(function == "ones"))
            shape = _whole_numbers([first, *rest])
            self._charge(int(np.prod(shape, dtype=float)))
            return np.full(shape, fill, object)
        if function in ("rep", "repeat", "tile"):
            counts = _whole_numbers(rest or list(options.values()))
            self._charge(_array(first).size * sum(map(abs, counts)))
            in_turn = function == "tile" or (function == "rep" and "each" not in options)
            if in_turn and len(counts) == 1:
                return np.tile(_array(first), counts[0])
            return np.repeat(_array(first), counts)
        if function == "matrix" and (rest or {"nrow", "ncol"} & set(options)):  # R's
            sides = [options.get("nrow", "-1"), options.get("ncol", "-1")]
            by_row = str(options.get("byrow", rest[2:])).strip("['").startswith("T")
            shape = _whole_numbers([*rest, *sides[len(rest) :]][:2])
            return _array(first).reshape(shape, order="C" if by_row else "F")
        if function == "reshape" and len(shape := _whole_numbers(rest)) <= 2:
            return _array(first).reshape(shape, order="F" if options.get("order") == "F" else "C")
        if function in _JOINERS and options.get("axis", "0") == "0":
            parts = first if isinstance(first, list) and not rest else arguments
            return _JOINERS[function]([_array(part) for part in parts])
        if function in ("t", "transpose", "ravel", "flatten"):
            return _array(first).T if function[0] == "t" else _array(first).ravel()
        if _WRAPPER.fullmatch(function) and not any(np.ndim(v) for v in options.values() if rest):
            return _array(arguments if rest and isinstance(first, str) else first)
        raise self._cannot_compute(first)


_JOINERS: dict[str, Callable[[list[Array]], Array]] = {
    "c": lambda parts: np.concatenate([part.ravel() for part in parts]),
    **dict.fromkeys(("concatenate", "r_", "append"), lambda p: np.concatenate(np.atleast_1d(*p))),
    **dict.fromkeys(("vstack", "rbind", "vcat"), np.vstack),
    **dict.fromkeys(("hstack", "hcat"), np.hstack),
    **dict.fromkeys(("column_stack", "cbind", "c_", "zip"), np.column_stack),
}


def _array(value: Value) -> Array:
    if isinstance(value, list) and any(getattr(item, "ndim", 0) == 2 for item in value):
        return _side_by_side(value)  # MATLAB's [A, B]
    array = np.asarray(value, dtype=object)
    if isinstance(value, list) and not all(isinstance(cell, str) for cell in array.flat):
        raise _Unreadable  # its rows differ in length
    return array


def _side_by_side(items: list[Value]) -> Array:
    if all(isinstance(item, str) for item in items):
        return np.array([items], dtype=object)
    return np.hstack([np.atleast_2d(_array(item)) for item in items])


def _whole_numbers(values: list[Value]) -> list[int]:
    return [int(cell) for value in values for cell in _array(value).flat if is_number(str(cell))]

"""Finding the points in a text: numbers in brackets, and the name that stands before each."""

import re
from collections.abc import Iterator
from statistics import mode
from typing import NamedTuple

from playground.tables.cells import LABEL_HEADINGS, is_number, symbol
from playground.tables.class_names import CLASS_WORD, CONJUNCTION
from playground.tables.rows import paced
from playground.tables.typed_cell import as_decimal
from playground.tables.wording import quoted, refusal
from playground.text.language import N_, _

NUMBER = r"[-+]?(?:\d++(?:\.\d*+)?|\.\d++)(?:[eE][-+]?\d++)?"
INNERMOST_BRACKETS = re.compile(r"[(\[{]([^][(){}]*+)[)\]}]")
_CONTEXT = 40  # characters before a bracket in which its name is looked for
_MEANT_AS_NUMBER = re.compile(r"[^\w\s]{0,2}[\dπ]\S*(?: ?[-+*/] ?\S+)?$")
_NAMED_CELL = re.compile(r"[\"']?([^\W\d]\w*+)[\"']? ?[=:] ?(.*)")
_NOT_A_POINT = re.compile(  # a call, an index, a range or a feature vector
    r"(?:\.\w+|\b(?:ones|zeros|rand\w*|range|rep|size|seq|\w*lim|\w*plot|axis|\w*size ?= ?)|∈ ?"
    r"|[φΦ]\w?\([^()]*\) ?= ?|\] ?× ?)\Z"
)
_LABELS = {"-1", "+1", "1", "0", "2", "+", "-"}
_LABELS_FOLLOW = re.compile(r"(?i)(?:(?<![a-z])[yt] ?=|labels(?: in| are)? ?[=:]?) ?\(?\Z")
_POINT_NAME = re.compile(
    r"(?:(?<![A-Za-z\d_+.-])(?P<name>[A-Za-z]\d*+|[A-Za-z]++ ?\d++)|(?:^|\n)[ |(]*+(?P<row>\d++))"
    r"(?P<link>[.)]?[ \t]?[=:|,]?[ \t\"(\[]{0,3})\Z"
)
_ENDS_IN_CLASS = re.compile(rf"{CLASS_WORD} ?[A-Z\d]?\d?\Z")
_JOINER = re.compile(rf"(?:[\s,;|'\"()\[\]{{}}•*]|\.\.\.|{CONJUNCTION})*+")
_UNCLOSED = re.compile(
    rf"[(\[] ?{NUMBER} ?[,;] ?{NUMBER}(?![^][()]*+[)\]])"
    rf"|(?:^|[)\]])[\s,;]*+{NUMBER} ?[,;] ?{NUMBER} ?[)\]]"
)
_PART = r"(?:[^(),\n]|\([^()\n]{0,30}+\)){1,30}+"
_ODD_PAIR = rf"\((?=[^,\n]{{0,30}}[(°]|{_PART},[^)\n]{{0,30}}[(°]){_PART},{_PART}\)"
_ODD_NEIGHBOUR = re.compile(rf"^(?:,| and) ?({_ODD_PAIR})(?! ?=)|({_ODD_PAIR})(?:,| and) ?\Z")


class PrintedPoint(NamedTuple):
    cells: list[str]
    start: int  # in the text, with its name if it has one
    end: int
    line: int
    name: str = ""
    headings: tuple[str, ...] = ()  # of its cells, as in (x1 = 2, x2 = 3)

    @property
    def shown(self) -> str:
        return f"({', '.join(cell[:20] for cell in self.cells[:4])})"


def only_joins(text: str) -> bool:
    """Whether this stands between two items of one list."""
    return _JOINER.fullmatch(text) is not None


def find_points(text: str) -> list[PrintedPoint]:
    points = list(_bracketed(text))
    if not points:
        return []
    width = mode(sorted(len(point.cells) for point in points))
    points = [p for p in points if len(p.cells) == width or not _lists_labels(p, len(points) - 1)]
    _require_whole_points(text, points)
    return _with_names(text, points)


def gaps(text: str, points: list[PrintedPoint]) -> list[str]:
    """The text before the first point, between each two, and after the last."""
    ends, starts = [0, *(p.end for p in points)], [*(p.start for p in points), len(text)]
    return [text[end:start] for end, start in paced(zip(ends, starts, strict=True))]


def _bracketed(text: str) -> Iterator[PrintedPoint]:
    line, counted = 1, 0
    for match in paced(INNERMOST_BRACKETS.finditer(text), 100):
        before = text[max(0, match.start() - _CONTEXT) : match.start()]
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        rows = [_point_cells(row) for row in _rows(match[0])]
        if _NOT_A_POINT.search(before) or not all(_is_point(cells) for cells, _ in rows):
            continue
        if match[0][0] == "[" and re.match(r" ?(×|\^2)", text[match.end() : match.end() + 3]):
            continue  # [0, 4] × [0, 4] is a region
        if len(rows) == 1 and {*rows[0][0]} <= _LABELS and _LABELS_FOLLOW.search(before):
            continue
        for index, (cells, headings) in enumerate(rows):  # a matrix's rows have nothing between
            start = match.end() if index else match.start()
            yield PrintedPoint(cells, start, match.end(), line, headings=headings)


def _rows(bracket: str) -> list[str]:
    """Several for a matrix such as [1 2; 3 4], and one for a column or for (1,5; 2,5)."""
    content = bracket[1:-1].strip()
    rows = [row for row in re.split(r";|(?<!,)\n", content) if row.strip()]
    is_matrix = bracket[0] == "[" and all(re.search(r"\S[ ,\t]+\S", row) for row in rows)
    return rows if is_matrix and rows else [";".join(rows)]


def _point_cells(row: str) -> tuple[list[str], tuple[str, ...]]:
    separator = next((mark for mark in ";|," if mark in row), None)
    cells = [cell.strip() for cell in row.split(separator) if cell.strip()]
    if separator in (";", "|"):  # as in (1, 2; +1)
        cells = [part for cell in cells for part in cell.split(", ")]
    named = [match for cell in cells if (match := _NAMED_CELL.fullmatch(cell))]
    headings: tuple[str, ...] = ()
    if named and len(named) == len(cells):
        named.sort(key=lambda match: (symbol(match[1]) in LABEL_HEADINGS, match[1]))
        headings, cells = tuple(match[1] for match in named), [match[2] for match in named]
    elif len(named) == 1 and len(cells) > 2:  # as in (1, 2, y = +1)
        cells = [named[0][2] if cell == named[0][0] else cell for cell in cells]
    cells = [as_decimal(cell.strip(" '\"")) for cell in cells]
    return cells if separator or all(map(is_number, cells[:2])) else [], headings


def _is_point(cells: list[str]) -> bool:
    """A mistyped coordinate counts too, so that it is reported and not passed over."""
    others = [cell for cell in cells if not _MEANT_AS_NUMBER.match(cell[:100])]
    is_half_a_pair = (
        len(cells) == 2 and [*map(len, others)] == [1] and ":" not in cells
    )  # such as (2, +) or (a, 2)
    return len(cells) - len(others) >= 2 or is_half_a_pair


def _lists_labels(bracket: PrintedPoint, points: int) -> bool:
    cells = bracket.cells
    return len({*cells}) <= 2 and (len(cells) > 3 or len(cells) == points == 3)


def _require_whole_points(text: str, points: list[PrintedPoint]) -> None:
    """Refuses what was meant for a point and could not be read, so that it is not passed over."""
    for gap, start in zip(gaps(text, points), [0, *(p.end for p in points)], strict=True):
        if match := _UNCLOSED.search(gap):
            cause = N_("Line {line} has {text}, a point with only one of its brackets.")
            line, shown = text.count("\n", 0, start + match.end()) + 1, match[0].strip(",; \n")
            raise refusal(_(cause, line=line, text=quoted(shown)), _("Add the other bracket."))
        if match := _ODD_NEIGHBOUR.search(gap):
            cause = N_("Line {line} has {text}, whose coordinates cannot be read.")
            line, shown = text.count("\n", 0, start + match.end()) + 1, match[1] or match[2]
            raise refusal(_(cause, line=line, text=quoted(shown)), _("Write them as numbers."))


def _with_names(text: str, points: list[PrintedPoint]) -> list[PrintedPoint]:
    """The x1 of "x1 = (2, 3)", or a row's number. The A of "A: (2, 3), (4, 5)" names a class."""
    ends = [0, *(point.end for point in points)]
    found = [_name_before(text, end, p.start) for end, p in paced(zip(ends, points, strict=False))]
    names = [match["name"] or match["row"] for match in found if match]
    are_unique = len({*names}) == len(names) or all(name[-1].isdigit() for name in names)
    are_names = are_unique and len({*names}) > 2  # and not a label before each point
    joins_next = [*map(only_joins, gaps(text, points)[1:-1]), False]
    named = []
    for point, match, heads_a_list in zip(points, found, joins_next, strict=True):
        is_plain = match and (not match["link"] or re.search(r"[=.)]", match["link"]))
        if match and (are_names or is_plain) and not (heads_a_list and match["link"]):
            group = "name" if match["name"] else "row"
            point = point._replace(name=match[group], start=match.start(group))
        named.append(point)
    return named


def _name_before(text: str, earliest: int, bracket: int) -> re.Match[str] | None:
    start = max(earliest, bracket - _CONTEXT)
    match = _POINT_NAME.search(text, start, bracket)
    return None if match and _ENDS_IN_CLASS.search(text, start, match.start("link")) else match

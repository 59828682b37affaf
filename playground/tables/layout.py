"""Finding the table among rows: titles and comments, then a header, the data and a footer."""

import re
from collections import Counter
from dataclasses import replace
from itertools import count, dropwhile
from statistics import mode

from playground.tables.cells import AXIS_HEADINGS, LABEL_HEADINGS, is_number, is_word, symbol, tidy
from playground.tables.rows import Row, check_width, collect, paced
from playground.tables.table import Column, DataTable, Hints, columns_of, how_to_write_rows
from playground.tables.wording import listed, refusal
from playground.text.language import N_, _

SAMPLE_ROWS, SAMPLE_CELLS = 500, 200_000
_ORANGE_ROLES = {"", "class", "meta", "ignore", "weight", "c", "m", "i", "w"}


class Shape:
    """What the rows of data look like, judged from the first few hundred."""

    def __init__(self, rows: list[Row], spaced: bool) -> None:
        widest = max((len(row.cells) for row in rows[:SAMPLE_ROWS]), default=1)
        sample = rows[: min(SAMPLE_ROWS, SAMPLE_CELLS // widest)]
        numbers = [sum(is_number(cell.strip()) for cell in row.cells) for row in paced(sample, 5)]
        enough = min(2, max(numbers, default=0))
        body = [row for row, count in zip(sample, numbers, strict=True) if count >= enough]
        seen = Counter(item for row in body for item in enumerate(map(str.strip, row.cells)))
        hits = Counter(index for index, cell in paced(seen.elements()) if is_number(cell))
        self.spaced, self.has_numbers = spaced, enough > 0
        self.width = mode([row.width for row in reversed(body)] or [0])
        self.numeric = [index for index, count in hits.items() if 2 * count >= len(body)]
        self.classes = {item for item, count in seen.items() if count > 1 and is_word(item[1])}

    def _where_numbers_go(self, row: Row) -> list[str]:
        return [row.cells[index].strip() for index in self.numeric if index < len(row.cells)]

    def _has_a_class(self, row: Row) -> bool:
        return any(item in self.classes for item in enumerate(map(str.strip, row.cells)))

    def is_data(self, row: Row) -> bool:
        numbers = sum(map(is_number, self._where_numbers_go(row)))
        return numbers >= min(2, len(self.numeric)) and not self.is_header(row)

    def could_be_data(self, row: Row) -> bool:
        """Whether it has anything in common with the data, as an incomplete row does."""
        cells = self._where_numbers_go(row)
        return self._has_a_class(row) or any(cell and not is_word(cell) for cell in cells)

    def is_footer(self, row: Row) -> bool:
        return not self.could_be_data(row) and (self.spaced or row.width == 1)

    def is_header(self, row: Row) -> bool:
        misfit = self.spaced and len(row.cells) not in (self.width, self.width - 1)
        if misfit or sum(bool(cell.strip()) for cell in row.cells) < 2 or self._has_a_class(row):
            return False
        cells = self._where_numbers_go(row)
        if any(symbol(cell) in LABEL_HEADINGS for cell in row.cells):  # as in 2019,2020,class
            return all(cell.isdecimal() or not is_number(cell) for cell in cells)
        words = sum(map(is_word, cells))
        return words > sum(map(is_number, cells)) and 2 * words >= len(self.numeric) - 1


def find_table(rows: list[Row], spaced: bool, hints: Hints) -> DataTable:
    """The table in these rows, with a note on every line that is no part of it."""
    header, turn = hints.header, hints.transposed
    body = [row for row in paced(rows) if not row.is_comment]
    length = mode([len(row.cells) for row in reversed(body[:SAMPLE_ROWS])] or [0])
    block = [r for r in paced(body) if len(r.cells) == length and r.width > 1 and not r.is_rule]
    if (guess := _is_turned(block) if turn is None else turn) is False:
        return _upright(rows, body, spaced, header)
    of_numbers = [row for row in paced(body) if 2 * sum(map(is_number, row.cells)) > row.width]
    check_width(of_numbers, length, length)
    turned = collect(map(Row, count(1), map(list, zip(*(row.cells for row in block), strict=True))))
    table, note = _upright(turned, turned, False, header), _("Each column was read as a point.")
    notes = (*_left_out(rows, block), note, *table.notes)
    return replace(table, notes=notes, is_transposed=True, transposed_in_doubt=guess is None)


def _is_turned(block: list[Row]) -> bool | None:
    """True if the rows are named x1, x2, …, and None if a few long rows have labels in one."""
    filled = [[cell.strip() for cell in row.cells if cell.strip()] for row in block[:50]]
    names = {symbol(cells[0]) for cells in filled}
    names_points = "x3" in names and not names & {*LABEL_HEADINGS, "y", "t"}
    has_axes = any(set(pair) <= names for pair in AXIS_HEADINGS) and not names_points
    if len(names) == len(block) > 1 and (has_axes or symbol(filled[-1][0]) in LABEL_HEADINGS):
        return len(block) + len(filled[-1]) > 5
    if not 2 <= len(block) <= 50 or sum(map(is_number, filled[1])) <= max(3, len(block)):
        return False
    ends = (Column(None, cells[1:]) for cells in (filled[0], filled[-1]))
    return None if any(row.could_be_label for row in ends) else False


def _upright(rows: list[Row], body: list[Row], spaced: bool, header: bool | None) -> DataTable:
    if not rows:
        raise refusal(_("The file is empty."), how_to_write_rows())
    body, label = _without_orange_rows(body)
    if not (shape := Shape(body, spaced)).has_numbers:
        body, shape = rows, Shape(rows, spaced)  # perhaps every row starts with a cell like #12
    if not shape.has_numbers:
        cause = N_("The file has no rows of numbers. Line {line} has {text}.")
        raise refusal(_(cause, line=rows[-1].line, text=rows[-1].quoted), how_to_write_rows())
    names, data = _names_and_data(rows, body, shape)
    numbered = header is None and _numbers_its_columns(data[0].cells, data[1:])
    doubt = numbered is None and names is None
    if numbered or doubt or (header and names is None):
        names, data = data[0], data[1:]
    elif header is False:
        names, data = None, [row for row in body if row is names] + data
    headings = _headings(names, data, shape) if names else []
    usual = 0 if spaced else mode([len(row.cells) for row in data] or [0])
    check_width(data, shape.width, width := len(headings) or max(shape.width, usual))
    notes = _left_out(rows, [names, *data] if names and headings else data)
    table = DataTable(
        columns_of(data, headings or [None] * width), [row.line for row in data], notes
    )
    return replace(table, declared_label=label, has_header=bool(headings), header_in_doubt=doubt)


def _without_orange_rows(rows: list[Row]) -> tuple[list[Row], int | None]:
    """Under the names, Orange has a row of types and a row of roles, which marks the label."""
    if len(rows) < 4 or not {"c", "continuous"} & set(rows[1].cells):
        return rows, None
    if any(map(is_number, rows[1].cells)) or not set(rows[2].cells) <= _ORANGE_ROLES:
        return rows, None
    roles = enumerate(rows[2].cells[: rows[3].width])
    return [rows[0], *rows[3:]], next((i for i, role in roles if role in ("class", "c")), None)


def _names_and_data(rows: list[Row], body: list[Row], shape: Shape) -> tuple[Row | None, list[Row]]:
    start = next((index for index, row in enumerate(paced(body)) if shape.is_data(row)), 0)
    end = len(body)
    while end > start + 1 and shape.is_footer(body[end - 1]):
        end -= 1
    if headers := [index for index in paced(range(start)) if shape.is_header(body[index])]:
        # Beside the names there may be a row of groups above, or a row of units below.
        names = max((body[index] for index in reversed(headers[-2:])), key=_likeness_to_names)
        return names, list(dropwhile(lambda row: row.is_rule, body[headers[-1] + 1 : end]))
    while start and shape.could_be_data(body[start - 1]):
        start -= 1
    above = [row for row in rows if row.line < body[start].line]
    if above and above[-1].is_comment:  # NumPy writes its header as one: # x,y,label
        first, *rest = above[-1].cells
        first = first.strip().removeprefix("#")
        names = Row(above[-1].line, rest if shape.spaced and not first else [first, *rest])
        if names.width == shape.width and shape.is_header(names):
            return names, body[start:end]
    return None, body[start:end]


def _numbers_its_columns(first: list[str], below: list[Row]) -> bool | None:
    """pandas heads unnamed columns 0,1,2 or 0,1,0, and either could be a point. None if unsure."""
    names = first[1:] if first[0] == "" else first
    numbers = [str(index) for index in range(len(names))]
    labels = {row.cells[-1].strip() for row in paced(below)}
    is_new = numbers[:-1] in (names[:-1], names[1:]) and not labels & {*names[-1:]}
    if len(names) < 3 or len(labels) < 2 or not (is_new or names == [*numbers[:-1], "0"]):
        return False
    if is_new and names == numbers and len(below) >= 10:
        return True  # as a label, that last number would recur
    decimals = all(re.search(r"\d[.,]\d", "".join(row.cells[1:2])) for row in below[:10])
    return None if decimals or len(below) >= 10 or first[0] == "" else False


def _likeness_to_names(row: Row) -> tuple[bool, int]:
    names = {tidy(cell).casefold() for cell in row.cells if is_word(cell.strip())}
    return bool(names & LABEL_HEADINGS), sum(not name.startswith(("(", "[")) for name in names)


def _headings(header: Row, data: list[Row], shape: Shape) -> list[str | None]:
    """The columns' headings, or none if the header was a title after all."""
    headings = [tidy(cell) or None for cell in header.cells]
    if len(headings) >= shape.width:
        return headings
    firsts = {row.cells[0].strip() for row in data}
    measured = any(is_number(cell) and not cell.isdecimal() for cell in paced(firsts))
    if 3 <= len(headings) == shape.width - 1 and len(firsts) == len(data) and not measured:
        return [None, *headings]  # R gives its row names no heading
    if shape.spaced or len(headings) < 3:
        return []
    cause = N_("Line {line} names {names} columns, but the rows below it have {cells} cells.")
    way_out = _("Name every column. With decimal commas, put semicolons between the cells.")
    raise refusal(_(cause, line=header.line, names=len(headings), cells=shape.width), way_out)


def _left_out(rows: list[Row], used: list[Row]) -> tuple[str, ...]:
    lines = {row.line for row in used}
    unused = [row for row in rows if row.line not in lines]
    note = N_("Left out as a title, comment or footer: {text}. Line numbers: {lines}.")
    numbers = listed((row.line for row in unused), 5)
    return (_(note, text=unused[0].quoted, lines=numbers),) if unused else ()

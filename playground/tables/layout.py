"""Finding the table among rows: titles and comments, then a header, the data and a footer."""

import re
from dataclasses import replace
from itertools import count, dropwhile
from statistics import mode

from playground.tables.cells import AXIS_HEADINGS, LABEL_HEADINGS, is_number, is_word, symbol, tidy
from playground.tables.rows import Row, check_width, collect, paced
from playground.tables.shape import Shape
from playground.tables.table import Column, Table, columns_of, how_to_write_rows
from playground.tables.wording import listed, refusal
from playground.text.language import N_, _

_ORANGE_ROLES = {"", "class", "meta", "ignore", "weight", "c", "m", "i", "w"}


def find_table(rows: list[Row], spaced: bool, header: bool | None, turn: bool | None) -> Table:
    """The table in these rows, with a note on every line that is no part of it."""
    body = [row for row in paced(rows) if not row.is_comment]
    length = mode([len(row.cells) for row in reversed(body[:500])] or [0])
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
    names = {symbol(row.cells[0]) for row in block[:50]}
    if len(names) == len(block) and any(set(pair) <= names for pair in AXIS_HEADINGS):
        return len(block) + block[0].width > 5
    if len(block) < 2 or sum(is_number(c.strip()) for c in block[1].cells) <= max(3, len(block)):
        return False
    ends = (Column(None, [*map(str.strip, row.cells[1:])]) for row in (block[0], block[-1]))
    return None if any(row.could_be_label for row in ends) else False


def _upright(rows: list[Row], body: list[Row], spaced: bool, header: bool | None) -> Table:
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
    table = Table(columns_of(data, headings or [None] * width), [row.line for row in data], notes)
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
    if len(names) < 3 or len(below) < 2 or numbers[:-1] not in (names[:-1], names[1:]):
        return False
    recurs = any(row.cells[-1].strip() == names[-1] for row in below)  # as a label would
    if names == numbers and len(below) >= 10 and not recurs:
        return True
    decimals = all(re.search(r"\d[.,]\d", "".join(row.cells[1:2])) for row in below[:500])
    return None if decimals or first[0] == "" else False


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

"""A column's cells as numbers, with a decimal point or a decimal comma."""

import numpy as np
from numpy.typing import NDArray

from playground.limits import MAX_COORDINATE
from playground.tables.cells import EITHER_WAY, is_missing_number, is_number, number
from playground.tables.rows import paced
from playground.tables.table import Table
from playground.tables.wording import quoted, refusal
from playground.text.language import N_, _


def read_coordinates(table: Table, index: int) -> tuple[NDArray[np.float64], list[str]]:
    """The numbers, with NaN where one is missing, and a note on anything assumed."""
    mark, notes = _decimal_mark(table, index)
    values = np.empty(table.row_count)
    for row, cell in enumerate(paced(table.columns[index].cells)):
        value = np.nan if is_missing_number(cell) else number(cell, mark)
        if value is None or abs(value) > MAX_COORDINATE:
            raise refusal(place(table, index, row), _fault(cell, mark))
        values[row] = value
    return values, notes


def place(table: Table, index: int, row: int) -> str:
    cell, name = quoted(table.columns[index].cells[row]), quoted(table.names[index])
    sentences = N_("Line {line} has {cell} in {name}."), N_("Column {line} has {cell} in {name}.")
    return _(sentences[table.is_transposed], line=table.lines[row], cell=cell, name=name)


def _fault(cell: str, mark: str) -> str:
    if number(cell, mark) is not None:
        return _("That is beyond ±{limit}. Use larger units.", limit=MAX_COORDINATE)
    if is_number(cell):
        return _("The numbers mix a decimal point and a decimal comma. Write them all one way.")
    return _("That is not a plain, finite number. Write it like -1.5, or as NA to skip the row.")


def either_way(cell: str) -> str:
    cause = N_("{cell} could mean {small} or {large}. Use a decimal point and no commas.")
    return _(cause, cell=quoted(cell), small=number(cell, ","), large=cell.replace(",", ""))


def _decimal_mark(table: Table, index: int) -> tuple[str, list[str]]:
    """Is 1,234 about one or about a thousand? The file's other numbers usually tell."""
    column = table.columns[index]
    row = next((i for i, c in enumerate(paced(column.cells)) if EITHER_WAY.fullmatch(c)), None)
    if row is None:
        return column.decimal_mark or ".", []
    cell, written = column.cells[row], column.cells[row][-4]
    measured = (table.columns[i] for i in table.numeric_columns if i != table.declared_label)
    marks = {other.decimal_mark for other in measured} - {None}
    proven = column.decimal_mark or (marks.pop() if len(marks) == 1 else None)
    if (mark := proven or ("." if written == "." else table.usual_mark)) is None:
        raise refusal(place(table, index, row), either_way(cell))
    if mark == written and (proven or (mark == "." and table.usual_mark != ",")):
        return mark, []
    reading = _("It was read as {value}.", value=f"{number(cell, mark):g}")
    return mark, [f"{place(table, index, row)} {reading}"]

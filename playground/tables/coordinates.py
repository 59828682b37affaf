"""A column's cells as numbers, with a decimal point or a decimal comma."""

import numpy as np
from numpy.typing import NDArray

from playground.errors import InputError
from playground.limits import MAX_COORDINATE
from playground.tables.cells import EITHER_WAY, is_missing_number, is_number, number
from playground.tables.rows import paced
from playground.tables.table import Column, ColumnChoice, DataTable
from playground.tables.wording import quoted, refusal
from playground.text.language import N_, _


class UnclearDecimalMark(InputError):
    """Nothing in the file says whether 21.000 is about twenty. `Hints.decimal_mark` settles it."""


def read_coordinates(table: DataTable, index: int) -> tuple[NDArray[np.float64], list[str]]:
    """The numbers, with NaN where one is missing, and a note on anything assumed."""
    mark, notes = _decimal_mark(table, index)
    values = np.empty(table.row_count)
    for row, cell in enumerate(paced(table.columns[index].cells)):
        value = np.nan if is_missing_number(cell) else number(cell, mark)
        if value is None or abs(value) > MAX_COORDINATE:
            raise refusal(place(table, index, row), _fault(cell, mark))
        values[row] = value
    return values, notes


def place(table: DataTable, index: int, row: int) -> str:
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
    small, large = f"{number(cell, cell[-4]):g}", cell[:-4] + cell[-3:]
    return _("{cell} could mean {small} or {large}.", cell=quoted(cell), small=small, large=large)


def unclear_number(table: DataTable, choice: ColumnChoice) -> str:
    """A coordinate such as 21.000 in a text file whose other numbers do not show what it means."""
    columns = (table.columns[index] for index in choice.columns[:-1] if table.separator)
    for column in columns:
        row = _first_either_way(column)
        if row is not None and not (column.decimal_mark or _mark_of_others(table)):
            is_plain = table.separator == "," and "." in column.cells[row]
            return "" if is_plain else column.cells[row]
    return ""


def _mark_of_others(table: DataTable) -> str | None:
    measured = (table.columns[i] for i in table.numeric_columns if i != table.declared_label)
    marks = {other.decimal_mark for other in measured} - {None}
    return marks.pop() if len(marks) == 1 else None


def _first_either_way(column: Column) -> int | None:
    return next((i for i, c in enumerate(paced(column.cells)) if EITHER_WAY.fullmatch(c)), None)


def _decimal_mark(table: DataTable, index: int) -> tuple[str, list[str]]:
    """Is 1,234 about one or about a thousand? The file's other numbers usually tell."""
    column = table.columns[index]
    if (row := _first_either_way(column)) is None:
        return column.decimal_mark or ".", []
    cell, written = column.cells[row], column.cells[row][-4]
    proven = column.decimal_mark or table.chosen_mark or _mark_of_others(table)
    # Tabs come from a spreadsheet, which copies numbers as they are shown in its own language.
    usual = "." if written == "." and table.separator not in ("\t", "|") else table.usual_mark
    if (mark := proven or usual) is None:
        raise UnclearDecimalMark(f"{place(table, index, row)} {either_way(cell)}")
    if mark == written and (proven or (mark == "." and table.separator not in (";", " "))):
        return mark, []
    reading = _("It was read as {value}.", value=f"{number(cell, mark):g}")
    return mark, [f"{place(table, index, row)} {reading}"]

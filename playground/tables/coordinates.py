"""A column's cells as numbers, with a decimal point or a decimal comma."""

import math

import numpy as np
from numpy.typing import NDArray

from playground.errors import InputError
from playground.limits import MAX_COORDINATE
from playground.tables.cells import is_missing_number, is_number, number, reads_either_way
from playground.tables.table import Table
from playground.tables.wording import quoted

_MARK_NAMES = {".": "point", ",": "comma"}


def read_coordinates(table: Table, index: int) -> tuple[NDArray[np.float64], list[str]]:
    """The numbers, with NaN where one is missing, and a note on anything assumed."""
    mark, notes = _decimal_mark(table, index)
    values = np.empty(table.row_count)
    for row, cell in enumerate(table.columns[index].cells):
        value = math.nan if is_missing_number(cell) else number(cell, mark)
        if value is None or abs(value) > MAX_COORDINATE:
            raise InputError(f"{_place(table, index, row)}, {_fault(cell, mark)}")
        values[row] = value
    return values, notes


def _place(table: Table, index: int, row: int) -> str:
    cell = table.columns[index].cells[row]
    return f"Line {table.lines[row]} has {quoted(cell)} in {quoted(table.names[index])}"


def _fault(cell: str, mark: str) -> str:
    if number(cell, mark) is not None:
        return f"which is beyond ±{MAX_COORDINATE:g}. Use larger units."
    if is_number(cell):
        return f"where other numbers have a decimal {_MARK_NAMES[mark]}. Write them all one way."
    return "which is not a plain, finite number. Write it like -1.5, or as NA to skip the row."


def _decimal_mark(table: Table, index: int) -> tuple[str, list[str]]:
    """Is 1,234 about one or about a thousand? The file's other numbers usually tell."""
    column = table.columns[index]
    row = next((row for row, cell in enumerate(column.cells) if reads_either_way(cell)), None)
    if row is None:
        return column.decimal_mark or ".", []
    cell = column.cells[row]
    written = cell[-4]
    proven = column.decimal_mark or _mark_of_other_columns(table)
    mark = proven or ("." if written == "." else table.usual_mark)
    if mark is None:
        raise InputError(
            f"{_place(table, index, row)}, which could mean {number(cell, ','):g} or "
            f"{number(cell, '.'):g}. Write the numbers with a decimal point and no commas."
        )
    beyond_doubt = mark == written and (proven or (mark == "." and table.usual_mark != ","))
    note = f"{_place(table, index, row)}, which was read as {number(cell, mark):g}."
    return mark, [] if beyond_doubt else [note]


def _mark_of_other_columns(table: Table) -> str | None:
    measured = (index for index in table.numeric_columns if index != table.declared_label)
    marks = {table.columns[index].decimal_mark for index in measured} - {None}
    return marks.pop() if len(marks) == 1 else None

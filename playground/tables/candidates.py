"""Which columns are likely to be the label and the coordinates."""

import re

from playground.tables.cells import folded, number
from playground.tables.classes import LABEL_HEADINGS
from playground.tables.table import Column, Table

AXIS_HEADINGS = [("x1", "x2"), ("x₁", "x₂"), ("x", "y")]
FEW_VALUES = 10
FEW_ROWS = 10  # in a textbook exercise, x₁ may well run 1, 2, 3
_ID_HEADING = re.compile(
    r"(?i:(.*[ _.-])?id|#|index|idx|row|row ?(names?|number)|no\.?|nr\.?|obs|unnamed: 0)"
    r"|.*[a-z]I[dD]"
)


def _heading(column: Column) -> str:
    return folded(column.heading or "")


def _is_id(table: Table, column: Column) -> bool:
    return _is_named_as_id(table, column) and column.decimal_mark is None


def _is_named_as_id(table: Table, column: Column) -> bool:
    if column.heading is None:  # R and pandas leave the first heading empty
        return column is table.columns[0] and all(other.heading for other in table.columns[1:3])
    return bool(_ID_HEADING.fullmatch(column.heading[:100]))


def _counts_rows(column: Column) -> bool:
    if column.feature is not None or any(_heading(column) in pair for pair in AXIS_HEADINGS):
        return False
    return any(
        all(cell.removesuffix(".0").lstrip("0") == str(row or "") for row, cell in numbered)
        for numbered in (enumerate(column.cells), enumerate(column.cells, 1))
    )


def coordinate_candidates(table: Table, label: int | None) -> list[int]:
    """The numeric columns other than the label and row numbers, the likeliest first."""
    columns = table.columns
    numeric = [
        index
        for index in table.numeric_columns
        if index != label and not _is_id(table, columns[index])
    ]
    measured = [index for index in numeric if not _counts_rows(columns[index])]
    if len(measured) < 2 and table.row_count < FEW_ROWS:
        measured = numeric
    by_heading = {_heading(columns[index]): index for index in reversed(measured)}
    for pair in AXIS_HEADINGS:
        if all(heading in by_heading for heading in pair):
            axes = [by_heading[heading] for heading in pair]
            return axes + [index for index in measured if index not in axes]
    if len(measured) == 2:
        return measured
    # Columns of a few codes make a poor picture.
    few = min(FEW_VALUES, table.row_count / 2)
    return sorted(measured, key=lambda index: len(set(columns[index].cells)) <= few)


def label_candidates(table: Table, taken: set[int]) -> list[int]:
    """The columns that could well be the label, the likeliest first. One alone is certain."""
    columns = table.columns
    free = [index for index in range(len(columns)) if index not in taken]
    if table.declared_label in free:
        return [table.declared_label]
    headings = {_heading(column) for column in columns}
    label_headings = LABEL_HEADINGS if "x" in headings else LABEL_HEADINGS | {"y"}
    usable = [index for index in table.label_columns if index not in taken]
    # A column that is needed as a coordinate cannot be the label.
    coordinates = set(coordinate_candidates(table, None)) | taken
    if len(coordinates) <= 2:
        usable = [index for index in usable if index not in coordinates]
    named = [index for index in usable if _heading(columns[index]) in label_headings]
    telling = [i for i in usable if len(columns[i].classes) == 2 or not columns[i].is_numeric]
    last = max(usable, default=0)
    only_codes = all(columns[i].is_numeric and not _is_signs(columns[i]) for i in telling)
    if telling and only_codes and last == len(columns) - 1 and last not in telling:
        telling.append(last)  # a 0/1 feature may stand beside a label of 1, 2 and 3
    ranked = sorted(
        named or telling or usable,
        key=lambda i: (columns[i].is_numeric, not _is_signs(columns[i]), i != last, i),
    )
    # In a truth table every column has two values, and by custom the last is the label.
    if len(columns) == 3 and ranked[:1] == [2] and len(columns[2].classes) == 2:
        return [2]
    return ranked


def _is_signs(column: Column) -> bool:
    return [number(name, ".") for name in column.classes] == [-1, 1]

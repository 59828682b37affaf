"""Which columns are likely to be the label and the coordinates."""

import re

from playground.limits import MAX_NAME_CHARACTERS
from playground.tables.cells import AXIS_HEADINGS, LABEL_HEADINGS, number, symbol
from playground.tables.rows import paced
from playground.tables.table import Column, DataTable

FEW_VALUES = 10
_CODES = ([-1, 1], [0, 1], [1, 2])
FEW_ROWS = 10  # in a textbook exercise, x₁ may well run 1, 2, 3
_ID_HEADING = re.compile(
    r"(?i:(.*[ _.-])?id|#|index|idx|row|row ?(names?|number)|no\.?|nr\.?|obs|unnamed: 0)"
    r"|.*[a-z]I[dD]"
)


def heading(column: Column) -> str:
    return symbol((column.heading or "")[:MAX_NAME_CHARACTERS])


def is_id(table: DataTable, column: Column) -> bool:
    """By its heading, or by being the first and having none, as R and pandas write it."""
    unnamed = column is table.columns[0] and all(other.heading for other in table.columns[1:3])
    named = _ID_HEADING.fullmatch(column.heading[:100]) if column.heading else unnamed
    return bool(named) and column.feature is None and column.decimal_mark is None


def _counts_rows(column: Column) -> bool:
    if column.feature is not None or any(heading(column) in pair for pair in AXIS_HEADINGS):
        return False
    return any(
        all(cell.removesuffix(".0").lstrip("0") == str(row or "") for row, cell in paced(numbered))
        for numbered in (enumerate(column.cells), enumerate(column.cells, 1))
    )


def coordinate_candidates(table: DataTable, label: int | None) -> list[int]:
    """The numeric columns other than the label and row numbers, the likeliest first."""
    columns = table.columns
    numeric = [i for i in table.numeric_columns if i != label and not is_id(table, columns[i])]
    measured = [index for index in numeric if not _counts_rows(columns[index])]
    is_named = all(columns[index].heading for index in numeric)
    if len(measured) < 2 and (is_named or len(numeric) == 1 or table.row_count < FEW_ROWS):
        measured = numeric
    by_heading = {heading(columns[index]): index for index in reversed(measured)}
    for pair in AXIS_HEADINGS:
        if set(pair) <= set(by_heading):
            return list(dict.fromkeys([*(by_heading[name] for name in pair), *measured]))
    # Columns of a few codes make a poor picture.
    few = min(FEW_VALUES, table.row_count / 2) if len(measured) > 2 else 0
    return sorted(measured, key=lambda index: len(columns[index].counts) <= few)


def label_candidates(table: DataTable, taken: set[int]) -> list[int]:
    """The columns that could well be the label, the likeliest first. One alone is certain."""
    columns = table.columns
    if table.declared_label is not None and table.declared_label not in taken:
        return [table.declared_label]
    names = LABEL_HEADINGS if "x" in map(heading, columns) else LABEL_HEADINGS | {"y"}
    usable = [index for index in table.label_columns if index not in taken]
    if len(coordinates := {*coordinate_candidates(table, None), *taken}) <= 2:
        # A column that is needed as a coordinate is the label only if nothing else can be.
        plain = [i for i in usable if heading(columns[i]) in names or _values(columns[i]) in _CODES]
        spare = [i for i in plain if len({*coordinate_candidates(table, i), *taken}) >= 2]
        usable = [i for i in usable if i in spare or i not in coordinates] or plain
    named = [index for index in usable if heading(columns[index]) in names]
    telling = [i for i in usable if len(columns[i].classes) == 2 or not columns[i].is_numeric]
    last = max(usable, default=0)
    only_codes = all(columns[i].is_numeric and _values(columns[i]) != [-1, 1] for i in telling)
    if telling and only_codes and last == len(columns) - 1 and last not in telling:
        telling.append(last)  # a 0/1 feature may stand beside a label of 1, 2 and 3

    def likelihood(index: int) -> tuple[bool, ...]:
        values, is_text = _values(columns[index]), not columns[index].is_numeric
        is_last_pair = index == len(columns) - 1 and len(values) == 2
        return is_text and index == last, values == [-1, 1], is_last_pair, is_text, index == last

    ranked = sorted(named or telling or usable, key=likelihood, reverse=True)
    # In a truth table every column has two values, and by custom the last is the label.
    is_truth_table = len(columns) == 3 and ranked[:1] == [2] and len(columns[2].classes) == 2
    return [2] if is_truth_table else ranked


def _values(column: Column) -> list[float | None]:
    return [number(name, ".") for name in column.classes]

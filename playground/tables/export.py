"""The points as CSV, and that CSV read back exactly."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from playground.tables.cells import number
from playground.tables.rows import Row, paced
from playground.tables.table import ColumnChoice, DataTable, columns_of

# The third and fourth columns: a point's class by name, and whether that is −1 or +1.
CLASS, SIGN = 2, 3
HEADINGS = ["class", "sign"]

# Where a spreadsheet may start a cell, even one that expects semicolons or tabs.
_CELL_START = r"(?:^|(?<=[;\t\r\n]))"
_FORMULA_START = re.compile(_CELL_START + r"""(?=[\s"]*[-+=@'])""")
_GUARD = re.compile(_CELL_START + "'")
_PLAIN_NUMBER = re.compile(r"[-+]?[0-9]+(\.[0-9]+)?")


def points_csv(
    points: ArrayLike,
    labels: ArrayLike,
    axis_names: tuple[str, str],
    class_names: tuple[str, str],
    results: Mapping[str, Sequence[float | str]],
) -> bytes:
    """One row a point: x₁, x₂, its class, that class's sign, then each of `results`."""
    writer = csv.writer(file := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(safe_cell, [*axis_names, *HEADINGS, *results]))
    rows = zip(np.reshape(points, (-1, 2)), np.ravel(labels), *results.values(), strict=True)
    for point, label, *values in rows:
        name, sign = (class_names[1], 1) if label > 0 else (class_names[0], -1)
        writer.writerow([*map(safe_cell, point), safe_cell(name), sign, *map(safe_cell, values)])
    return file.getvalue().encode("utf-8-sig", "replace")  # without the mark, Excel garbles x₁


def safe_cell(value: float | str) -> float | str:
    """A value that a spreadsheet shows as it is, and never runs as a formula."""
    if not isinstance(value, str):
        return float(value)
    # An apostrophe in front makes a spreadsheet show a formula rather than run it.
    return value if _PLAIN_NUMBER.fullmatch(value) else _FORMULA_START.sub("'", value)


def is_untouched_export(text: str) -> bool:
    return text.startswith('"') and '","{}","{}"'.format(*HEADINGS) in text[:2000]


def read_export(rows: list[Row]) -> DataTable | None:
    """The table, if these rows are an export in which classes and signs still agree."""
    header, *data = rows or [Row(0, [])]
    is_ragged = any(len(row.cells) != len(header.cells) for row in data)
    if header.cells[CLASS : SIGN + 1] != HEADINGS or is_ragged:
        return None
    classes = [_GUARD.sub("", row.cells[CLASS]) for row in paced(data)]
    pairs = set(zip((number(row.cells[SIGN], ".") for row in paced(data)), classes, strict=True))
    by_sign = dict(pairs)
    if len(pairs) != 2 or set(by_sign) != {-1, 1} or by_sign[-1] == by_sign[1]:
        return None
    columns = list(columns_of(data, [_GUARD.sub("", cell) for cell in header.cells]))
    columns[CLASS] = replace(columns[CLASS], cells=classes, verbatim=True)
    choice, lines = ColumnChoice(0, 1, CLASS, (by_sign[-1], by_sign[1])), [row.line for row in data]
    return DataTable(tuple(columns), lines, declared_label=CLASS, saved_choice=choice)

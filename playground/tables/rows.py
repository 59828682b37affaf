"""Rows of text with their line numbers, and how many of them a table may have."""

from collections.abc import Iterable
from typing import NamedTuple

from playground.errors import InputError

# A small file can describe a vast table. The first two are the size of a spreadsheet.
MAX_ROWS = 2**20
MAX_COLUMNS = 2**14
MAX_CELLS = 5_000_000


class Row(NamedTuple):
    line: int
    cells: list[str]


def check_size(line: int, rows: int, columns: int) -> None:
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(
                f"By line {line} the table has more than {limit:,} {what}. "
                "Save a copy with only the rows and columns that you need."
            )


def collect(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not blank. Stops as soon as the table is too large."""
    kept: list[Row] = []
    width = 0
    for row in rows:
        if any(map(str.strip, row.cells)):
            kept.append(row)
            width = max(width, len(row.cells))
            check_size(row.line, len(kept), width)
    return kept

"""Excel workbooks (.xlsx): the first sheet that holds labelled points."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

from playground.errors import InputError
from playground.limits import MAX_UNPACKED_BYTES
from playground.tables.cells import reads_either_way
from playground.tables.export import read_export
from playground.tables.layout import find_table
from playground.tables.rows import MAX_CELLS, Row, check_size, collect
from playground.tables.table import Table
from playground.tables.text import FORMATS
from playground.tables.wording import listed, quoted

MAX_CELLS_VISITED = 10 * MAX_CELLS  # empty cells count too: formatting can reach a sheet's edge


def read_workbook(data: bytes) -> Table:
    best: tuple[str, Table] | None = None
    first_error = None
    names: list[str] = []
    for name, rows in _visible_sheets(data, names):
        try:
            table = read_export(rows) or find_table(rows)
        except InputError as error:
            first_error = first_error or InputError(f"Sheet {quoted(name)}: {error}")
            continue
        if best is None or _promise(table) > _promise(best[1]):
            best = name, table
        if all(_promise(table)):
            break
    if best is None:
        raise first_error or InputError(f"This workbook has no visible sheet. {FORMATS}")
    name, table = best
    if len(names) == 1:
        return table
    others = listed(quoted(other) for other in names if other != name)
    note = f"Read sheet {quoted(name)}, and not {others}. To read another, move it to the front."
    return replace(table, notes=(note, *table.notes))


def _promise(table: Table) -> tuple[bool, bool]:
    has_coordinates = len(table.numeric_columns) >= 2
    return has_coordinates, len(table.columns) > 2 and bool(table.label_columns)


def _visible_sheets(data: bytes, names: list[str]) -> Iterator[tuple[str, list[Row]]]:
    """Each sheet's name and rows, read on demand. Fills `names` with the names of all sheets."""
    import openpyxl  # slow to import, and most files are text

    try:
        _check_unpacked_size(data)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions it skips
            book = openpyxl.load_workbook(
                io.BytesIO(data), read_only=True, data_only=True, keep_links=False
            )
        with closing(book):
            names += book.sheetnames
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    with warnings.catch_warnings(action="ignore"):
                        rows = collect(_rows(sheet))
                    yield sheet.title, _padded(rows)
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each have their own
        raise InputError(
            f"This file is a damaged workbook, or an archive of another kind. {FORMATS}"
        ) from error


def _check_unpacked_size(data: bytes) -> None:
    # zipfile never unpacks more than a member declares, so the declared sizes can be trusted.
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
    if size > MAX_UNPACKED_BYTES:
        raise InputError(
            f"This workbook unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MB. "
            "Save only the rows and columns that you need, as CSV."
        )


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # the declared size is often wrong, in either direction
    visited = 0
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        visited += len(values)
        check_size(line, line, 0)
        if visited > MAX_CELLS_VISITED:
            raise InputError(
                f"By line {line} sheet {quoted(sheet.title)} spans more than "
                f"{MAX_CELLS_VISITED:,} cells. Copy the table alone into a new workbook."
            )
        cells = ["" if value is None else _text(value) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        yield Row(line, cells)


def _text(value: object) -> str:
    text = str(value)
    if isinstance(value, float) and reads_either_way(text):
        return text + "0"  # a stored 1.234 is certainly not 1,234
    return text


def _padded(rows: list[Row]) -> list[Row]:
    """In a sheet, a short row only ends in empty cells: nothing has shifted."""
    width = max((len(row.cells) for row in rows), default=0)
    for row in rows:
        row.cells.extend([""] * (width - len(row.cells)))
    return rows

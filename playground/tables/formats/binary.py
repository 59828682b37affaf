"""Workbooks (.xlsx, .xls, .ods) and array files (.mat, .npy, .npz, .mtx)."""

import json
import signal
import subprocess
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import groupby
from typing import Any

from playground.errors import InputError
from playground.tables.export import read_export
from playground.tables.formats import binary_worker
from playground.tables.formats.arrays import read_arrays
from playground.tables.formats.compressed import decompressed
from playground.tables.layout import find_table
from playground.tables.rows import MAX_CELLS, Row, collect, paced, too_large
from playground.tables.table import DataTable, Hints
from playground.tables.wording import listed, quoted, refusal
from playground.text.language import N_, _

_ARRAY_FILES = (b"MATLAB 5", b"\x93NUMPY", b"%%MatrixMarket")
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", *_ARRAY_FILES)  # a ZIP archive, and .xls
Grids = Iterator[tuple[str, Iterator[Row]]]


def read_binary(data: bytes, hints: Hints) -> DataTable:
    is_npz = data.startswith(b"PK") and b".npy" in data[:300]  # the first member's name
    has_arrays = data.startswith(_ARRAY_FILES) or is_npz
    with closing(_unpacked(data, "arrays" if has_arrays else "sheets")) as items:
        names, groups = next(items), groupby(items, key=lambda item: item[0])
        grids = ((name, (Row(*item[1:]) for item in group)) for name, group in groups)
        if has_arrays:
            return read_arrays({n: [row.cells for row in grid] for n, grid in grids}, names, hints)
        table, used = _from_sheets(grids, hints)
    if not (others := listed(name for name in names if name != used)):
        return table
    note = N_("Read sheet {used}, and not {others}. To read another, move it to the front.")
    return replace(table, notes=(_(note, used=quoted(used), others=others), *table.notes))


def first_sheet(data: bytes) -> list[Row]:
    """The rows of a workbook's first visible sheet that are not blank, whatever they hold."""
    with closing(_unpacked(decompressed(data), "sheets")) as items:
        next(items)
        sheets = (group for _name, group in groupby(items, key=lambda item: item[0]))
        return collect(Row(*item[1:]) for item in next(sheets, ()))


def _unpacked(data: bytes, kind: str) -> Generator[Any, None, None]:
    """What `binary_worker.py` prints for this file, from a process of its own."""
    command, pipe = (
        [sys.executable, "-P", binary_worker.__file__, kind, str(MAX_CELLS)],
        subprocess.PIPE,
    )
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
        assert child.stdin and child.stdout
        try:
            with suppress(BrokenPipeError), child.stdin:
                child.stdin.write(data)
            yield from (json.loads(line) for line in paced(child.stdout, 20) if line[-1:] == b"\n")
            if child.wait() in (binary_worker.DAMAGED, -signal.SIGSEGV):
                cause = N_("This workbook is damaged, or it has a password.")
                cause = cause if kind == "sheets" else N_("This array file is damaged.")
                raise refusal(_(cause), _("Save the table as CSV or .xlsx."))
            if child.returncode == binary_worker.PICKLED:
                cause = _("This file holds pickled objects, and loading those could run code.")
                raise refusal(cause, _("Save arrays of plain numbers or text."))
            if child.returncode:
                raise too_large(_("The file spans too many cells to be read."))
        finally:
            child.kill()


def _from_sheets(grids: Grids, hints: Hints) -> tuple[DataTable, str]:
    """The first sheet with coordinates and a label, or else the nearest to that."""
    found, errors = [], []
    for name, grid in grids:
        rows = collect(Row(row.line, row.cells[: row.width]) for row in grid)
        width = max((len(row.cells) for row in rows), default=0)
        rows = [Row(line, cells + [""] * (width - len(cells))) for line, cells in paced(rows)]
        try:
            table = read_export(rows) or find_table(rows, False, hints)
        except InputError as error:
            errors.append(_("Sheet {name}: {message}", name=quoted(name), message=error))
            continue
        has_label = bool(table.label_columns)
        promise = len(table.numeric_columns) >= 2, len(table.columns) > 2 and has_label, has_label
        found.append((promise, table, name))
        if all(promise):
            break
    if not found:
        raise InputError(errors[0] if errors else _("Every visible sheet is empty."))
    return max(found, key=lambda candidate: candidate[0])[1:]

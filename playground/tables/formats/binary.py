"""Workbooks (.xlsx, .xls, .ods) and arrays (.mat, .npz): the grid that holds labelled points."""

import io
import json
import re
import signal
import subprocess
import sys
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count, groupby
from typing import Any
from zipfile import BadZipFile, ZipFile

from playground.errors import InputError
from playground.limits import MAX_UNPACKED_BYTES
from playground.tables.cells import LABEL_HEADINGS
from playground.tables.export import read_export
from playground.tables.formats import unpack
from playground.tables.layout import find_table
from playground.tables.rows import MAX_CELLS, Row, check_size, collect, paced, too_large
from playground.tables.table import Column, Table
from playground.tables.wording import listed, quoted, refusal
from playground.text.language import N_, _

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"MATLAB 5")  # an archive, .xls and .mat
_USUAL, _HELD_OUT = {"x", "y", "t", *LABEL_HEADINGS}, re.compile(r"(?i)test|val|^[xy]_?te$")
Grids = Iterator[tuple[str, Iterator[Row]]]


def read_binary(data: bytes, header: bool | None, turn: bool | None) -> Table:
    try:
        members = ZipFile(io.BytesIO(data)).infolist() if data.startswith(b"PK") else []
    except (BadZipFile, ValueError, NotImplementedError):
        raise _damaged() from None
    if sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 2**20
        raise too_large(_("The file unpacks to more than {size} MB.", size=limit))
    has_arrays = data.startswith(b"MATLAB") or any(m.filename.endswith(".npy") for m in members)
    with closing(_unpacked(data, "arrays" if has_arrays else "sheets")) as items:
        names, groups = next(items), groupby(items, key=lambda item: item[0])
        grids = ((name, (Row(*item[1:]) for item in group)) for name, group in groups)
        table, used = (_from_arrays if has_arrays else _from_sheets)(grids, header, turn)
    if not (others := listed(name for name in names if name not in used)):
        return table
    note = N_("Read sheet {used}, and not {others}. To read another, move it to the front.")
    note = N_("Read {used}, and not {others}.") if has_arrays else note
    return replace(table, notes=(_(note, used=listed(used), others=others), *table.notes))


def _unpacked(data: bytes, kind: str) -> Generator[Any, None, None]:
    command, pipe = [sys.executable, "-P", unpack.__file__, kind, str(MAX_CELLS)], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
        assert child.stdin and child.stdout
        try:
            with suppress(BrokenPipeError), child.stdin:
                child.stdin.write(data)
            yield from (json.loads(line) for line in paced(child.stdout, 20) if line[-1:] == b"\n")
            if child.wait() in (unpack.DAMAGED, -signal.SIGSEGV):
                raise _damaged()
            if child.returncode:
                raise too_large(_("The file spans too many cells to be read."))
        finally:
            child.kill()


def _damaged() -> InputError:
    cause = _("This is a damaged workbook or array file, or it has a password or pickled objects.")
    return refusal(cause, _("Save the table as CSV or .xlsx."))


def _from_sheets(grids: Grids, header: bool | None, turn: bool | None) -> tuple[Table, list[str]]:
    """The first sheet with coordinates and a label, or else the nearest to that."""
    found, errors = [], []
    for name, grid in grids:
        rows = collect(Row(row.line, row.cells[: row.width]) for row in grid)
        width = max((len(row.cells) for row in rows), default=0)
        rows = [Row(line, cells + [""] * (width - len(cells))) for line, cells in paced(rows)]
        try:
            table = read_export(rows) or find_table(rows, False, header, turn)
        except InputError as error:
            errors.append(_("Sheet {name}: {message}", name=quoted(name), message=error))
            continue
        has_label = bool(table.label_columns)
        promise = len(table.numeric_columns) >= 2, len(table.columns) > 2 and has_label, has_label
        found.append((promise, table, [name]))
        if all(promise):
            break
    if not found:
        raise InputError(errors[0] if errors else _("Every visible sheet is empty."))
    return max(found, key=lambda candidate: candidate[0])[1:]


def _from_arrays(grids: Grids, header: bool | None, turn: bool | None) -> tuple[Table, list[str]]:
    """A matrix and a vector of labels as long as one of its sides, or either kind alone."""
    arrays = {name: [row.cells for row in grid] for name, grid in grids}
    names = sorted(arrays, key=lambda n: (bool(_HELD_OUT.search(n)), n.lower() not in _USUAL))
    vectors = {name: arrays[name][0] for name in names if len(arrays[name]) == 1}
    if not names:
        raise refusal(_("The file has no arrays."), _("Save the points as X and the labels as y."))
    x = next((name for name in names if name not in vectors), names[0])
    matrix, sides = arrays[x], (len(arrays[x]), len(arrays[x][0]))
    fitting = [name for name in arrays if name in vectors and len(vectors[name]) in sides]
    if x in vectors:
        columns = tuple(Column(name, vectors[name]) for name in fitting)
        return Table(columns, range(1, sides[1] + 1), usual_mark="."), fitting
    if not fitting:
        return find_table(collect(map(Row, count(1), matrix)), False, header, turn), [x]
    y = min(fitting, key=names.index)
    square = sides[0] == sides[1]
    turned = bool(turn) if square else len(vectors[y]) == sides[1]
    check_size(len(vectors[y]), len(vectors[y]), sides[not turned])
    features = enumerate(matrix if turned else zip(*matrix, strict=True), 1)
    columns = (*(Column(f"{x}{i}", cells) for i, cells in features), Column(y, vectors[y]))
    table = Table(columns, range(1, len(vectors[y]) + 1), declared_label=len(columns) - 1)
    return replace(table, is_transposed=turned, transposed_in_doubt=square and turn is None), [x, y]

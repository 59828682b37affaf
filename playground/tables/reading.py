"""Telling the formats apart by their content, since names and extensions mislead."""

import re
from dataclasses import replace

from playground.errors import InputError
from playground.limits import MAX_FILE_BYTES
from playground.tables.arff import is_arff, read_arff
from playground.tables.delimited import SPACES, guess_separator, split
from playground.tables.export import is_untouched_export, read_export
from playground.tables.layout import find_table
from playground.tables.libsvm import is_libsvm, read_libsvm
from playground.tables.rows import check_size, collect
from playground.tables.table import Table
from playground.tables.text import FORMATS, decode
from playground.tables.workbook import read_workbook

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"\x1f\x8b": "compressed with gzip",
    b"%PDF-": "a PDF",
    b"MATLAB 5": "a MATLAB file",
}
_SEPARATOR_LINE = re.compile(r"sep=([\t;,|])(?=[\r\n])")  # a hint that Excel understands


def read_table(data: bytes) -> Table:
    """The table in a CSV, TSV, whitespace, .xlsx, LIBSVM, ARFF or KEEL file."""
    if len(data) > MAX_FILE_BYTES:
        raise InputError(
            f"The file is larger than {MAX_FILE_BYTES // 2**20} MB. "
            "Save a copy with only the rows and columns that you need."
        )
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(f"This file is {kind}. {FORMATS}")
    if data.startswith(b"PK\x03\x04"):
        return read_workbook(data)
    text, notes = decode(data)
    table = _read_text(text.rstrip("\x00\x1a"))  # padding, and the end-of-file mark of DOS
    return replace(table, notes=(*notes, *table.notes))


def _read_text(text: str) -> Table:
    lines = max(text.count("\n"), text.count("\r"))
    check_size(lines, lines, 0)
    if is_untouched_export(text):
        return _read_delimited(text, ",")
    if hint := _SEPARATOR_LINE.match(text):
        return _read_delimited(text[hint.end() :], hint[1])
    if is_arff(text):
        return read_arff(text)
    if is_libsvm(text):
        return read_libsvm(text)
    return _read_delimited(text, guess_separator(text))


def _read_delimited(text: str, separator: str) -> Table:
    notes: list[str] = []
    rows = collect(split(text, separator, notes))
    table = read_export(rows) or find_table(rows, spaced=separator == SPACES)
    usual_mark = "," if separator == ";" else None
    return replace(table, notes=(*notes, *table.notes), usual_mark=usual_mark)

"""Telling the formats apart by their content, since names and extensions mislead."""

import re
from contextlib import suppress
from dataclasses import replace

from charset_normalizer import from_bytes

from playground.limits import MAX_FILE_BYTES
from playground.tables.export import is_untouched_export, read_export
from playground.tables.formats.arff import is_arff, read_arff
from playground.tables.formats.binary import SIGNATURES, read_binary
from playground.tables.formats.brackets import bracketed_rows, has_brackets
from playground.tables.formats.delimited import SPACES, guess_separator, split
from playground.tables.formats.libsvm import is_libsvm, read_libsvm
from playground.tables.layout import find_table
from playground.tables.rows import check_size, collect, too_large
from playground.tables.table import Table
from playground.tables.wording import refusal
from playground.text.language import N_, _

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_NOT_TEXT = re.compile(r"[\x01-\x08]|^ï»¿|^[^0-9\n]*$")  # or text in the wrong encoding
_OTHER_FORMATS = {
    b"\x1f\x8b": N_("This file is compressed with gzip. Unpack it first."),
    b"%PDF-": N_("This file is a PDF. Copy the table from it, and paste that."),
    b"MATLAB 7.3": N_("This is a MATLAB 7.3 file. Save it again with -v7."),
}


def read_table(data: bytes, header: bool | None = None, transposed: bool | None = None) -> Table:
    """The table in a file. None leaves it to the content whether it has a header or is turned."""
    if len(data) > MAX_FILE_BYTES:
        raise too_large(_("The file is larger than {size} MB.", size=MAX_FILE_BYTES >> 20))
    for start, message in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise refusal(_(message))
    if data.startswith(SIGNATURES):
        return read_binary(data, header, transposed)
    text, notes = _decode(data)
    table = _read_text(text.rstrip("\x00\x1a"), header, transposed)  # padding, and DOS's last mark
    return replace(table, notes=(*notes, *table.notes))


def _decode(data: bytes) -> tuple[str, list[str]]:
    with suppress(UnicodeDecodeError):  # charset-normalizer can take "−1" in UTF-8 for Windows-1252
        if data[:1000].count(0) <= len(data[:1000]) / 4:  # in UTF-16, each digit has a zero byte
            return data.decode("utf-8-sig"), []
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if match is None or _NOT_TEXT.search(str(match)):
        cause = _("This file is neither text in UTF-8, UTF-16 or Windows-1252, nor a workbook.")
        raise refusal(cause, _("Save the table as CSV or .xlsx."))
    note = _("The file is not UTF-8, so it was read as Windows-1252.")
    return str(match), [note] if match.encoding == "cp1252" else []


def _read_text(text: str, header: bool | None, transposed: bool | None) -> Table:
    lines = max(text.count("\n"), text.count("\r"))
    check_size(lines, lines, 0)
    if matrix := re.fullmatch(r"(?:\w+ ?= ?)?\[([^][();]*;[^][()]*)\];?", text.strip()):  # MATLAB's
        text = re.sub(r"; *(\r?\n)?", "\n", matrix[1])
    if is_untouched_export(text):
        separator = ","
    elif hint := re.match(r"sep=([\t;,|])(?=[\r\n])", text):  # which Excel understands
        text, separator = text[hint.end() :], hint[1]
    elif is_arff(text):
        return read_arff(text)
    elif is_libsvm(text):
        return read_libsvm(text)
    elif has_brackets(text):
        return find_table(collect(bracketed_rows(text)), True, header, transposed or False)
    else:
        separator = guess_separator(text)
    notes: list[str] = []
    rows = collect(split(text, separator, notes))
    table = read_export(rows) or find_table(rows, separator == SPACES, header, transposed)
    mark = "," if separator == ";" else None
    return replace(table, notes=(*notes, *table.notes), usual_mark=mark)

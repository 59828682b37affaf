"""Telling the formats apart by their content, since names and extensions mislead."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from charset_normalizer import from_bytes

from playground.errors import InputError
from playground.limits import MAX_FILE_BYTES
from playground.tables.cells import is_number
from playground.tables.export import is_untouched_export, read_export
from playground.tables.formats.arff import is_arff, read_arff
from playground.tables.formats.binary import SIGNATURES, read_binary
from playground.tables.formats.compressed import decompressed
from playground.tables.formats.delimited import SPACES, guess_separator, split
from playground.tables.formats.libsvm import is_libsvm, read_libsvm
from playground.tables.formats.octave import is_octave, read_octave
from playground.tables.layout import find_table
from playground.tables.printed.notation import is_latex_table, plain_text
from playground.tables.printed.reading import is_printed, no_points, read_printed
from playground.tables.rows import Row, check_size, collect, too_large
from playground.tables.table import DataTable, Hints
from playground.tables.typed_cell import as_decimal
from playground.tables.wording import quoted, refusal
from playground.text.language import N_, _

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
MAX_WORDS_IN_A_ROW = 6  # a single line with more is a sentence
MAX_EXERCISE_ROWS = 40  # in a longer table, 3/4 is more likely a date than a fraction
_FRACTION = re.compile(r"[-−–+]?(\d?√)?[1-9]\d?(/√?[1-9]\d?)?")
_NOT_TEXT = re.compile(r"[\x01-\x08]|^ï»¿|^[^0-9\n]*$")  # or text in the wrong encoding
_OTHER_FORMATS = {
    rb"%PDF-": N_("This file is a PDF. Copy the table from it, and paste that."),
    rb"MATLAB 7\.3": N_("This is a MATLAB 7.3 file. Save it again with -v7."),
    rb"\x80[\x02-\x05]": N_("This file is a pickle, which could run code. Save it as CSV or .npz."),
    rb"RD[XA]\d\n|X\n\0\0": N_("This file is in R's own format. Save it with write.csv."),
    rb"\x89HDF|PAR1": N_("This file is in HDF5 or Parquet. Save it as CSV or .npz."),
    rb"(?s:.{257})ustar|7z\xbc\xaf|Rar!\x1a|\x1f\x8b|\xfd7zXZ|BZh\d1AY": N_(
        "This kind of archive cannot be opened here. Unpack it first."
    ),
}


def read_table(data: bytes, hints: Hints = Hints()) -> DataTable:  # noqa: B008 (it is immutable)
    """The table in a file of any format."""
    content = _content(data)
    if isinstance(content, bytes):
        return replace(read_binary(content, hints), chosen_mark=hints.decimal_mark)
    text, notes = content
    table = _read_text(text, hints)
    return replace(table, notes=(*notes, *table.notes), chosen_mark=hints.decimal_mark)


def read_labels(data: bytes) -> list[str]:
    """The cells of a file with only one column or one row, and otherwise none."""
    with suppress(InputError):
        if isinstance(content := _content(data), bytes) or is_octave(content[0]):
            first, *others = read_table(data).columns
            return [] if others else list(first.cells)
        text = content[0].replace("[", "").replace("]", "")
        rows = [
            row for row in collect(split(text, guess_separator(text), [])) if not row.is_comment
        ]
        if len(rows) == 1 and rows[0].width > 2:
            return [cell.strip() for cell in rows[0].cells[: rows[0].width]]
        if rows and rows[0].cells[0] == "" and rows[0].width == 2:  # pandas and R number the rows
            return [row.cells[-1].strip() for row in rows[1:]]
        if all(row.width == 1 or not any(map(is_number, row.cells)) for row in rows):
            return [" ".join(row.cells).strip() for row in rows]
    return []


def _content(data: bytes) -> bytes | tuple[str, list[str]]:
    """A binary file's bytes, or a text with any note on its encoding."""
    if len(data) > MAX_FILE_BYTES:
        raise too_large(_("The file is larger than {size} MB.", size=MAX_FILE_BYTES >> 20))
    if (inner := decompressed(data)).startswith(b"PK"):
        inner = inner if inner is data else decompressed(inner)  # a workbook inside an archive
    for start, message in _OTHER_FORMATS.items():
        if re.match(start, inner):
            raise refusal(_(message))
    if inner.startswith(SIGNATURES):
        return inner
    text, notes = decode(inner)
    return text.rstrip("\x00\x1a"), notes  # padding, and DOS's end-of-file mark


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be assumed."""
    with suppress(UnicodeDecodeError):  # charset-normalizer can take "−1" in UTF-8 for Windows-1252
        if data[:1000].count(0) <= len(data[:1000]) / 4:  # in UTF-16, each digit has a zero byte
            return data.decode("utf-8-sig"), []
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if match is None or _NOT_TEXT.search(str(match)):
        cause = _("This file is neither text in UTF-8, UTF-16 or Windows-1252, nor a workbook.")
        raise refusal(cause, _("Save the table as CSV or .xlsx."))
    note = _("The file is not UTF-8, so it was read as Windows-1252.")
    return str(match), [note] if match.encoding == "cp1252" else []


def _read_text(text: str, hints: Hints) -> DataTable:
    lines = max(text.count("\n"), text.count("\r"))
    check_size(lines, lines, 0)
    if is_untouched_export(text):
        separator = ","
    elif hint := re.match(r"sep=([\t;,|])(?=[\r\n])", text):  # which Excel understands
        text, separator = text[hint.end() :], hint[1]
    elif is_arff(text):
        return read_arff(text)
    elif is_libsvm(text):
        return read_libsvm(text)
    elif is_octave(text):
        return read_octave(text, hints)
    elif is_printed(text):
        return read_printed(text, hints)
    elif is_latex_table(text[:5000]):
        rows = _with_fractions_read(collect(split(plain_text(text), "\t", [])), [])
        return replace(find_table(rows, False, hints), is_inferred=True)
    else:
        separator = guess_separator(text)
    notes: list[str] = []
    rows = collect(split(text, separator, notes))
    if len(rows) == 1 and len(re.findall(r"[^\W\d]+ ", text[:500])) > MAX_WORDS_IN_A_ROW:
        raise no_points()
    if (table := read_export(rows)) is None:
        table = find_table(_with_fractions_read(rows, notes), separator == SPACES, hints)
    mark = "," if separator == ";" else None
    return replace(table, notes=(*notes, *table.notes), usual_mark=mark, separator=separator)


def _with_fractions_read(rows: list[Row], notes: list[str]) -> list[Row]:
    """A short table with decimals for cells such as 1/2 and √2. Adds a note on the first."""
    if len(rows) > MAX_EXERCISE_ROWS:
        return rows
    found = ((row.line, cell.strip()) for row in rows for cell in row.cells[:MAX_EXERCISE_ROWS])
    lines = {cell: line for line, cell in found if _FRACTION.fullmatch(cell)}
    values = {cell: as_decimal(cell) for cell in lines if not is_number(cell)}
    for cell, value in islice(values.items(), 1):
        note = N_("Line {line} has {cell}, which was read as {value}.")
        notes.append(_(note, line=lines[cell], cell=quoted(cell), value=value[:8]))
    return [Row(line, [values.get(cell.strip(), cell) for cell in cells]) for line, cells in rows]

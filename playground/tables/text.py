"""Bytes → text → numbered lines."""

import codecs
import io
import re
from collections.abc import Iterator

from playground.errors import InputError

FORMATS = "Save the table as CSV or .xlsx."
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",  # before UTF-16's mark, which it starts with
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(data: bytes) -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be assumed."""
    encoding = _evident_encoding(data)
    try:
        return data.decode(encoding or "utf-8"), []
    except UnicodeDecodeError as error:
        if encoding:
            line = data[: error.start].decode(encoding, "replace").count("\n") + 1
            raise InputError(
                f"Line {line} is damaged: it is not in the encoding that the file starts in. "
                "Save the file again as UTF-8."
            ) from None
    if re.search(rb"[\x00-\x08]", data):
        raise InputError(f"This file is neither text nor an .xlsx workbook. {FORMATS}")
    try:
        note = "The file is not UTF-8, so it was read as Windows-1252."
        return data.decode("cp1252"), [note]
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"Line {line} is not UTF-8, UTF-16 or Windows-1252 text. Save the file again as UTF-8."
        ) from None


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # In UTF-16, every digit comes with a zero byte.
    start = data[:1000]
    for encoding, high, low in (("utf-16-le", 1, 0), ("utf-16-be", 0, 1)):
        if start[high::2].count(0) > len(start) / 4 > 10 * start[low::2].count(0):
            return encoding
    return None


def lines_of(text: str) -> Iterator[str]:
    """Lines with their ends. Unlike `str.splitlines`, breaks only where an editor does."""
    return io.StringIO(text, newline="")


def content_lines(text: str, comment: str) -> Iterator[tuple[int, str]]:
    """The numbered lines that are neither blank nor comments."""
    for number, line in enumerate(lines_of(text), 1):
        if (content := line.strip()) and not content.startswith(comment):
            yield number, content

"""Text with tabs, semicolons, commas, bars or spaces between its cells → rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from playground.errors import InputError
from playground.tables.cells import is_number
from playground.tables.layout import is_comment
from playground.tables.rows import MAX_COLUMNS, Row
from playground.tables.text import lines_of

SPACES = " "
SEPARATORS = ("\t", ";", ",", "|", SPACES)  # on a tie the first wins: 1,5;2,5 has two cells
SAMPLE_CHARACTERS = 200_000
SAMPLE_ROWS = 500
_WORD = re.compile(r'"([^"]*)"(?!\S)|(\S+)')


def guess_separator(text: str) -> str:
    """The separator that yields the most rows of equal length with numbers in them."""
    sample = [line for line in lines_of(text[:SAMPLE_CHARACTERS]) if line.strip()]
    content = [line for line in sample if not is_comment(Row(0, [line]))]
    lines = (content if len(content) > 1 else sample)[:SAMPLE_ROWS]
    return max(SEPARATORS, key=lambda separator: _regularity(lines, separator))


def _regularity(lines: list[str], separator: str) -> list[int]:
    shapes = []
    for line in lines:  # one at a time, so that a stray quotation mark spoils only its own
        with suppress(InputError):
            cells = next(split(line, separator, [])).cells
            if len(cells) > 1:
                shapes.append((len(cells), sum(is_number(cell.strip()) for cell in cells)))
    return [
        max(Counter(width for width, numbers in shapes if numbers >= least).values(), default=0)
        for least in (2, 1, 0)
    ]


def split(text: str, separator: str, notes: list[str]) -> Iterator[Row]:
    """The rows. Adds a note to `notes` if quotation marks join several lines into one row."""
    if separator == SPACES:
        return (Row(line, _words(content)) for line, content in enumerate(lines_of(text), 1))
    return _csv_rows(text, separator, notes)


def _words(line: str) -> list[str]:
    if '"' not in line:
        return line.split(maxsplit=MAX_COLUMNS)
    return [word[2] or word[1] for word in islice(_WORD.finditer(line), MAX_COLUMNS + 1)]


def _csv_rows(text: str, separator: str, notes: list[str]) -> Iterator[Row]:
    pending: list[str] = []  # the lines of the row being read

    def remembered_lines() -> Iterator[str]:
        for content in lines_of(text):
            pending.append(content)
            yield content

    line, noted = 1, False
    try:
        for cells in csv.reader(remembered_lines(), delimiter=separator, skipinitialspace=True):
            if len(pending) > 1:
                # A stray quotation mark would swallow the rows after it, so look again strictly.
                list(csv.reader(pending, delimiter=separator, skipinitialspace=True, strict=True))
                if not noted:
                    last = line + len(pending) - 1
                    notes.append(f"Quotation marks join lines {line} to {last} into one row.")
                    noted = True
            yield Row(line, cells)
            line += len(pending)
            pending.clear()
    except csv.Error:
        raise InputError(
            f"Line {line} has a quotation mark that is not closed, or an enormous cell. "
            "Close or remove it."
        ) from None

"""Text with tabs, semicolons, commas, bars or spaces between its cells → rows."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from playground.errors import InputError
from playground.tables.cells import is_number
from playground.tables.rows import MAX_COLUMNS, Row, content_lines, paced
from playground.tables.wording import refusal
from playground.text.language import N_, _

SPACES = " "
SEPARATORS = ("\t", ";", ",", "|", SPACES)  # on a tie the first wins: 1,5;2,5 has two cells
SAMPLE_CHARACTERS, SAMPLE_ROWS = 200_000, 500
_WORD = re.compile(r'"([^"]*)"(?!\S)|(\S+)')


def guess_separator(text: str) -> str:
    """The one that gives the most equal rows of numbers. Sniffers cut 1,5 2,5 at its commas."""
    sample = [line for line in io.StringIO(text[:SAMPLE_CHARACTERS], newline="") if line.strip()]
    content = [line for line in sample if not Row(0, [line]).is_comment]
    lines = (content if len(content) > 1 else sample)[:SAMPLE_ROWS]
    return max(SEPARATORS, key=lambda separator: _regularity(lines, separator))


def _regularity(lines: list[str], separator: str) -> list[int]:
    shapes = []
    for line in paced(lines, 20):  # singly, so that a stray quotation mark spoils only its own
        with suppress(InputError):
            if len(cells := next(split(line, separator, [])).cells) > 1:
                shapes.append((len(cells), sum(is_number(cell.strip()) for cell in cells)))
    widths = (Counter(width for width, numbers in shapes if numbers >= n) for n in (2, 1, 0))
    return [max(counts.values(), default=0) for counts in widths]


def split(text: str, separator: str, notes: list[str]) -> Iterator[Row]:
    """The rows. Adds a note to `notes` if quotation marks join several lines into one row."""
    if separator == SPACES:
        for line, content in content_lines(text):
            words = islice(_WORD.finditer(content), MAX_COLUMNS + 1)
            cells = [word[2] or word[1] for word in words] if '"' in content else None
            yield Row(line, cells or content.split(maxsplit=MAX_COLUMNS))
        return
    lines, done = io.StringIO(text, newline="").readlines(), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            if len(joined := lines[done : reader.line_num]) > 1:
                # A stray quotation mark would swallow the rows after it, so look again strictly.
                list(csv.reader(joined, reader.dialect, strict=True))
                note = N_("Quotation marks join lines {first} to {last} into one row.")
                notes[:] = notes or [_(note, first=done + 1, last=reader.line_num)]
            yield Row(done + 1, cells)
            done = reader.line_num
    except csv.Error:
        cause = N_("Line {line} has a quotation mark that is not closed, or an enormous cell.")
        raise refusal(_(cause, line=done + 1), _("Close or remove it.")) from None

"""Rows of text with their line numbers, and how many of them a table may have."""

import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from playground.deadline import checkpoint
from playground.errors import InputError
from playground.tables.cells import is_missing
from playground.tables.wording import quoted, refusal
from playground.text.language import N_, _, whole

# A small file can describe a vast table. The first two are the size of a spreadsheet.
MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 2**20, 2**14, 5_000_000
Item = TypeVar("Item")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def width(self) -> int:
        """Without the empty cells at its end."""
        return next((n for n in range(len(self.cells), 0, -1) if self.cells[n - 1].strip()), 0)

    @property
    def quoted(self) -> str:
        return quoted(" | ".join(self.cells[: self.width]).strip())

    @property
    def is_comment(self) -> bool:
        first = self.cells[0].strip() if self.cells else ""
        return first.startswith(("#", "%", "//", "```")) and not is_missing(first)  # not #N/A

    @property
    def is_rule(self) -> bool:
        """A line under the header, or a row of units where there are none."""
        return not "".join(self.cells).strip("-–—=: ")


def paced(items: Iterable[Item], step: int = 500) -> Iterator[Item]:
    for count, item in enumerate(items):
        if count % step == 0:
            checkpoint()
        yield item


def content_lines(text: str, comment: str | tuple[str, ...] = ()) -> Iterator[tuple[int, str]]:
    """The numbered lines that are neither blank nor comments."""
    for number, line in enumerate(paced(io.StringIO(text, newline="")), 1):
        if (content := line.strip()) and not content.startswith(comment):
            yield number, content


def too_large(cause: str) -> InputError:
    return refusal(cause, _("Save a copy with only the rows and columns that you need."))


def check_size(line: int, rows: int, columns: int) -> None:
    for count, limit, cause in (
        (rows, MAX_ROWS, N_("By line {line} the table has more than {limit} rows.")),
        (columns, MAX_COLUMNS, N_("By line {line} the table has more than {limit} columns.")),
        (rows * columns, MAX_CELLS, N_("By line {line} the table has more than {limit} cells.")),
    ):
        if count > limit:
            raise too_large(_(cause, line=line, limit=whole(limit)))


def collect(rows: Iterable[Row]) -> list[Row]:
    """The rows that are not blank. Stops as soon as the table is too large."""
    kept, width = [], 0
    for row in paced(rows, 20):
        if any(map(str.strip, row.cells)):
            kept.append(row)
            width = max(width, len(row.cells))
            check_size(row.line, len(kept), width)
    return kept


def check_width(data: list[Row], least: int, most: int) -> None:
    """A cell too many or too few shifts its neighbours into the wrong columns."""
    for row in paced(data):
        if (short := len(row.cells) < least) or row.width > most:
            cause = N_("Line {line} does not have the table's {width} cells: {text}.")
            way_out = _("Write NA for a missing value, and quote a cell that holds the separator.")
            width = least if short else most
            raise refusal(_(cause, line=row.line, width=width, text=row.quoted), way_out)

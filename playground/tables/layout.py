"""Finding the table among rows: titles and comments, then a header, the data and a footer."""

from collections import Counter
from dataclasses import dataclass
from itertools import dropwhile

from playground.errors import InputError
from playground.tables.cells import folded, is_missing, is_number, is_word, tidy
from playground.tables.classes import LABEL_HEADINGS
from playground.tables.rows import Row
from playground.tables.table import Table, columns_of
from playground.tables.wording import counted, on_lines, quoted

SAMPLE_ROWS = 500
SAMPLE_CELLS = 200_000


def is_comment(row: Row) -> bool:
    first = row.cells[0].strip() if row.cells else ""
    return first.startswith(("#", "%", "//", "```")) and not is_missing(first)  # not #N/A


def _filled_width(cells: list[str]) -> int:
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return width


def _sample(rows: list[Row]) -> list[list[str]]:
    width = max((len(row.cells) for row in rows[:SAMPLE_ROWS]), default=1)
    count = min(SAMPLE_ROWS, SAMPLE_CELLS // width)
    return [[cell.strip() for cell in row.cells] for row in rows[:count]]


def _has_numbers(rows: list[Row]) -> bool:
    return any(is_number(cell) for cells in _sample(rows) for cell in cells)


@dataclass(frozen=True)
class Shape:
    """What the rows of data look like, judged from the first few hundred."""

    width: int  # without empty cells at the end
    numeric: list[int]
    words: set[tuple[int, str]]  # those that recur, as classes do, with their positions
    spaced: bool  # cells are separated by spaces, so none can be left empty

    @classmethod
    def of(cls, rows: list[Row], spaced: bool) -> "Shape":
        sample = _sample(rows)
        numbers = [sum(map(is_number, cells)) for cells in sample]
        enough = min(2, max(numbers))
        body = [cells for cells, count in zip(sample, numbers, strict=True) if count >= enough]
        seen = Counter(item for cells in body for item in enumerate(cells))
        hits = Counter(index for index, cell in seen.elements() if is_number(cell))
        return cls(
            width=Counter(map(_filled_width, reversed(body))).most_common(1)[0][0],
            numeric=[index for index, count in hits.items() if 2 * count >= len(body)],
            words={item for item, count in seen.items() if count > 1 and is_word(item[1])},
            spaced=spaced,
        )

    def _where_numbers_go(self, row: Row) -> list[str]:
        return [row.cells[index].strip() for index in self.numeric if index < len(row.cells)]

    def _shares_a_word(self, row: Row) -> bool:
        return any(item in self.words for item in enumerate(map(str.strip, row.cells)))

    def is_data(self, row: Row) -> bool:
        numbers = sum(map(is_number, self._where_numbers_go(row)))
        return numbers >= min(2, len(self.numeric)) and not self.is_header(row)

    def could_be_data(self, row: Row) -> bool:
        """Whether it has anything in common with the data, as an incomplete row does."""
        cells = self._where_numbers_go(row)
        return self._shares_a_word(row) or any(cell and not is_word(cell) for cell in cells)

    def is_header(self, row: Row) -> bool:
        if self.spaced and len(row.cells) not in (self.width, self.width - 1):
            return False
        if sum(bool(cell.strip()) for cell in row.cells) < 2:
            return False
        if self._shares_a_word(row):
            return False
        cells = self._where_numbers_go(row)
        if any(folded(cell) in LABEL_HEADINGS for cell in row.cells):  # as in 2019,2020,class
            return all(cell.isdecimal() or not is_number(cell) for cell in cells)
        words = sum(map(is_word, cells))
        return words > sum(map(is_number, cells)) and 2 * words >= len(self.numeric) - 1


def find_table(rows: list[Row], spaced: bool = False) -> Table:
    """The table in these rows, with a note on every line that is no part of it."""
    content = [row for row in rows if not is_comment(row)]
    if not _has_numbers(content):
        content = rows  # perhaps every row starts with a cell like #12
    if not _has_numbers(content):
        found = f"Line {rows[-1].line} has {quoted(' '.join(rows[-1].cells))}" if rows else ""
        raise InputError(
            (f"The file has no rows of numbers. {found}." if rows else "The file is empty.")
            + " Give each point a row with two plain numbers and a label, such as 1.5,2,yes."
        )
    shape = Shape.of(content, spaced)
    header, data = _header_and_data(rows, content, shape)
    headings = _headings(header, data, shape)
    if headings is None:
        header = None
        width = shape.width if spaced else max(shape.width, _usual_length(data))
        headings = [None] * width
    _check_lengths(data, len(headings), shape)

    lines = [row.line for row in data]
    used = {*lines, header.line if header else 0}
    unused = [row for row in rows if row.line not in used]
    notes = []
    if unused:
        notes.append(
            f"Left out as a title, comment or footer: {on_lines([row.line for row in unused])}, "
            f"starting {quoted(' '.join(unused[0].cells).strip())}."
        )
    return Table(columns_of(data, headings), lines, tuple(notes))


def _header_and_data(
    rows: list[Row], content: list[Row], shape: Shape
) -> tuple[Row | None, list[Row]]:
    start = next((index for index, row in enumerate(content) if shape.is_data(row)), 0)
    end = len(content)
    while end > start + 1 and _is_footer(content[end - 1], shape):
        end -= 1
    if _numbers_its_columns(content[start], content[start + 1 : end]):
        return content[start], content[start + 1 : end]

    headers = [index for index in range(start) if shape.is_header(content[index])]
    if headers:
        # Beside the names there may be a row of groups above, or a row of units below.
        nearest = [content[index] for index in reversed(headers[-2:])]
        data = content[headers[-1] + 1 : end]
        return max(nearest, key=_likeness_to_names), list(dropwhile(_is_dashes, data))

    while start and shape.could_be_data(content[start - 1]):
        start -= 1
    above = [row for row in rows if row.line < content[start].line]
    commented = _uncommented(above[-1], shape) if above and is_comment(above[-1]) else None
    return commented, content[start:end]


def _is_dashes(row: Row) -> bool:
    """A rule under the header, or a row of units where there are none."""
    return not "".join(row.cells).strip("-–—=: ")


def _is_footer(row: Row, shape: Shape) -> bool:
    return not shape.could_be_data(row) and (shape.spaced or _filled_width(row.cells) == 1)


def _numbers_its_columns(row: Row, below: list[Row]) -> bool:
    """pandas heads unnamed columns 0, 1, 2. In a row of data, that 2 would recur as a label."""
    names = row.cells[1:] if row.cells[0] == "" else row.cells
    return (
        len(names) > 2
        and names == [str(index) for index in range(len(names))]
        and len(below) >= 10
        and all(other.cells[-1].strip() != names[-1] for other in below)
    )


def _likeness_to_names(row: Row) -> tuple[bool, int]:
    names = {folded(cell) for cell in row.cells if is_word(cell.strip())}
    return bool(names & LABEL_HEADINGS), sum(not name.startswith(("(", "[")) for name in names)


def _uncommented(row: Row, shape: Shape) -> Row | None:
    """NumPy writes its header as a comment: # x,y,label."""
    first, *rest = row.cells
    first = first.strip().removeprefix("#")
    header = Row(row.line, rest if shape.spaced and not first else [first, *rest])
    return (
        header if _filled_width(header.cells) == shape.width and shape.is_header(header) else None
    )


def _headings(header: Row | None, data: list[Row], shape: Shape) -> list[str | None] | None:
    """The columns' headings, or None if there is no header or it was a title after all."""
    if header is None:
        return None
    headings = [tidy(cell) or None for cell in header.cells]
    if len(headings) >= shape.width:
        return headings
    if len(headings) == shape.width - 1 and _are_row_names([row.cells[0].strip() for row in data]):
        return [None, *headings]  # R gives its row names no heading
    if shape.spaced or len(headings) < 3:
        return None
    raise InputError(
        f"Line {header.line} names {len(headings)} columns, but the rows below it have "
        f"{shape.width} cells. Name every column. If the numbers have decimal commas, separate "
        "the cells with semicolons."
    )


def _are_row_names(cells: list[str]) -> bool:
    measured = any(is_number(cell) and not cell.isdecimal() for cell in cells)
    return len(set(cells)) == len(cells) and not measured


def _usual_length(data: list[Row]) -> int:
    return Counter(len(row.cells) for row in data).most_common(1)[0][0]


def _check_lengths(data: list[Row], width: int, shape: Shape) -> None:
    """A cell too many or too few shifts its neighbours into the wrong columns."""
    for line, cells in data:
        if len(cells) < shape.width or _filled_width(cells) > width:
            expected = shape.width if len(cells) < shape.width else width
            raise InputError(
                f"Line {line} has {counted(len(cells), 'cell')} where the table has {expected}: "
                f"{quoted(' | '.join(cells))}. Write NA for a missing value, and put quotation "
                "marks around a cell that contains the separator."
            )

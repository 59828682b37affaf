"""A block of cells pasted into the point editor."""

from playground.errors import InputError
from playground.limits import MAX_POINTS
from playground.tables.cells import is_number, is_word
from playground.tables.formats.brackets import bracketed_rows, has_brackets
from playground.tables.formats.delimited import guess_separator, split
from playground.text.language import _, whole

MAX_CHARACTERS = 100 * MAX_POINTS


def cells_in(text: str, room: int) -> list[list[str]]:
    """Its rows, none wider than `room`."""
    lines = [line for line in text[:MAX_CHARACTERS].splitlines() if line.strip()]
    if len(text) > MAX_CHARACTERS or len(lines) > MAX_POINTS + 1:
        cause = _(
            "A scene holds at most {most} points. Use Paste rows, under Data, for a sample.",
            most=whole(MAX_POINTS),
        )
        raise InputError(cause)
    if "\t" in text:
        rows = [line.rstrip("\t").split("\t") for line in lines]
    elif room == 1 or all(map(_is_one_cell, lines[:100])):  # 3,5 is a number, and not two
        rows = [[line] for line in lines]
    elif has_brackets(text):
        rows = [row.cells for row in bracketed_rows(text)]
    else:
        rows = [row.cells for row in split(text, guess_separator("\n".join(lines[:50])), [])]
    rows = [[cell.strip() for cell in cells] for cells in rows if any(cells)]
    if (width := max(map(len, rows), default=0)) > room:
        raise InputError(
            _(
                "Those cells are {width} columns wide, and there is room for {room}. Paste them "
                "further left, or choose among them with Paste rows, under Data.",
                width=whole(width),
                room=room,
            )
        )
    return rows


def is_header(cells: list[str]) -> bool:
    return all(is_word(cell) and not _is_fraction(cell) for cell in cells)


def _is_one_cell(line: str) -> bool:
    line = line.strip()
    return is_number(line) or _is_fraction(line) or line.replace("_", "").isalnum()


def _is_fraction(cell: str) -> bool:
    return all(is_number(part.strip()) for part in cell.split("/", 1))

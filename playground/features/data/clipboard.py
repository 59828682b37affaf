"""A block of cells pasted into the point editor."""

from contextlib import suppress

from playground import tables
from playground.errors import InputError
from playground.limits import MAX_POINTS
from playground.tables.cells import is_number, is_word
from playground.tables.formats.delimited import guess_separator, split
from playground.tables.printed.reading import is_printed
from playground.text.language import _, whole

MAX_CHARACTERS = 100 * MAX_POINTS


def cells_in(text: str, room: int, class_names: tuple[str, str]) -> list[list[str]]:
    """Its rows, none wider than `room`. An empty cell keeps its place."""
    lines = text[:MAX_CHARACTERS].rstrip("\r\n").splitlines()
    if len(text) > MAX_CHARACTERS or len(lines) > MAX_POINTS + 1:
        raise _too_many()
    if room > 1 and is_printed(text):
        rows = _printed_rows(tables.read_table(text.encode(errors="replace")), class_names)
    elif "\t" in text:
        rows = [line.split("\t") for line in lines if line]
    elif room == 1 or all(map(_is_one_cell, lines[:100])):  # 3,5 is a number, and not two
        rows = [[line] for line in lines]
    else:
        separator = guess_separator("\n".join(lines[:50]))
        rows = [row.cells for row in split(text, separator, []) if row.cells]
    rows = [[cell.strip() for cell in cells] for cells in rows]
    if any(any(cells[room:]) for cells in rows):
        raise InputError(
            _(
                "Those cells are {width} columns wide, and there is room for {room}. Paste them "
                "further left, or choose among them with Paste rows, under Data.",
                width=whole(max(map(len, rows))),
                room=room,
            )
        )
    return [cells[:room] for cells in rows]


def _too_many() -> InputError:
    cause = _(
        "A scene holds at most {most} points. Use Paste rows, under Data, for a sample.",
        most=whole(MAX_POINTS),
    )
    return InputError(cause)


def _printed_rows(table: tables.DataTable, class_names: tuple[str, str]) -> list[list[str]]:
    """Classes whose names the scene does not have, such as "Positive", are written as signs."""
    if table.row_count > MAX_POINTS:
        raise _too_many()
    rows, classes = table.head(table.row_count), table.columns[-1]
    if not any(classes.cells):
        return [cells[:-1] for cells in rows]
    with suppress(InputError):
        for name in classes.classes:
            tables.typed_label(name, class_names)
        return rows
    if len(classes.classes) != 2 or len(table.columns) != 3:
        return rows
    pairs = zip(("−1", "+1"), classes.spellings.values(), strict=True)
    signs = {cell: sign for sign, spellings in pairs for cell in spellings}
    return [[x1, x2, signs.get(name, "")] for x1, x2, name in rows]


def is_header(cells: list[str]) -> bool:
    return all(is_word(cell) and not _is_fraction(cell) for cell in cells)


def _is_one_cell(line: str) -> bool:
    line = line.strip()
    return not line or is_number(line) or _is_fraction(line) or line.replace("_", "").isalnum()


def _is_fraction(cell: str) -> bool:
    return all(is_number(part.strip()) for part in cell.split("/", 1))

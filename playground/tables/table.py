"""A table as read from any format: columns of text, and what each could be used for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from playground.errors import InputError
from playground.limits import MAX_NAME_CHARACTERS
from playground.tables.cells import decimal_mark, is_missing_number, is_number, number
from playground.tables.classes import class_key, group_spellings
from playground.tables.rows import Row

# With more values than this, a column holds measurements or free text rather than classes.
MAX_NUMBERED_CLASSES = 20
MAX_NAMED_CLASSES = 100
MAX_SPELLINGS = 1000

ENOUGH_TO_JUDGE = 1000  # cells; a column that is chosen is then checked in full


@dataclass(frozen=True)
class Choice:
    """Which columns (from 0) and which classes (negative, positive) make the data set."""

    x1: int
    x2: int
    label: int
    classes: tuple[str, str]


@dataclass(frozen=True)
class Column:
    heading: str | None
    cells: Sequence[str]
    feature: int | None = None  # its index in a LIBSVM file, which stands for its position
    verbatim: bool = False  # every spelling is a class of its own

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers: a stray word should be reported, and not hide the whole column."""
        present = [cell for cell in self.cells if not is_missing_number(cell)]
        sample = present[:: len(present) // ENOUGH_TO_JUDGE + 1]
        return bool(sample) and 2 * sum(map(is_number, sample)) >= len(sample)

    @cached_property
    def decimal_mark(self) -> str | None:
        """The mark that most of its numbers prove, if any does."""
        marks = Counter(islice(filter(None, map(decimal_mark, self.cells)), ENOUGH_TO_JUDGE))
        return max(".,", key=lambda mark: marks[mark]) if marks else None

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        if self.verbatim:
            return {cell: [cell] for cell in sorted(set(self.cells))}
        return group_spellings(self.cells)

    @cached_property
    def classes(self) -> dict[str, int]:
        counts = Counter(self.cells)
        return {name: sum(counts[cell] for cell in cells) for name, cells in self.spellings.items()}

    @cached_property
    def could_be_label(self) -> bool:
        if len(set(self.cells)) > MAX_SPELLINGS:
            return False
        count, rows = len(self.classes), sum(self.classes.values())
        if count <= 2:
            return count == 2
        if not self.is_numeric:
            return count <= MAX_NAMED_CLASSES and count < rows
        whole = all((number(name, self.decimal_mark or ".") or 0) % 1 == 0 for name in self.classes)
        return whole and count <= min(MAX_NUMBERED_CLASSES, rows / 2)

    def find_class(self, spelling: str) -> str | None:
        if spelling in self.classes:
            return spelling
        key = class_key(spelling)
        return next((name for name in self.classes if class_key(name) == key), None)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]
    lines: Sequence[int]  # where each row is in the file
    notes: tuple[str, ...] = ()
    usual_mark: str | None = None  # the decimal mark that goes with the format
    declared_label: int | None = None  # ARFF and LIBSVM files say which column it is
    saved_choice: Choice | None = None  # our own export says everything

    @property
    def row_count(self) -> int:
        return len(self.lines)

    @cached_property
    def names(self) -> tuple[str, ...]:
        names: dict[str, None] = {}
        for position, column in enumerate(self.columns, 1):
            unnamed = (
                f"column {position}" if column.feature is None else f"feature {column.feature}"
            )
            name = (column.heading or unnamed)[:MAX_NAME_CHARACTERS]
            while name in names:
                name += f" (column {position})"
            names[name] = None
        return tuple(names)

    @property
    def numeric_columns(self) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.is_numeric]

    @property
    def label_columns(self) -> list[int]:
        return [
            index
            for index, column in enumerate(self.columns)
            if column.could_be_label or (index == self.declared_label and len(column.classes) > 1)
        ]

    def classes(self, column: int) -> dict[str, int]:
        """Class name → rows, in an order that does not depend on the order of the rows."""
        return dict(self.columns[column].classes)

    def head(self, count: int) -> list[list[str]]:
        rows = range(min(count, self.row_count))
        return [[column.cells[row] for column in self.columns] for row in rows]


def columns_of(rows: Sequence[Row], headings: Sequence[str | None]) -> tuple[Column, ...]:
    """One column for each heading. Short rows end in missing values."""
    if not rows:
        raise InputError("The file has no rows of data. Give each point a row: x₁, x₂ and a label.")
    return tuple(
        Column(heading, [cells[index].strip() if index < len(cells) else "" for _, cells in rows])
        for index, heading in enumerate(headings)
    )

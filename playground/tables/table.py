"""A table as read from any format: columns of text, and what each could be used for."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple, TypeAlias

from playground.limits import MAX_NAME_CHARACTERS
from playground.tables import cells
from playground.tables.rows import Row, paced
from playground.tables.wording import refusal
from playground.text.language import _

# With more values than this, a column holds measurements or free text rather than classes.
MAX_NUMBERED_CLASSES, MAX_NAMED_CLASSES, MAX_SPELLINGS = 20, 100, 1000
ENOUGH_TO_JUDGE = 1000  # cells; a column that is chosen is then checked in full


Mark: TypeAlias = Literal[".", ","]


class Hints(NamedTuple):
    """What the user has said about a file. None leaves a question to the file's content."""

    header: bool | None = None  # whether the first row holds names
    transposed: bool | None = None  # whether the points are in columns
    decimal_mark: Mark | None = None  # for numbers such as 21.000 that do not show it
    is_test: bool = False  # so that of a file's arrays, the test points are the ones wanted


@dataclass(frozen=True)
class ColumnChoice:
    """Which columns (from 0) and which classes (negative, positive) make the data set."""

    x1: int
    x2: int | None  # None puts the points on the line x₂ = 0
    label: int
    classes: tuple[str, str]

    @property
    def columns(self) -> list[int]:
        return [index for index in (self.x1, self.x2, self.label) if index is not None]


@dataclass(frozen=True)
class Column:
    """The cells of one column, as text."""

    heading: str | None
    cells: Sequence[str]
    feature: int | None = None  # its index in a LIBSVM file, which stands for its position
    verbatim: bool = False  # every spelling is a class of its own
    order: tuple[str, ...] = ()  # all its classes, the −1 class first, where the source says so

    @cached_property
    def is_numeric(self) -> bool:
        """Mostly numbers: a stray word should be reported, and not hide the whole column."""
        present = [cell for cell in paced(self.cells) if not cells.is_missing_number(cell)]
        sample = present[:: len(present) // ENOUGH_TO_JUDGE + 1]
        return bool(sample) and 2 * sum(map(cells.is_number, sample)) >= len(sample)

    @cached_property
    def decimal_mark(self) -> str | None:
        """The mark that most of its numbers prove, if any does."""
        proofs = filter(None, map(cells.decimal_mark, paced(self.cells)))
        marks = Counter(islice(proofs, ENOUGH_TO_JUDGE))
        return max(".,", key=lambda mark: marks[mark]) if marks else None

    @cached_property
    def counts(self) -> Counter[str]:
        return Counter(paced(self.cells))

    @cached_property
    def spellings(self) -> dict[str, list[str]]:
        """Each class's usual spelling → all its spellings, whatever the order of the rows."""
        if self.verbatim or self.order:
            return {cell: [cell] for cell in self.order or sorted(self.counts)}
        groups = defaultdict(list)
        for cell in paced(sorted(self.counts, key=lambda cell: (-self.counts[cell], cell))):
            if not cells.is_missing(cells.tidy(cell)):
                groups[cells.class_key(cell)].append(cell)
        return {cells.tidy(groups[key][0]): groups[key] for key in sorted(groups)}

    @cached_property
    def classes(self) -> dict[str, int]:
        return {name: sum(self.counts[c] for c in alike) for name, alike in self.spellings.items()}

    @cached_property
    def could_be_label(self) -> bool:
        if len(self.counts) > MAX_SPELLINGS:
            return False
        count, rows = len(self.classes), sum(self.classes.values())
        if count <= 2:
            return count == 2
        if not self.is_numeric:
            return count <= MAX_NAMED_CLASSES and count < rows
        values = (cells.number(name, self.decimal_mark or ".") or 0 for name in self.classes)
        return all(v % 1 == 0 for v in values) and count <= min(MAX_NUMBERED_CLASSES, rows / 2)

    def find_class(self, spelling: str) -> str | None:
        alike = (n for n in self.classes if cells.class_key(n) == cells.class_key(spelling))
        return spelling if spelling in self.classes else next(alike, None)


@dataclass(frozen=True, eq=False)
class DataTable:
    """Columns of equal length, and what their source says about how to use them."""

    columns: tuple[Column, ...]
    lines: Sequence[int]  # where each row is in the file
    notes: tuple[str, ...] = ()
    usual_mark: str | None = None  # the decimal mark that goes with the format
    chosen_mark: Mark | None = None  # the one that the user gave
    separator: str = ""  # between the cells of a text file
    declared_label: int | None = None  # some formats say which column it is
    saved_choice: ColumnChoice | None = None  # our own export says everything
    has_header: bool = True
    is_transposed: bool = False  # the file has a column for each point
    header_in_doubt: bool = False
    transposed_in_doubt: bool = False
    is_inferred: bool = False  # it was put together from prose, code, arrays or several files
    lacks_classes: bool = False  # the last column is for the classes, but some or all are unknown

    @property
    def row_count(self) -> int:
        return len(self.lines)

    @cached_property
    def names(self) -> tuple[str, ...]:
        names: dict[str, None] = {}
        for position, column in enumerate(self.columns, 1):
            place = _("column {number}", number=position)
            feature = column.feature is not None and _("feature {number}", number=column.feature)
            name = (column.heading or feature or place)[:MAX_NAME_CHARACTERS]
            while name in names:
                name += f" ({place})"
            names[name] = None
        return tuple(names)

    @property
    def numeric_columns(self) -> list[int]:
        return [index for index, column in enumerate(self.columns) if column.is_numeric]

    @property
    def label_columns(self) -> list[int]:
        possible = (index for index, column in enumerate(self.columns) if column.could_be_label)
        declared = [] if self.declared_label is None else [self.declared_label]
        return sorted({*possible, *(i for i in declared if len(self.columns[i].classes) > 1)})

    def classes(self, column: int) -> dict[str, int]:
        """Class name → rows, in an order that does not depend on the order of the rows."""
        return dict(self.columns[column].classes)

    def head(self, count: int) -> list[list[str]]:
        return [[c.cells[row] for c in self.columns] for row in range(min(count, self.row_count))]


def columns_of(rows: Sequence[Row], headings: Sequence[str | None]) -> tuple[Column, ...]:
    """One column for each heading. Short rows end in missing values."""
    if not rows:
        raise refusal(_("The file has no rows of data."), how_to_write_rows())
    return tuple(
        Column(heading, [row.cells[i].strip() if i < len(row.cells) else "" for row in paced(rows)])
        for i, heading in enumerate(headings)
    )


def how_to_write_rows() -> str:
    return _("Give each point a row with two plain numbers and a label, such as 1.5,2,yes.")

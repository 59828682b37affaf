"""One way to read some files, and what comes of it. This is slow, and belongs in a `Task`."""

from dataclasses import dataclass, replace

from playground import tables
from playground.errors import InputError
from playground.limits import MAX_POINTS
from playground.tables import File, Hints

SAMPLE_SIZES = (500, 1_000, 2_000, 5_000, MAX_POINTS)
PREVIEW_POINTS = 300
SMALL_BYTES = 200_000  # a file that may be read several times over, to find a layout that works


@dataclass(frozen=True, eq=False)
class TableImport:
    """It goes table → label → choice → dataset, as far as it can. `fault` says why no further."""

    files: tuple[File, ...]
    hints: Hints
    table: tables.DataTable | None = None
    label: int | None = None
    choice: tables.ColumnChoice | None = None
    dataset: tables.Dataset | None = None
    fault: str = ""
    preview: tables.Dataset | None = None  # as many of the points as a small picture needs
    unlabelled: tables.DataTable | None = None  # the points, if only their classes are missing
    unclear_number: str = ""  # such as 21.000, whose meaning the user may choose
    is_ambiguous: bool = False  # another choice of columns or layout would make sense too
    sample_size: int = 1_000

    @property
    def is_too_large(self) -> bool:
        return self.dataset is not None and len(self.dataset.labels) > MAX_POINTS

    @property
    def has_question(self) -> bool:
        """Whether the user must choose something before the points can be loaded."""
        return self.is_ambiguous or self.is_too_large or bool(self.fault and self.unclear_number)

    def points(self) -> tables.Dataset:
        if self.dataset is None:
            raise InputError(self.fault)
        return self.dataset.sample(self.sample_size) if self.is_too_large else self.dataset


def read(files: tuple[File, ...]) -> TableImport:
    """The likeliest reading. If it fails and another layout would not, it counts as ambiguous."""
    reading = _read(files, Hints())
    if reading.fault and sum(len(file.data) for file in files) <= SMALL_BYTES:
        layouts = (Hints(True), Hints(False), Hints(None, True), Hints(None, False))
        if not reading.unlabelled and any(_is_plausible(_read(files, it)) for it in layouts):
            return replace(reading, is_ambiguous=True)
    return reading


def _read(files: tuple[File, ...], hints: Hints) -> TableImport:
    try:
        table = tables.read_files(files, hints)
    except InputError as error:
        return TableImport(files, hints, fault=str(error))
    # A table remembers these, so the picker's frames will not have to work them out.
    _ = table.names, table.numeric_columns, table.label_columns
    reading = TableImport(files, hints, table, is_ambiguous=tables.is_ambiguous(table))
    if table.row_count <= MAX_POINTS:
        reading = replace(reading, unlabelled=tables.without_classes(table))
    return _labelled(reading, table, None)


def _is_plausible(reading: TableImport) -> bool:
    """Among many columns of a few rows, one will pass for a label by chance."""
    table, dataset = reading.table, reading.dataset
    return bool(table and dataset and len(dataset.labels) >= max(3, min(len(table.columns), 10)))


def revised(reading: TableImport, answer: tuple[str, int | str]) -> TableImport:
    """After one answer in the picker. Taking the other axis's column, or class, swaps the two."""
    table, choice, hints = reading.table, reading.choice, reading.hints
    match answer:
        case "header", bool(header):
            return _read(reading.files, hints._replace(header=header))
        case "transposed", bool(transposed):
            return _read(reading.files, hints._replace(header=None, transposed=transposed))
        case "decimal", "." | "," as mark if table and choice:
            table, hints = replace(table, chosen_mark=mark), hints._replace(decimal_mark=mark)
            reading = replace(reading, table=table, hints=hints)
        case "sample", int(size) if size in SAMPLE_SIZES:
            return replace(reading, sample_size=size)
        case "label", int(column) if table and column in table.label_columns:
            return _labelled(reading, table, column)
        case "x1", int(column) if table and choice and column in table.numeric_columns:
            choice = replace(choice, x1=column, x2=choice.x1 if column == choice.x2 else choice.x2)
        case "x2", int(column) if table and choice and column < len(table.columns):
            x1 = choice.x2 if column == choice.x1 and choice.x2 is not None else choice.x1
            choice = replace(choice, x1=x1, x2=None if column < 0 else column)
        case "negative" | "positive" as side, int(index) if table and choice:
            names, pair = list(table.columns[choice.label].classes), list(choice.classes)
            name, place = names[index % len(names)], side == "positive"
            pair = pair[::-1] if name == pair[not place] else pair
            pair[place] = name
            choice = replace(choice, classes=(pair[0], pair[1]))
        case _:
            return reading
    return _extracted(reading, table, choice)


def _labelled(reading: TableImport, table: tables.DataTable, label: int | None) -> TableImport:
    try:
        choice = tables.propose(table, label)
    except InputError as error:
        failed = replace(reading, choice=None, dataset=None, preview=None)
        return replace(failed, label=label, fault=str(error))
    if (earlier := reading.choice) and choice.label not in (earlier.x1, earlier.x2):
        choice = replace(choice, x1=earlier.x1, x2=earlier.x2)
    return _extracted(reading, table, choice)


def _extracted(
    reading: TableImport, table: tables.DataTable, choice: tables.ColumnChoice
) -> TableImport:
    unclear = tables.unclear_number(table, choice)
    reading = replace(reading, label=choice.label, choice=choice, unclear_number=unclear)
    try:
        dataset = tables.extract(table, choice)
    except InputError as error:
        return replace(reading, dataset=None, preview=None, fault=str(error))
    return replace(reading, dataset=dataset, preview=dataset.sample(PREVIEW_POINTS), fault="")

"""One way to read a file, and what comes of it. All of this is slow, and belongs in a `Task`."""

from dataclasses import dataclass, replace

from playground import tables
from playground.errors import InputError
from playground.limits import MAX_POINTS

SAMPLE_SIZES = (500, 1_000, 2_000, 5_000, MAX_POINTS)
SMALL_BYTES = 200_000  # a file that may be read several times over, to find a layout that works


@dataclass(frozen=True, eq=False)
class TableImport:
    """It goes table → label → choice → dataset, as far as it can. `fault` says why no further."""

    data: bytes
    header: bool | None = None  # None leaves it to the content
    transposed: bool | None = None
    table: tables.Table | None = None
    label: int | None = None
    choice: tables.Choice | None = None
    dataset: tables.Dataset | None = None
    fault: str = ""
    sample_size: int = 1_000

    @property
    def is_too_large(self) -> bool:
        return self.dataset is not None and len(self.dataset.labels) > MAX_POINTS

    def points(self) -> tables.Dataset:
        if self.dataset is None:
            raise InputError(self.fault)
        return self.dataset.sample(self.sample_size) if self.is_too_large else self.dataset


def read(data: bytes, header: bool | None = None, transposed: bool | None = None) -> TableImport:
    try:
        table = tables.read_table(data, tables.Hints(header, transposed))
    except InputError as error:
        return TableImport(data, header, transposed, fault=str(error))
    # A table remembers these, so the picker's frames will not have to work them out.
    _ = table.names, table.numeric_columns, table.label_columns
    return _labelled(TableImport(data, header, transposed, table), table, None)


def needs_asking(reading: TableImport) -> bool:
    if reading.is_too_large or (reading.table and tables.is_ambiguous(reading.table)):
        return True
    if not reading.fault or len(reading.data) > SMALL_BYTES:
        return False
    layouts = ((True, None), (False, None), (None, True), (None, False))
    return any(_is_plausible(read(reading.data, *layout)) for layout in layouts)


def _is_plausible(reading: TableImport) -> bool:
    """Among many columns of a few rows, one will pass for a label by chance."""
    table, dataset = reading.table, reading.dataset
    return bool(table and dataset and len(dataset.labels) >= max(3, min(len(table.columns), 10)))


def revised(reading: TableImport, answer: tuple[str, int | str]) -> TableImport:
    """After one answer in the picker. Taking the other axis's column, or class, swaps the two."""
    table, choice = reading.table, reading.choice
    match answer:
        case "header", bool(header):
            return read(reading.data, header, reading.transposed)
        case "transposed", bool(transposed):
            return read(reading.data, None, transposed)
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


def _labelled(reading: TableImport, table: tables.Table, label: int | None) -> TableImport:
    try:
        choice = tables.propose(table, label)
    except InputError as error:
        return replace(reading, label=label, choice=None, dataset=None, fault=str(error))
    if (earlier := reading.choice) and choice.label not in (earlier.x1, earlier.x2):
        choice = replace(choice, x1=earlier.x1, x2=earlier.x2)
    return _extracted(reading, table, choice)


def _extracted(reading: TableImport, table: tables.Table, choice: tables.Choice) -> TableImport:
    reading = replace(reading, label=choice.label, choice=choice)
    try:
        return replace(reading, dataset=tables.extract(table, choice), fault="")
    except InputError as error:
        return replace(reading, dataset=None, fault=str(error))

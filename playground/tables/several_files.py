"""One table from several files: the points and their labels apart, or one file for each class."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from playground.errors import InputError
from playground.tables.candidates import heading, label_candidates
from playground.tables.cells import LABEL_HEADINGS, is_number
from playground.tables.reading import read_labels, read_table
from playground.tables.table import Column, DataTable, Hints
from playground.tables.wording import listed, quoted, refusal
from playground.text.language import N_, _, whole


class File(NamedTuple):
    name: str
    data: bytes


def read_files(files: Sequence[File], hints: Hints) -> DataTable:
    """With one file for each class, the first file's class is −1."""
    if len(files) == 1:
        return read_table(files[0].data, hints)
    if len(files) == 2:
        lists = [read_labels(file.data) for file in files]
        for index in (1, 0):
            if Column(None, (labels := lists[index])[len(labels) > 3 :]).could_be_label:
                return _points_and_labels(files[1 - index], files[index].name, labels, hints)
    return _one_for_each_class(files, hints)


def _read(file: File, hints: Hints) -> DataTable:
    try:
        table = read_table(file.data, hints)
    except InputError as error:
        raise refusal(_("In {name}: {message}", name=quoted(file.name), message=error)) from error
    columns = table.columns[:-1] if table.lacks_classes else table.columns
    notes = (_("In {name}: {message}", name=quoted(file.name), message=n) for n in table.notes)
    return replace(table, columns=columns, notes=tuple(notes), lacks_classes=False)


def _points_and_labels(points: File, name: str, labels: list[str], hints: Hints) -> DataTable:
    title = None
    if labels.count(labels[0]) == 1 and len({*labels[1:]}) > 1:  # it may be a header
        title = labels[0]
    counts = {len(labels), len(labels) - (title is not None)}
    table = _read(points, hints._replace(transposed=hints.transposed or False))
    if table.row_count not in counts and len(table.columns) in counts and hints.transposed is None:
        table = _read(points, hints._replace(transposed=True))
    if table.row_count not in counts:
        cause = N_("{first} has {points} points, but {second} has {labels} labels.")
        sizes = {"points": whole(table.row_count), "labels": whole(min(counts))}
        cause = _(cause, first=quoted(points.name), second=quoted(name), **sizes)
        raise refusal(cause, _("Give each point one label."))
    column = Column(_("class"), labels[-table.row_count :])
    note = N_("The points are from {first}, and their labels from {second}.")
    note = _(note, first=quoted(points.name), second=quoted(name))
    return _labelled(replace(table, header_in_doubt=False), column, (note, *table.notes))


def _one_for_each_class(files: Sequence[File], hints: Hints) -> DataTable:
    tables = [_read(file, hints._replace(transposed=hints.transposed or False)) for file in files]
    if hints.transposed is None and all(t.row_count == 2 < len(t.columns) for t in tables):
        tables = [_read(file, hints._replace(transposed=True)) for file in files]
    if len({len(table.columns) for table in tables}) > 1:  # perhaps only some name their class
        tables = [_without_its_class(table) for table in tables]
    first, columns = tables[0], [_in_order_of(tables[0], table) for table in tables]
    if len({*map(len, columns)}) > 1:
        cause = N_("The files {names} have different numbers of columns.")
        way_out = _("Give points and their labels, or one file for each class.")
        raise refusal(_(cause, names=listed(file.name for file in files)), way_out)
    for file, table in zip(files, tables, strict=True):
        if (own := _own_label(table)) is not None:
            cause = N_("{file} has labels of its own, in {name}, so it is not one class.")
            way_out = _("Open it alone. Points to be scored go in a test file.")
            raise refusal(_(cause, file=quoted(file.name), name=quoted(table.names[own])), way_out)
    joined = [
        replace(parts[0], cells=[cell for part in parts for cell in part.cells])
        for parts in zip(*columns, strict=True)
    ]
    lines = [line for table in tables for line in table.lines]
    notes = tuple(note for table in tables for note in table.notes)
    table = replace(first, columns=tuple(joined), lines=lines, declared_label=None)
    table = replace(table, header_in_doubt=any(part.header_in_doubt for part in tables))
    if len(joined) > 2 and (own := _own_label(table)) is not None and len(joined[own].classes) == 2:
        return replace(table, notes=notes, declared_label=own, is_inferred=True)
    names = _class_names([file.name for file in files])
    cells = [name for name, part in zip(names, tables, strict=True) for _line in part.lines]
    return _labelled(table, Column(_("file"), cells, order=names), notes)


def _without_its_class(table: DataTable) -> DataTable:
    is_named = table.declared_label == len(table.columns) - 1 and len(table.classes(-1)) == 1
    return replace(table, columns=table.columns[:-1], declared_label=None) if is_named else table


def _in_order_of(first: DataTable, table: DataTable) -> Sequence[Column]:
    by_heading = {heading(column): column for column in table.columns}
    wanted = [heading(column) for column in first.columns]
    is_same = len(by_heading) == len(table.columns) and sorted(by_heading) == sorted(wanted)
    return [by_heading[name] for name in wanted] if is_same else table.columns


def _own_label(table: DataTable) -> int | None:
    """A column that plainly holds several classes, beside two others."""
    for index in label_candidates(table, set()) if len(table.columns) > 2 else ():
        column = table.columns[index]
        is_named = heading(column) in LABEL_HEADINGS or not is_number(column.cells[0])
        if len(column.classes) == 2 < table.row_count - 1 or (is_named and len(column.classes) > 1):
            return index
    return None


def _class_names(paths: list[str]) -> tuple[str, ...]:
    """The shortest parts of the files' names that tell them apart."""
    for names in ([PurePath(path).stem for path in paths], paths):
        if len({*names}) == len(names) and all(names):
            return tuple(names)
    return tuple(f"{path} ({position})" for position, path in enumerate(paths, 1))


def _labelled(table: DataTable, labels: Column, notes: tuple[str, ...]) -> DataTable:
    return replace(
        table,
        columns=(*table.columns, labels),
        notes=notes,
        declared_label=len(table.columns),
        saved_choice=None,
        is_inferred=True,
    )

"""Test points: a second table, read by the columns and classes of the training points."""

from collections.abc import Iterable
from dataclasses import replace

from playground.errors import InputError
from playground.tables.candidates import heading, label_candidates
from playground.tables.cells import class_key, symbol
from playground.tables.choice import coordinates, labels
from playground.tables.dataset import Dataset, points_of
from playground.tables.table import Column, ColumnChoice, DataTable
from playground.tables.wording import listed, quoted, refusal
from playground.text.language import N_, _

Names = tuple[str, str]


def extract_like(test: DataTable, training: DataTable, choice: ColumnChoice) -> Dataset:
    """Columns go by name where both tables have names, and otherwise by position."""
    features = {training.columns[index].feature for index in choice.columns} - {None}
    if features and test.columns[0].feature is not None:  # LIBSVM leaves zeros out
        absent = features - {column.feature for column in test.columns}
        zeros = (Column(None, ["0"] * test.row_count, feature) for feature in absent)
        test = replace(test, columns=(*test.columns, *zeros))
    found, names = [], [heading(column) or column.feature for column in test.columns]
    for index in choice.columns:
        name = heading(training.columns[index]) or training.columns[index].feature
        if name is not None and names.count(name) == 1:
            found.append(names.index(name))
        elif index == choice.label and test.declared_label is not None:
            found.append(test.declared_label)
        elif len(names) == len(training.columns) and (name is None or names[index] in (None, name)):
            found.append(index)
        else:
            raise _no_column(training.names[index], test)
    return _matched(test, found, choice.classes, training.classes(choice.label))


def extract_named(test: DataTable, axis_names: Names, class_names: Names) -> Dataset:
    """Columns go by a scene's names, or else by there being no other choice."""
    positions = {heading(column): i for i, column in enumerate(test.columns) if column.heading}
    axes = [positions.get(symbol(name)) for name in axis_names]
    taken = {index for index in axes if index is not None}
    likely = label_candidates(test, taken)
    fitting = [i for i in likely if all(map(test.columns[i].find_class, class_names))]
    single = [i for i, c in enumerate(test.columns) if len(c.counts) == 1 and i not in taken]
    single = [i for i in single if any(map(test.columns[i].find_class, class_names))]
    label = (fitting or single[::-1] or labels(test, taken))[0]
    free = coordinates(test, label, taken) if None in axes else []
    if len(free) > axes.count(None) or (len(free) < axes.count(None) and axis_names[1] != "x₂"):
        raise _no_column(axis_names[axes.index(None)], test)
    found = [free.pop(0) if index is None else index for index in axes if index is not None or free]
    if class_names == ("−1", "+1") and len(own := list(test.classes(label))) == 2:
        class_names = own[0], own[1]  # the scene's classes have no names of their own
    return _matched(test, [*found, label], class_names, class_names)


def _matched(test: DataTable, found: list[int], names: Names, known: Iterable[str]) -> Dataset:
    """One class is enough, unless another name may be a different spelling of the second."""
    (x1, *x2, label), column = found, test.columns[found[-1]]
    negative, positive = (column.find_class(name) or name for name in names)
    dataset = points_of(test, ColumnChoice(x1, next(iter(x2), None), label, (negative, positive)))
    strangers = set(map(class_key, column.classes)) - set(map(class_key, known))
    if len(set(dataset.labels.tolist())) < (2 if strangers else 1):
        cause = N_("The test points should be of the classes {wanted}, but they are of {found}.")
        way_out = _("Label them as the training points are, and fill in their coordinates.")
        raise refusal(_(cause, wanted=listed(names), found=listed(column.classes, 8)), way_out)
    return dataset


def _no_column(name: str, test: DataTable) -> InputError:
    cause = N_("The test table has no column {name}. Rename one of its own: {names}.")
    return refusal(_(cause, name=quoted(name), names=listed(test.names)))

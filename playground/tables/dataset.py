"""The labelled points that a choice picks out of a table, with an account of all the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from playground.limits import MAX_NAME_CHARACTERS
from playground.tables.choice import checked
from playground.tables.coordinates import read_coordinates
from playground.tables.rows import paced
from playground.tables.table import Column, ColumnChoice, DataTable
from playground.tables.wording import listed, quoted, refusal
from playground.text.language import N_, _, ngettext, whole


@dataclass(frozen=True, eq=False)
class Dataset:
    """Points with labels of ±1, their names, and notes on what was assumed or left out."""

    points: NDArray[np.float64]
    labels: NDArray[np.int_]
    axis_names: tuple[str, str]
    class_names: tuple[str, str]  # negative, positive
    skipped_rows: int  # for a missing value in a chosen column
    notes: tuple[str, ...]

    def summary(self) -> str:
        """How many points were read, and which class became +1."""
        sizes = {"n": whole(int(sum(self.labels < 0))), "p": whole(int(sum(self.labels > 0)))}
        negative, positive = map(quoted, self.class_names)
        sentence = N_(
            "Class −1 is {negative}, with {n} of the points. Class +1 is {positive}, with {p}."
        )
        return _(sentence, negative=negative, positive=positive, **sizes)

    def sample(self, size: int) -> "Dataset":
        """At most `size` points (2 or more), the same each time, with the classes in proportion."""
        if size >= (total := len(self.labels)):
            return self
        negative, positive = np.flatnonzero(self.labels < 0), np.flatnonzero(self.labels > 0)
        positives = round(size * len(positive) / total)
        positives = min(max(positives, len(positive) > 0), size - (len(negative) > 0))
        random = np.random.default_rng(0)
        shares = ((negative, size - positives), (positive, positives))
        kept = np.sort(np.concatenate([random.permutation(rows)[:n] for rows, n in shares]))
        note = N_("This is a random sample of {size} of the {total} points, class by class.")
        notes = (*self.notes, _(note, size=whole(size), total=whole(total)))
        return replace(self, points=self.points[kept], labels=self.labels[kept], notes=notes)


def extract(table: DataTable, choice: ColumnChoice) -> Dataset:
    dataset = points_of(table, checked(table, choice))
    for sign, name in zip((-1, 1), dataset.class_names, strict=True):
        if sign not in dataset.labels:
            cause = _("No row of class {name} has all its coordinates.", name=quoted(name))
            raise refusal(cause, _("Fill them in, or choose other columns."))
    return dataset


def points_of(table: DataTable, choice: ColumnChoice) -> Dataset:
    """Whatever rows there are of the two classes."""
    points, notes = np.zeros((table.row_count, 2)), [*table.notes, *_column_notes(table, choice)]
    names = ["x₁", "x₂"]
    for axis, index in enumerate(choice.columns[:-1]):
        points[:, axis], assumed = read_coordinates(table, index)
        notes += assumed
        if (heading := table.columns[index].heading) is not None:
            names[axis] = heading[:MAX_NAME_CHARACTERS]
    column, of_class = table.columns[choice.label], dict(zip(choice.classes, (-1, 1), strict=True))
    of_cell = {c: of_class.get(name, 0) for name, cells in column.spellings.items() for c in cells}
    signs = np.array([of_cell.get(cell, np.nan) for cell in paced(column.cells)], dtype=float)
    missing = np.isnan(points).any(axis=1) | np.isnan(signs)
    kept = ~missing & (signs != 0)
    lines = [table.lines[row] for row in np.flatnonzero(missing).tolist()]
    notes += _class_notes(column, choice, int(np.sum(~missing & ~kept)))
    if lines:
        notes.append(
            ngettext(
                "Skipped {count} row with a missing value: line {lines}.",
                "Skipped {count} rows with a missing value: lines {lines}.",
                len(lines),
                lines=listed(lines, 5),
            )
        )
    negative, positive = (name[:MAX_NAME_CHARACTERS] for name in choice.classes)
    axes, labels = (names[0], names[1]), signs[kept].astype(int)
    return Dataset(points[kept], labels, axes, (negative, positive), len(lines), tuple(notes))


def _column_notes(table: DataTable, choice: ColumnChoice) -> Iterator[str]:
    x1, *x2, label = (quoted(table.names[index]) for index in choice.columns)
    filled = (index for index, column in enumerate(table.columns) if any(column.cells))
    unused = listed((table.names[index] for index in filled if index not in choice.columns), 8)
    if choice == table.saved_choice:
        return
    if not x2:
        yield _("The only coordinate is {x1}, so the points lie on the line x₂ = 0.", x1=x1)
    elif unused or (not table.is_inferred and {choice.x1, choice.x2} & set(table.label_columns)):
        yield _("x₁ is {x1}, x₂ is {x2} and the label is {label}.", x1=x1, x2=x2[0], label=label)
    if unused:
        yield _("Not used: {names}.", names=unused)


def _class_notes(column: Column, choice: ColumnChoice, others: int) -> Iterator[str]:
    for name in choice.classes:
        if len(spellings := column.spellings.get(name, [])) > 1:
            yield _("Read as one class: {names}.", names=listed(spellings, 5))
    if others:
        names = listed((name for name in column.spellings if name not in choice.classes), 8)
        yield _("Rows left out for being of {names}: {rows}.", names=names, rows=whole(others))

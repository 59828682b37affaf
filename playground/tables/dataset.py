"""The labelled points that a choice picks out of a table, with an account of all the rest."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from playground.errors import InputError
from playground.limits import MAX_NAME_CHARACTERS
from playground.tables.choice import checked
from playground.tables.coordinates import read_coordinates
from playground.tables.table import Choice, Table
from playground.tables.wording import counted, listed, on_lines, quoted

SAMPLE_SEED = 0


@dataclass(frozen=True, eq=False)
class Dataset:
    points: NDArray[np.float64]
    labels: NDArray[np.int_]
    axis_names: tuple[str, str]
    class_names: tuple[str, str]  # negative, positive
    skipped_rows: int  # for a missing value in a chosen column
    notes: tuple[str, ...]

    def sample(self, size: int) -> "Dataset":
        """At most `size` points, the same each time, with the classes in proportion."""
        total = len(self.labels)
        if size >= total:
            return self
        if size < 2:
            raise InputError("A sample needs at least 2 points, one of each class.")
        negative, positive = np.flatnonzero(self.labels < 0), np.flatnonzero(self.labels > 0)
        positives = min(max(round(size * len(positive) / total), 1), size - 1)
        random = np.random.default_rng(SAMPLE_SEED)
        shares = ((negative, size - positives), (positive, positives))
        kept = np.sort(np.concatenate([random.permutation(rows)[:n] for rows, n in shares]))
        note = f"This is a random sample of {size:,} of the {total:,} points, class by class."
        return replace(
            self, points=self.points[kept], labels=self.labels[kept], notes=(*self.notes, note)
        )


def extract(table: Table, choice: Choice) -> Dataset:
    choice = checked(table, choice)
    x1, x1_notes = read_coordinates(table, choice.x1)
    x2, x2_notes = read_coordinates(table, choice.x2)
    signs = _signs(table, choice)
    missing = np.isnan(x1) | np.isnan(x2) | np.isnan(signs)
    kept = ~missing & (signs != 0)
    for sign, name in zip((-1, 1), choice.classes, strict=True):
        if sign not in signs[kept]:
            raise InputError(
                f"No row of class {quoted(name)} has both {quoted(table.names[choice.x1])} and "
                f"{quoted(table.names[choice.x2])}. Fill them in, or choose other columns."
            )
    notes = (
        *table.notes,
        *_notes_on_columns(table, choice),
        *x1_notes,
        *x2_notes,
        *_notes_on_classes(table, choice, others=int(np.sum(~missing & ~kept))),
        *_notes_on_missing([table.lines[row] for row in np.flatnonzero(missing).tolist()]),
    )
    negative, positive = (name[:MAX_NAME_CHARACTERS] for name in choice.classes)
    return Dataset(
        points=np.column_stack([x1[kept], x2[kept]]),
        labels=signs[kept].astype(int),
        axis_names=(_axis_name(table, choice.x1, "x₁"), _axis_name(table, choice.x2, "x₂")),
        class_names=(negative, positive),
        skipped_rows=int(missing.sum()),
        notes=notes,
    )


def _signs(table: Table, choice: Choice) -> NDArray[np.float64]:
    """±1 for the chosen classes, 0 for the others, and NaN for a missing label."""
    column = table.columns[choice.label]
    of_class = dict(zip(choice.classes, (-1, 1), strict=True))
    of_cell = {
        cell: of_class.get(name, 0) for name, cells in column.spellings.items() for cell in cells
    }
    return np.array([of_cell.get(cell, np.nan) for cell in column.cells], dtype=float)


def _axis_name(table: Table, index: int, default: str) -> str:
    heading = table.columns[index].heading
    return default if heading is None else heading[:MAX_NAME_CHARACTERS]


def _notes_on_columns(table: Table, choice: Choice) -> list[str]:
    chosen = (choice.x1, choice.x2, choice.label)
    x1, x2, label = (quoted(table.names[index]) for index in chosen)
    unused = [
        quoted(table.names[index])
        for index, column in enumerate(table.columns)
        if index not in chosen and any(column.cells)
    ]
    used = f"x₁ is {x1}, x₂ is {x2} and the label is {label}."
    if choice == table.saved_choice:
        return []
    if unused:
        return [f"{used} Not used: {listed(unused, most=8)}."]
    label_was_in_doubt = {choice.x1, choice.x2} & set(table.label_columns)
    return [used] if label_was_in_doubt else []


def _notes_on_classes(table: Table, choice: Choice, others: int) -> list[str]:
    spellings = table.columns[choice.label].spellings
    notes = [
        f"Read as one class: {listed(map(quoted, spellings[name]), most=5)}."
        for name in choice.classes
        if len(spellings[name]) > 1
    ]
    if others:
        names = listed((quoted(name) for name in spellings if name not in choice.classes), most=8)
        notes.append(f"Left out {counted(others, 'row')} of other classes: {names}.")
    return notes


def _notes_on_missing(lines: list[int]) -> list[str]:
    if not lines:
        return []
    return [f"Skipped {counted(len(lines), 'row')} with a missing value: {on_lines(lines)}."]

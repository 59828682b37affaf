"""Choosing the coordinates, a label and two classes, or saying why there is no choice."""

import re
from collections.abc import Container
from dataclasses import replace

from playground.errors import InputError
from playground.tables.candidates import coordinate_candidates, heading, is_id, label_candidates
from playground.tables.cells import LABEL_HEADINGS, is_word
from playground.tables.coordinates import place
from playground.tables.table import Column, ColumnChoice, DataTable, how_to_write_rows
from playground.tables.wording import listed, quoted, refusal
from playground.text.language import N_, _, ngettext, whole


def propose(table: DataTable, label: int | None = None) -> ColumnChoice:
    """The most sensible choice, for the given label column if there is one."""
    if table.saved_choice and label in (None, table.saved_choice.label):
        return table.saved_choice
    label = labels(table, set())[0] if label is None or table.lacks_classes else label
    rows, (x1, *others) = classes(table, label), coordinates(table, label, set())
    largest = sorted(rows, key=lambda name: -rows[name])[:2]
    negative, positive = (name for name in rows if name in largest)
    return ColumnChoice(x1, next(iter(others), None), label, (negative, positive))


def is_ambiguous(table: DataTable) -> bool:
    """Whether there is more than one sensible reading. With none, `propose` says why."""
    if table.header_in_doubt or table.transposed_in_doubt:
        return True
    try:
        label = propose(table).label
    except InputError:
        return False
    options = len(labels(table, set())) + 1, len(coordinate_candidates(table, label))
    return not table.saved_choice and max(*options, len(table.classes(label))) > 2


def without_classes(table: DataTable) -> DataTable | None:
    """x₁, x₂ and whatever is known of the classes, if only the classes are missing."""
    if table.lacks_classes:
        return table if len(table.columns) == 3 else None
    if table.header_in_doubt or table.transposed_in_doubt:
        return None
    if any(len(table.classes(label)) > 1 for label in label_candidates(table, set())):
        return None
    axes = coordinate_candidates(table, table.declared_label)
    if len(axes) != 2 or (_one_class_column(table, set()) is not None and not table.is_inferred):
        return None
    columns = (*(table.columns[i] for i in axes), Column(_("class"), [""] * table.row_count))
    return replace(table, columns=columns, declared_label=2, lacks_classes=True)


def with_classes(table: DataTable, positive: Container[int]) -> DataTable:
    """A table that `without_classes` gave, with +1 in these rows (from 0) and −1 in the rest."""
    signs = ["+1" if row in positive else "-1" for row in range(table.row_count)]
    columns = (*table.columns[:-1], Column(_("class"), signs))
    return replace(table, columns=columns, lacks_classes=False)


def checked(table: DataTable, choice: ColumnChoice) -> ColumnChoice:
    """The choice with its classes spelt as in the table, or the reason why it cannot be used."""
    if len(set(choice.columns) & set(range(len(table.columns)))) < len(choice.columns):
        raise refusal(_("Choose three different columns of the table for x₁, x₂ and the label."))
    column, label = table.columns[choice.label], quoted(table.names[choice.label])
    minus, plus = map(column.find_class, choice.classes)
    if minus is None or plus is None:
        absent = quoted(choice.classes[minus is not None])
        cause = N_("There is no class {name} in {column}. Choose from: {classes}.")
        raise refusal(_(cause, name=absent, column=label, classes=listed(column.classes)))
    if minus == plus:
        raise refusal(_("Both classes are {name}. Choose two different ones.", name=quoted(minus)))
    return replace(choice, classes=(minus, plus))


def labels(table: DataTable, taken: set[int]) -> list[int]:
    """Candidates for the label, or the reason why there is none."""
    if table.lacks_classes:
        raise refusal(unknown_classes(table), _("Write each point's class beside it."))
    if found := label_candidates(table, taken):
        return found
    if (index := _one_class_column(table, taken)) is not None:
        classes(table, index)  # says that there is only one class
    cause = N_("The table has no label column: none of {names} holds just a few classes.")
    way_out = _("Add a column that gives each row's class, such as 0 or 1.")
    raise refusal(_(cause, names=listed(table.names)), way_out)


def _one_class_column(table: DataTable, taken: set[int]) -> int | None:
    for index, column in enumerate(table.columns):
        likely = heading(column) in LABEL_HEADINGS or not column.is_numeric
        if index not in taken and likely and len(column.classes) == 1:
            return index
    return None


def unknown_classes(table: DataTable) -> str:
    """A sentence on what was found, for a table that lacks classes."""
    unknown = [row for row, cell in enumerate(table.columns[-1].cells) if not cell]
    if len(unknown) == table.row_count:
        return ngettext(
            "Found {count} point, but no label column or words that give its class.",
            "Found {count} points, but no label column or words that give their classes.",
            table.row_count,
        )
    sentence = N_(
        "Found {count} points, but no class for number {numbers}. Line {line} has the first."
    )
    numbers, line = listed((row + 1 for row in unknown), 8), table.lines[unknown[0]]
    return _(sentence, count=whole(table.row_count), numbers=numbers, line=line)


def classes(table: DataTable, label: int) -> dict[str, int]:
    if len(found := table.classes(label)) >= 2:
        return found
    cause = N_("The label column {name} has only one class, {found}.")
    cause = cause if found else N_("The label column {name} has no values.")
    way_out = _("An SVM needs two classes: add rows of both, or choose another label.")
    raise refusal(_(cause, name=quoted(table.names[label]), found=listed(found)), way_out)


def coordinates(table: DataTable, label: int, taken: set[int]) -> list[int]:
    """Candidates for the coordinates that are not taken yet, or the reason why too few exist."""
    free = [index for index in coordinate_candidates(table, label) if index not in taken]
    if len(usable := [*taken, *free]) >= 2:
        return free
    # One coordinate is enough, unless another column looks as if it was meant for the second.
    others = [i for i in range(min(len(table.columns), 20)) if i != label and i not in usable]
    reasons = [reason for index in others if (reason := _why_not(table, index))]
    if usable and not reasons:
        return free
    cause = _("The table has too few numeric columns besides the label.")
    raise refusal(cause, *reasons[:3], how_to_write_rows())


def _why_not(table: DataTable, index: int) -> str | None:
    column = table.columns[index]
    if column.is_numeric and not is_id(table, column):
        return _("{name} only numbers the rows.", name=quoted(table.names[index]))
    for row, cell in enumerate(column.cells[:500]):
        if is_word(cell) and re.match(r"\W*\d", cell) and not is_id(table, column):
            return " ".join([place(table, index, row), _("That is not a plain, finite number.")])
    return None

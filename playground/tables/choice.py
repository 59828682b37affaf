"""Choosing two coordinates, a label and two classes: proposed for the page, or from flags."""

from playground.errors import InputError
from playground.tables.candidates import coordinate_candidates, label_candidates
from playground.tables.cells import folded, is_word
from playground.tables.classes import LABEL_HEADINGS
from playground.tables.table import Choice, Table
from playground.tables.wording import listed, quoted


def propose(table: Table, label: int | None = None) -> Choice:
    """The most sensible choice, for the given label column if there is one."""
    saved = table.saved_choice
    if saved and label in (None, saved.label):
        return saved
    if label is None:
        label = _labels(table, set())[0]
    classes = _classes(table, label)
    x1, x2, *_ = _coordinates(table, label, set())
    largest = sorted(classes, key=lambda name: -classes[name])[:2]
    negative, positive = (name for name in classes if name in largest)
    return Choice(x1, x2, label, (negative, positive))


def is_ambiguous(table: Table) -> bool:
    """Whether there is more than one sensible choice. With none, `propose` says why."""
    try:
        propose(table)
    except InputError:
        return False
    try:
        choose(table, None, None, None, None)
    except InputError:
        return True
    return False


def choose(
    table: Table,
    x1: str | None,
    x2: str | None,
    label: str | None,
    classes: tuple[str, str] | None,
) -> Choice:
    """The choice that the flags make. What they leave open must have only one answer."""
    first, second, label_column = (_find_column(table, name) for name in (x1, x2, label))
    given = {index for index in (first, second) if index is not None}
    questions = []

    if label_column is None:
        labels = _labels(table, given)
        label_column = labels[0]
        if len(labels) > 1:
            questions.append(f"Choose the label with --label, from: {_names(table, labels)}.")
    label_is_known = not questions
    saved = table.saved_choice if table.declared_label == label_column else None
    found = _classes(table, label_column)

    if first is None or second is None:
        if saved:
            free = [index for index in (saved.x1, saved.x2) if index not in given]
        else:
            free = _coordinates(table, label_column, given)
        if len(given) + len(free) > 2:
            flags = [flag for flag, name in (("--x1", x1), ("--x2", x2)) if name is None]
            questions.append(
                f"Choose the coordinates with {' and '.join(flags)}, "
                f"from: {_names(table, sorted(free))}."
            )
        first = free.pop(0) if first is None else first
        second = free.pop(0) if second is None else second

    if classes is None and len(found) > 2 and label_is_known:
        questions.append(
            f"Choose two classes with --classes NEGATIVE POSITIVE, from: {_class_list(found)}."
        )
    if questions:
        raise InputError(" ".join(["This table can be read in more than one way.", *questions]))
    negative, positive = classes or (saved.classes if saved else found)
    return checked(table, Choice(first, second, label_column, (negative, positive)))


def checked(table: Table, choice: Choice) -> Choice:
    """The choice with its classes spelt as in the table, or the reason why it cannot be used."""
    chosen = {choice.x1, choice.x2, choice.label}
    if len(chosen) < 3 or not chosen <= set(range(len(table.columns))):
        raise InputError("Choose three different columns of the table for x₁, x₂ and the label.")
    column = table.columns[choice.label]
    names = []
    for spelling in choice.classes:
        if (name := column.find_class(spelling)) is None:
            raise InputError(
                f"There is no class {quoted(spelling)} in {quoted(table.names[choice.label])}. "
                f"Choose from: {_class_list(column.classes)}."
            )
        names.append(name)
    if names[0] == names[1]:
        raise InputError(f"Both classes are {quoted(names[0])}. Choose two different ones.")
    return Choice(choice.x1, choice.x2, choice.label, (names[0], names[1]))


def _find_column(table: Table, name: str | None) -> int | None:
    if name is None:
        return None
    if name in table.names:
        return table.names.index(name)
    features = [column.feature for column in table.columns if column.feature is not None]
    positions = [str(position) for position in features or range(1, len(table.columns) + 1)]
    for spellings in ([folded(other) for other in table.names], positions):
        if spellings.count(folded(name)) == 1:
            return spellings.index(folded(name))
    raise InputError(
        f"There is no column {quoted(name)}. Give its number or one of these names: "
        f"{listed(map(quoted, table.names))}."
    )


def _labels(table: Table, taken: set[int]) -> list[int]:
    if labels := label_candidates(table, taken):
        return labels
    for index, column in enumerate(table.columns):
        named = folded(column.heading or "") in LABEL_HEADINGS
        if index not in taken and (named or not column.is_numeric) and len(column.classes) == 1:
            _classes(table, index)  # says that there is only one class
    needed = next((index for index in reversed(table.label_columns) if index not in taken), None)
    _coordinates(table, needed, taken)  # says so if it is a coordinate that is missing
    raise InputError(
        f"The table has no label column: none of {listed(map(quoted, table.names))} sorts the "
        "points into a few classes. Add a column that gives each row's class, such as 0 or 1."
    )


def _classes(table: Table, label: int) -> dict[str, int]:
    classes = table.classes(label)
    if len(classes) < 2:
        found = f"only one class, {_class_list(classes)}" if classes else "no values"
        raise InputError(
            f"The label column {quoted(table.names[label])} has {found}. An SVM needs two "
            "classes: add rows of both, or choose another label."
        )
    return classes


def _coordinates(table: Table, label: int | None, taken: set[int]) -> list[int]:
    """Candidates for the coordinates that are not taken yet, or the reason why too few exist."""
    free = [index for index in coordinate_candidates(table, label) if index not in taken]
    if len(free) + len(taken) >= 2:
        return free
    usable = [*taken, *free]
    reasons = [
        reason
        for index in range(min(len(table.columns), 6))
        if index != label and index not in usable and (reason := _why_not(table, index))
    ]
    found = f"only {_names(table, usable)}" if usable else "none"
    raise InputError(
        f"Points need two numeric columns besides the label, and this table has {found}. "
        f"{''.join(reasons)}Give each row two plain numbers and a label, such as 1.5,2,yes."
    )


def _why_not(table: Table, index: int) -> str | None:
    column, name = table.columns[index], quoted(table.names[index])
    if column.is_numeric:
        return f"{name} only numbers the rows. "
    for line, cell in zip(table.lines, column.cells, strict=True):
        if is_word(cell):
            return f"Line {line} has {quoted(cell)} in {name}, which is not a number. "
    return None


def _names(table: Table, columns: list[int]) -> str:
    return listed(quoted(table.names[index]) for index in columns)


def _class_list(classes: dict[str, int]) -> str:
    return listed(f"{quoted(name)} ({rows:,})" for name, rows in classes.items())

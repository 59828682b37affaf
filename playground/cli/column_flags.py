"""Chooses a table's columns and classes from the flags, or says which flags are still needed."""

import re

from playground.tables import ColumnChoice, DataTable, choice
from playground.tables.cells import folded
from playground.tables.wording import listed, quoted, refusal
from playground.text.language import N_, _, whole


def choose(
    table: DataTable,
    x1: str | None,
    x2: str | None,
    label: str | None,
    classes: tuple[str, str] | None,
) -> ColumnChoice:
    """The columns and classes that the flags name, or else a list of the flags still needed."""
    require_known_layout(table)
    first, second, label_column = (_find_column(table, name) for name in (x1, x2, label))
    given = {index for index in (first, second) if index is not None}
    questions = []

    if label_column is None:
        label_column = (labels := choice.labels(table, given))[0]
        if len(labels) > 1:
            question = N_("Choose the label with --label, from: {names}.")
            questions.append(_(question, names=listed(table.names[i] for i in labels)))
    label_is_known = not questions
    saved = table.saved_choice if table.declared_label == label_column else None
    found = choice.classes(table, label_column)

    if first is None or second is None:
        if saved:
            free = [index for index in saved.columns[:-1] if index not in given]
        else:
            free = choice.coordinates(table, label_column, given)
        if len(given) + len(free) > 2:
            question = N_("Choose the coordinates with --x1 and --x2, from: {names}.")
            questions.append(_(question, names=listed(table.names[i] for i in sorted(free))))
        if first is None and not free:
            raise refusal(_("This table has only one coordinate. Give it as --x1."))
        first = free.pop(0) if first is None else first
        second = free.pop(0) if second is None and free else second

    if classes is None and len(found) > 2 and label_is_known:
        question = N_("Choose two classes with --classes NEGATIVE POSITIVE, from: {names}.")
        sizes = [f"{quoted(name)} ({whole(rows)})" for name, rows in found.items()]
        questions.append(_(question, names=", ".join(sizes[:20] + ["…"] * (len(sizes) > 20))))
    _ask(questions)
    negative, positive = classes or (saved.classes if saved else found)
    return choice.checked(table, ColumnChoice(first, second, label_column, (negative, positive)))


def classified(table: DataTable, positive: str | None) -> DataTable:
    """The table with a class for each point. `positive` is the flag, such as "1,2,5-7"."""
    if (points := choice.without_classes(table)) is None:
        if positive is not None:
            raise refusal(_("--positive is only for points in the plane that have no classes yet."))
        return table
    if positive is None:
        rows = [f"{k}: ({x1[:20]}, {x2[:20]})" for k, (x1, x2, _c) in enumerate(points.head(12), 1)]
        found = ", ".join(rows + ["…"] * (points.row_count > len(rows)))
        question = N_(
            "They are {points}. List those of class +1 with --positive, as in --positive 1,3-4."
        )
        raise refusal(choice.unknown_classes(points), _(question, points=found))
    return choice.with_classes(points, _rows_listed(positive, points.row_count))


def _rows_listed(text: str, count: int) -> set[int]:
    rows: set[int] = set()
    for part in text.replace(",", " ").split():
        match = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
        if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= count:
            cause = N_("--positive takes numbers from 1 to {count}, such as 1,3-4, and not {text}.")
            raise refusal(_(cause, count=whole(count), text=quoted(part)))
        rows.update(range(int(match[1]) - 1, int(match[2] or match[1])))
    return rows


def require_known_layout(table: DataTable) -> None:
    questions = []
    if table.transposed_in_doubt:
        question = N_("Give --transposed if its points are in columns, or else --no-transposed.")
        questions.append(_(question))
    if table.header_in_doubt:
        question = N_("Give --header if {names} are its columns' names, or else --no-header.")
        questions.append(_(question, names=listed(table.names)))
    _ask(questions)


def _ask(questions: list[str]) -> None:
    if questions:
        raise refusal(_("This table can be read in more than one way."), *questions)


def _find_column(table: DataTable, name: str | None) -> int | None:
    if name is None:
        return None
    if name in table.names:
        return table.names.index(name)
    features = [column.feature for column in table.columns if column.feature is not None]
    positions = [str(position) for position in features or range(1, len(table.columns) + 1)]
    for spellings in ([folded(other) for other in table.names], positions):
        if spellings.count(folded(name)) == 1:
            return spellings.index(folded(name))
    cause = N_("There is no column {name}. Give its number or one of these names: {names}.")
    raise refusal(_(cause, name=quoted(name), names=listed(table.names)))

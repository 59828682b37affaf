"""The page's column picker as flags. What they leave open must have only one answer."""

from playground.tables import Choice, Table, choice
from playground.tables.cells import folded
from playground.tables.wording import listed, quoted, refusal
from playground.text.language import N_, _, whole


def choose(
    table: Table,
    x1: str | None,
    x2: str | None,
    label: str | None,
    classes: tuple[str, str] | None,
) -> Choice:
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
    return choice.checked(table, Choice(first, second, label_column, (negative, positive)))


def require_known_layout(table: Table) -> None:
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
    cause = N_("There is no column {name}. Give its number or one of these names: {names}.")
    raise refusal(_(cause, name=quoted(name), names=listed(table.names)))

"""Shows what was read from a file, and asks which of its columns and classes to use."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from playground.features.data import uploads
from playground.features.data.editor import unapplied_edits
from playground.features.data.preview import preview, short
from playground.features.data.table_import import SAMPLE_SIZES, TableImport, revised
from playground.limits import MAX_POINTS
from playground.session.actions import Fill, Press
from playground.session.messages import Task
from playground.session.state import Action, Dialog, Session
from playground.tables.cells import number
from playground.tables.wording import quoted
from playground.text.language import _, ngettext, whole
from playground.ui.blocks import (
    Block,
    Button,
    Choice,
    Field,
    Group,
    Option,
    Progress,
    Switch,
    bind,
    plain,
    row,
)

MAX_OPTIONS = 200  # among more, one is chosen by typing its name
NO_COLUMN = -1


class ChooseColumns(Action, frozen=True):
    """Read the table that was last loaded again, with other columns, classes or layout."""

    def run(self, session: Session) -> None:
        loaded = session[uploads.LOADED]
        session[uploads.OFFERED] = loaded.reading if loaded else None
        has_edits = uploads.is_changed_since_loading(session) or unapplied_edits(session).rows
        session.dialog = Picker(drops_edits=bool(has_edits))
        session.prefer(menu="")


class Picker(Dialog):
    """The table stays in `session[OFFERED]` alone, so that it is freed when the visitor goes.

    Where it `asks` nothing, the user only checks what was read, and can swap the classes.
    """

    def __init__(self, asks: bool = True, drops_edits: bool = False) -> None:
        self._asks, self._drops_edits = asks, drops_edits
        self._answers: list[tuple[str, Any]] = []  # that the reading does not reflect yet
        self._unknown = ""  # a typed name that the table does not have

    def title(self) -> str:
        return _("Choose the columns") if self._asks else _("Check what was read")

    def blocks(self, session: Session) -> list[Block]:
        if (reading := session[uploads.OFFERED]) is None:
            return [plain(_("The server no longer has this table. Open the file again."))]
        pending = dict(self._answers) if session.task else {}
        count = len(reading.dataset.labels) if reading.dataset else 0
        count = reading.sample_size if reading.is_too_large else count
        label = ngettext("Load {count} point", "Load {count} points", count) if count else _("Load")
        label = _("Load without my edits") if self._drops_edits else label
        can_load = count and not self._unknown
        load = Button(label, Press("load") if can_load else None, style="primary")
        fault = self._unknown and _("The table has no {name} to choose there.", name=self._unknown)
        notes = " ".join(reading.dataset.notes) if reading.dataset else ""
        waiting = [Progress(session.task.label)] if session.task else []
        choices = _choices(reading, pending)
        loss = _(
            "You have edited these points. Loading reads the file again, without your edits. "
            "Undo brings them back."
        )
        return [
            *preview(reading),
            *(_layout(reading, pending) if self._asks else []),
            Group("choices", choices if self._asks else choices[-2:]),
            *_decimal_mark(reading, pending),
            *_sample(reading, pending),
            plain(
                fault or reading.fault or notes, "warning" if fault or reading.fault else "muted"
            ),
            *([plain(loss, "warning")] if self._drops_edits else []),
            Group("row actions", [*waiting, load]),
        ]

    def fill(self, session: Session, field: str, value: Any) -> None:
        if (reading := session[uploads.OFFERED]) is None:
            return
        is_name = isinstance(value, str) and field != "decimal"
        index = _index_of(reading, field, value) if is_name else value
        self._unknown = quoted(str(value)) if index is None else ""
        if index is not None:
            self._revise(session, reading, [(field, index)], loads=False)

    def press(self, session: Session, name: str) -> None:
        if (reading := session[uploads.OFFERED]) and not self._unknown:
            self._revise(session, reading, [], loads=True)

    def _revise(
        self, session: Session, old: TableImport, new: list[tuple[str, Any]], loads: bool
    ) -> None:
        """This task takes the place of one that is under way, so it takes over its answers."""
        answers = self._answers = [*(self._answers if session.task else []), *new]

        def compute() -> tuple[TableImport, uploads.Prepared | None]:
            reading = reduce(revised, answers, old)
            return reading, uploads.prepare(reading) if loads and reading.dataset else None

        def finish(result: tuple[TableImport, uploads.Prepared | None]) -> None:
            self._answers = []
            session[uploads.OFFERED] = result[0]
            if result[1]:
                uploads.load(session, result[1])

        session.task = Task(_("Reading the data…"), compute, finish)


def _layout(reading: TableImport, pending: dict[str, Any]) -> list[Block]:
    """The switches for a header and for points in columns, unless the format states its own."""
    table, hints = reading.table, reading.hints
    is_stated = table and (table.declared_label is not None or table.saved_choice)

    def switch(label: str, field: str, given: bool | None, read: bool, doubt: bool) -> list[Block]:
        value = pending.get(field, read if table else given)
        is_open = doubt or given is not None or not is_stated
        return [Switch(label, bind(Fill, field), bool(value))] if is_open else []

    header = (table.has_header, table.header_in_doubt) if table else (False, True)
    turned = (table.is_transposed, table.transposed_in_doubt) if table else (False, True)
    switches = switch(_("First row is a header"), "header", hints.header, *header)
    switches += switch(_("Points are in columns"), "transposed", hints.transposed, *turned)
    return [row(*switches)] if switches else []


def _decimal_mark(reading: TableImport, pending: dict[str, Any]) -> list[Block]:
    if not (cell := reading.unclear_number):
        return []
    options = [Option(mark, f"{number(cell, mark):g}") for mark in ".,"]
    question, mark = (
        _("{cell} means", cell=cell),
        pending.get("decimal", reading.hints.decimal_mark),
    )
    return [row(Choice(question, bind(Fill, "decimal"), mark, options, shows_label=True))]


def _choices(reading: TableImport, pending: dict[str, Any]) -> list[Block]:
    if (table := reading.table) is None or not (labels := table.label_columns):
        return []

    def pick(
        label: str, field: str, value: int | None, among: Sequence[int], name: Callable[[int], str]
    ) -> Block:
        value, binding = pending.get(field, value), bind(Fill, field)
        if len(among) > MAX_OPTIONS:
            return Field(label, binding, "" if value is None else name(value))
        options = [Option(k, name(k)) for k in among]
        return Choice(label, binding, value, options, "select", shows_label=True)

    def column(index: int) -> str:
        return _("none") if index == NO_COLUMN else table.names[index]

    label = pick(_("Class"), "label", reading.label, labels, column)
    if (choice := reading.choice) is None:
        return [label]
    numeric = [k for k in table.numeric_columns if k != choice.label]
    counts = table.columns[choice.label].classes
    names, x2 = list(counts), NO_COLUMN if choice.x2 is None else choice.x2

    def kind(index: int) -> str:
        name = short(names[index])
        return name if len(names) > MAX_OPTIONS else f"{name} ({whole(counts[names[index]])})"

    negative, positive = map(names.index, choice.classes)
    return [
        pick("x₁", "x1", choice.x1, numeric, column),
        pick("x₂", "x2", x2, [*numeric, NO_COLUMN], column),
        label,
        pick(_("Class −1"), "negative", negative, range(len(names)), kind),
        pick(_("Class +1"), "positive", positive, range(len(names)), kind),
    ]


def _sample(reading: TableImport, pending: dict[str, Any]) -> list[Block]:
    if not (reading.is_too_large and reading.dataset):
        return []
    question = _(
        "A scene holds {most} points, not {count}. Load a stratified sample of",
        most=whole(MAX_POINTS),
        count=whole(len(reading.dataset.labels)),
    )
    sizes = [Option(size, whole(size)) for size in SAMPLE_SIZES]
    size = pending.get("sample", reading.sample_size)
    return [Choice(question, bind(Fill, "sample"), size, sizes, "select", True)]


def _index_of(reading: TableImport, field: str, text: str) -> int | None:
    """Of the class or the column with this name. A column may go by its position from 1."""
    table = reading.table
    if table is None:
        return None
    text = text.strip()
    if field in ("negative", "positive"):
        names = list(table.columns[reading.label or 0].classes)
        return names.index(text) if text in names else None
    if field == "x2" and text in ("", _("none")) and text not in table.names:
        return NO_COLUMN
    usable = table.label_columns if field == "label" else table.numeric_columns
    named = [k for k in usable if table.names[k] == text]
    return next(
        iter(named or [k for k in usable if str(table.columns[k].feature or k + 1) == text]), None
    )

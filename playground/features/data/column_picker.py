"""Asks which columns and classes of a table to use. The file's own words stay plain text."""

import html
from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

from playground.features.data import uploads
from playground.features.data.table_import import SAMPLE_SIZES, TableImport, revised
from playground.limits import MAX_POINTS
from playground.session.actions import Fill, Press
from playground.session.messages import Task
from playground.session.state import Action, Dialog, Session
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
    Table,
    bind,
    plain,
    row,
)

PREVIEW_ROWS, PREVIEW_COLUMNS, MAX_CHARACTERS = 5, 40, 40
MAX_OPTIONS = 200  # among more, one is chosen by typing its name
NO_COLUMN = -1


class ChooseColumns(Action, frozen=True):
    def run(self, session: Session) -> None:
        session.dialog = Picker()
        session.prefer(menu="")


class Picker(Dialog):
    """The table stays in `session[UPLOADS]` alone, so that it is freed when the visitor goes."""

    def __init__(self) -> None:
        self._answers: list[tuple[str, Any]] = []  # that the reading does not reflect yet
        self._unknown = ""  # a typed name that the table does not have

    def title(self) -> str:
        return _("Choose the columns")

    def blocks(self, session: Session) -> list[Block]:
        if (reading := uploads.uploads(session).latest) is None:
            return [plain(_("The server no longer has this table. Open the file again."))]
        pending = dict(self._answers) if session.task else {}
        count = len(reading.dataset.labels) if reading.dataset else 0
        count = reading.sample_size if reading.is_too_large else count
        label = ngettext("Load {count} point", "Load {count} points", count) if count else _("Load")
        can_load = count and not self._unknown
        load = Button(label, Press("load") if can_load else None, style="primary")
        fault = self._unknown and _("The table has no {name} to choose there.", name=self._unknown)
        notes = " ".join(reading.dataset.notes) if reading.dataset else ""
        waiting = [Progress(session.task.label)] if session.task else []
        return [
            *_preview(reading),
            *_layout(reading, pending),
            Group("choices", _choices(reading, pending)),
            *_sample(reading, pending),
            plain(
                fault or reading.fault or notes, "warning" if fault or reading.fault else "muted"
            ),
            Group("row actions", [*waiting, load]),
        ]

    def fill(self, session: Session, field: str, value: Any) -> None:
        if (reading := uploads.uploads(session).latest) is None:
            return
        index = _index_of(reading, field, value) if isinstance(value, str) else value
        self._unknown = quoted(str(value)) if index is None else ""
        if index is not None:
            self._revise(session, reading, [(field, index)], loads=False)

    def press(self, session: Session, name: str) -> None:
        if (reading := uploads.uploads(session).latest) and not self._unknown:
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
            uploads.remember(session, result[0])
            if result[1]:
                uploads.load(session, result[1])

        session.task = Task(_("Reading the data…"), compute, finish)


def _short(text: str) -> str:
    return text if len(text) <= MAX_CHARACTERS else text[: MAX_CHARACTERS - 1] + "…"


def _preview(reading: TableImport) -> list[Block]:
    if (table := reading.table) is None:
        return []
    chosen = reading.choice.columns if reading.choice else []
    shown = sorted({*range(min(len(table.columns), PREVIEW_COLUMNS)), *chosen})
    rows = range(min(table.row_count, PREVIEW_ROWS))
    header = [html.escape(_short(table.names[k])) for k in shown]
    cells = [[html.escape(_short(table.columns[k].cells[i])) for k in shown] for i in rows]
    shades = [[0.25 * (k in chosen) for k in shown]] * len(rows)
    caption = ngettext(
        "The first {shown} of {count} row.",
        "The first {shown} of {count} rows.",
        table.row_count,
        shown=len(rows),
    )
    more = [plain(caption, "muted")] * (table.row_count > len(rows))
    return [Table(header, cells, shades=shades), *more]


def _layout(reading: TableImport, pending: dict[str, Any]) -> list[Block]:
    table = reading.table
    if table and (table.declared_label is not None or table.saved_choice):
        return []  # the format states its own

    def switch(label: str, field: str, value: bool | None) -> Switch:
        return Switch(label, bind(Fill, field), bool(pending.get(field, value)))

    header = table.has_header if table else reading.header
    transposed = table.is_transposed if table else reading.transposed
    return [
        row(
            switch(_("First row is a header"), "header", header),
            switch(_("Points are in columns"), "transposed", transposed),
        )
    ]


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
        name = _short(names[index])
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

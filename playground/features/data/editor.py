"""An editable table of the points, for typing in an exercise exactly."""

import re
import zlib
from itertools import chain, count
from typing import Any

from msgspec.structs import replace

from playground import tables
from playground.errors import InputError
from playground.features.data import uploads
from playground.features.data.clipboard import cells_in, is_header
from playground.features.data.editor_cells import (
    CLASS,
    COLUMNS,
    BadCell,
    EditorCells,
    Edits,
    RowEdit,
    Spelling,
)
from playground.limits import MAX_NAME_CHARACTERS
from playground.scene.model import Scene
from playground.scene.record import Name, Record
from playground.scene.view import View, Window
from playground.session.actions import Fill, Press
from playground.session.feature import StateKey
from playground.session.history import Snapshot
from playground.session.messages import Task
from playground.session.state import Action, Dialog, Session
from playground.tables.choice import unknown_classes
from playground.text.language import _, whole
from playground.ui.blocks import Block, Button, Field, Group, Progress, bind, plain

PAGE = 100
SPARE = 30  # blank rows sent ahead of need, so that typing never waits; data.css hides them
MAX_CHARACTERS = 500  # in a cell
SHRUNK = 0.8  # of their former extent: points that take up less get new axes


class Typing(Record, frozen=True):
    """An editor's unapplied work. The browser keeps it, through a reload or a restart."""

    edits: Edits = Edits()
    scene_id: int = 0
    checksum: int = 0  # of the scene's points, by which they are known again after an Undo
    axis_names: tuple[Name, Name] = View().axis_names
    open_in: str = ""  # the session in which the editor is open, if it is


TYPED = StateKey("typed over the points", Typing)
UNLABELLED = StateKey("points that wait for classes", Typing)


class EditPoints(Action, frozen=True):
    """Open the editor on the scene's points, or on those that still wait for their classes."""

    unlabelled: bool = False

    def run(self, session: Session) -> None:
        session.dialog = Editor(session, self.unlabelled)
        session.prefer(menu="")


def ask_for_classes(session: Session, table: tables.DataTable) -> None:
    """Opens the editor on points that have no classes yet. The scene stays until they have."""
    rows = enumerate(table.head(table.row_count))
    edits = Edits(rows=tuple(RowEdit(row, None, (x1, x2, name)) for row, (x1, x2, name) in rows))
    x1, x2 = (column.heading for column in table.columns[:2])
    names = (x1 or "x₁")[:MAX_NAME_CHARACTERS], (x2 or "x₂")[:MAX_NAME_CHARACTERS]
    session[UNLABELLED], session.notice = Typing(edits, axis_names=names), None
    session.dialog = Editor(session, True, " ".join([unknown_classes(table), *table.notes]))


def unapplied_edits(session: Session) -> Edits:
    """What has been typed over this scene. Edits that were meant for other data do not count."""
    typing = session[TYPED] or Typing()
    if typing.scene_id == session.scene_id or typing.checksum == _checksum(session.scene):
        return typing.edits
    return Edits(spellings=typing.edits.spellings)


def keep_typing(session: Session, before: Snapshot) -> None:
    """After each command: saves the open editor, or opens one that a reload has closed."""
    if isinstance(session.dialog, Editor):
        session.dialog.save(session)
        return
    for key in (TYPED, UNLABELLED):
        if (typing := session[key]) and typing.open_in == _name_of(session):
            session[key] = replace(typing, open_in="")
        elif typing and typing.open_in and session.dialog is None:
            session.dialog = editor = Editor(session, key is UNLABELLED)
            editor.save(session)


def _name_of(session: Session) -> str:
    return session.token[:8]


def _checksum(scene: Scene) -> int:
    return zlib.crc32(scene.problem.arrays()[0].tobytes())


class Editor(Dialog):
    """Edits the scene's points, or else new ones that replace them once they have classes."""

    def __init__(self, session: Session, is_new: bool, found: str = "") -> None:
        self._is_new, self._found = is_new, found
        if is_new:
            typing = session[UNLABELLED] or Typing()
            blank = Scene(view=View(axis_names=typing.axis_names))
            self.grid = EditorCells(blank, typing.edits, names_classes=True)
        else:
            self.grid = EditorCells(session.scene, unapplied_edits(session))
        self._message, self._was_refused = "", False
        self._turn_to(0)

    def title(self) -> str:
        return _("Which class is each point?") if self._is_new else _("The points")

    def save(self, session: Session) -> None:
        scene, edits = self.grid.scene, self.grid.edits()
        session[UNLABELLED if self._is_new else TYPED] = Typing(
            edits, session.scene_id, _checksum(scene), scene.view.axis_names, _name_of(session)
        )

    def blocks(self, session: Session) -> list[Block]:
        grid, rows = self.grid, self.grid.rows()
        # The last page grows as it is typed in, so that no cell leaves from under the cursor.
        shown = rows[self._first :] if self._is_last_page else rows[self._first :][:PAGE]
        shown += range(grid.end, grid.end + SPARE * self._is_last_page)
        names = [*grid.scene.view.axis_names, _("class")]
        lines = [
            self._line(row, number, names) for number, row in enumerate(shown, self._first + 1)
        ]
        faults = [
            _("{cell}: {why}", cell=block.label, why=block.fault)
            for block in chain.from_iterable(line.blocks for line in lines)
            if isinstance(block, Field) and block.fault
        ]
        hint = _(
            "Type in the last row to add a point, or paste cells. Fractions such as 1/3 work too."
        )
        if self._is_new:
            hint = _("Type +1 or −1 for each point, or the names of two classes.")
        said = self._message or next(iter(faults), "")
        discard = _("Discard these points") if self._is_new else _("Discard the edits")
        actions: list[Block] = [
            Button(_("Apply"), Press("apply"), style="primary"),
            Button(discard, Press("discard") if grid.is_edited else None),
            *self._pager(len(rows)),
            *([Progress(session.task.label)] if session.task else []),
        ]
        return [
            *([plain(self._found)] if self._found else []),
            Group("point names", [plain(name) for name in ("", *names)]),
            Group(f"cells page-{self._first}" + " last" * self._is_last_page, [*lines]),
            plain(said or hint, "two-lines warning" if said else "two-lines muted"),
            Group("row actions", actions),
        ]

    def _line(self, row: int, number: int, names: list[str]) -> Group:
        grid, cells = self.grid, list[Block]()
        for column, name in enumerate(names):
            text = grid.text(row, column)
            is_due = text.strip() or (self._was_refused and not grid.is_blank(row))
            label = _("Row {number}, {name}", number=whole(number), name=name)
            fault = grid.fault(row, column) if is_due else ""
            cells.append(
                Field(label, bind(Fill, f"{row} {column}"), text, shows_label=False, fault=fault)
            )
        if row < grid.end:
            label = _("Delete row {number}", number=whole(number))
            cells.append(Button(label, Press(f"delete {row}"), "close", single_click=True))
        # The browser knows a group by its style, so a row's own must never change.
        return Group(f"point row-{row}", [plain(whole(number), "muted"), *cells])

    def _pager(self, total: int) -> list[Block]:
        if self._first == 0 and self._is_last_page:
            return []
        last = total if self._is_last_page else min(self._first + PAGE, total)
        place = _(
            "{first}–{last} of {total}",
            first=whole(min(self._first + 1, last)),
            last=whole(last),
            total=whole(total),
        )
        onward = not self._is_last_page
        pager: list[Block] = [
            Field(_("Go to row"), bind(Fill, "row"), "", style="jump"),
            Button(_("Earlier rows"), Press("back") if self._first else None, "up"),
            plain(place),
            Button(_("Later rows"), Press("on") if onward else None, "down"),
            Button(_("Add a point"), Press("end") if onward else None),
        ]
        return [Group("row pager", pager)]

    def _turn_to(self, position: int) -> None:
        total = len(self.grid.rows())
        self._first = max(0, min(position, total - 5)) if total > PAGE else 0
        self._is_last_page = self._first + PAGE >= total

    def fill(self, session: Session, field: str, value: Any) -> None:
        text, self._message, session.task = str(value), "", None
        if field == "row" and (digits := re.sub(r"\D", "", text)[:9]):
            self._turn_to(int(digits) - 1)
        elif (cell := re.fullmatch(r"(\d{1,6}) ([012])", field)) is None:
            return
        elif re.search(r"[\t\n]", text):
            try:
                self._paste(int(cell[1]), int(cell[2]), text)
            except InputError as error:
                self._message = str(error)
        else:
            self.grid.type(int(cell[1]), int(cell[2]), text[:MAX_CHARACTERS])

    def _paste(self, top: int, left: int, text: str) -> None:
        grid, block = self.grid, cells_in(text, len(COLUMNS) - left, self.grid.class_names)
        if len(block) > 1 and left != CLASS and is_header(block[0]):
            block, self._message = block[1:], _("The first line had no numbers, and was left out.")
        rows = (row for row in count(top) if row not in grid.deleted)
        for row, cells in zip(rows, block, strict=False):
            for column, cell in enumerate(cells, left):
                grid.type(row, column, cell[:MAX_CHARACTERS])
        if len(grid.rows()) - self._first > 2 * PAGE:
            self._turn_to(self._first)

    def press(self, session: Session, name: str) -> None:
        self._message, session.task = "", None
        match name.split():
            case ["apply"]:
                self._apply(session)
            case ["discard"] if self._is_new:
                session[UNLABELLED] = session.dialog = None
            case ["discard"]:
                self.grid = EditorCells(session.scene, Edits(spellings=self.grid.spellings))
                self._was_refused = False
                self._turn_to(self._first)
            case ["delete", row] if row.isdecimal() and int(row) < self.grid.end:
                self.grid.deleted.add(int(row))
            case ["back" | "on" | "end" as way]:
                self._turn_to(self._first + {"back": -PAGE, "on": PAGE, "end": self.grid.end}[way])

    def _apply(self, session: Session) -> None:
        scene = self.grid.scene if self._is_new else session.scene
        grid = EditorCells(scene, self.grid.edits(), self._is_new)  # later typing leaves it alone

        def compute() -> tuple[Scene, tuple[Spelling, ...]] | InputError:
            try:
                return grid.applied()
            except InputError as error:
                return error

        def finish(result: tuple[Scene, tuple[Spelling, ...]] | InputError) -> None:
            if isinstance(result, BadCell):
                self._was_refused, position = True, grid.rows().index(result.cell[0])
                if len(grid.rows()) > PAGE:
                    self._turn_to(position)
            elif isinstance(result, InputError):
                self._message = str(result)
            else:
                edited, spellings = result
                if self._is_new:
                    names = grid.class_names if all(grid.class_names) else View().class_names
                    uploads.load_points(session, edited.viewed(class_names=names).fitted(), [])
                    session[UNLABELLED] = None
                else:
                    session.scene, session.dialog = _in_view(edited, scene), None
                session[TYPED] = Typing(Edits(spellings=spellings))

        session.task = Task(_("Checking the points…"), compute, finish)


def _in_view(edited: Scene, before: Scene) -> Scene:
    """With new axes if a point has left the picture, or an outlier no longer stretches it."""
    if edited.problem.points == before.problem.points:
        return edited
    points, (low, high) = edited.problem.arrays()[0], edited.view.window.corners
    now, was = Window.around(edited.problem), Window.around(before.problem)
    has_shrunk = min(now.half_width / was.half_width, now.half_height / was.half_height) < SHRUNK
    is_inside = ((points > low) & (points < high)).all()
    return edited if is_inside and not (has_shrunk and before.problem.points) else edited.fitted()

"""An editable table of the points, for typing in an exercise exactly."""

import re
from itertools import chain, count
from typing import Any

from playground.errors import InputError
from playground.features.data.clipboard import cells_in, is_header
from playground.features.data.editor_cells import CLASS, COLUMNS, BadCell, EditorCells, Spellings
from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.session.actions import Fill, Press
from playground.session.feature import StateKey
from playground.session.messages import Task
from playground.session.state import Action, Dialog, Session
from playground.text.language import _, whole
from playground.ui.blocks import Block, Button, Field, Group, Progress, bind, plain

PAGE = 100
SPARE = 30  # blank rows sent ahead of need, so that typing never waits for the server
MAX_CHARACTERS = 500  # in a cell


class EditPoints(Action, frozen=True):
    def run(self, session: Session) -> None:
        editor = session[EDITOR]
        if editor is None:
            editor = Editor(session, {})
        elif editor.scene_id != session.scene_id:
            editor = Editor(session, editor.grid.spellings)
        session[EDITOR] = editor
        editor.follow(session.scene)
        session.dialog = editor
        session.prefer(menu="")


class Editor(Dialog):
    def __init__(self, session: Session, spellings: Spellings) -> None:
        self.scene_id, self.grid = session.scene_id, EditorCells(session.scene, spellings)
        self._first, self._is_last_page = 0, True
        self._message, self._was_refused = "", False

    def title(self) -> str:
        return _("The points")

    def follow(self, scene: Scene) -> None:
        self.grid = self.grid.over(scene)
        self._turn_to(self._first)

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
        said = self._message or next(iter(faults), "")
        actions: list[Block] = [
            Button(_("Apply"), Press("apply"), style="primary"),
            Button(_("Discard the edits"), Press("discard") if grid.is_edited else None),
            *self._pager(len(rows)),
            *([Progress(session.task.label)] if session.task else []),
        ]
        return [
            Group("point names", [plain(name) for name in ("", *names)]),
            Group(f"cells page-{self._first}", [*lines]),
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
        grid, block = self.grid, cells_in(text, len(COLUMNS) - left)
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
            case ["discard"]:
                self.grid, self._was_refused = (
                    EditorCells(session.scene, self.grid.spellings),
                    False,
                )
                self._turn_to(self._first)
            case ["delete", row] if row.isdecimal() and int(row) < self.grid.end:
                self.grid.deleted.add(int(row))
            case ["back" | "on" | "end" as way]:
                self._turn_to(self._first + {"back": -PAGE, "on": PAGE, "end": self.grid.end}[way])

    def _apply(self, session: Session) -> None:
        grid = self.grid.over(session.scene)  # a copy, which later typing leaves alone

        def compute() -> tuple[Problem, Spellings] | InputError:
            try:
                return grid.applied()
            except InputError as error:
                return error

        def finish(result: tuple[Problem, Spellings] | InputError) -> None:
            if isinstance(result, BadCell):
                self._was_refused, position = True, grid.rows().index(result.cell[0])
                if len(grid.rows()) > PAGE:
                    self._turn_to(position)
            elif isinstance(result, InputError):
                self._message = str(result)
            else:
                session.scene = _in_view(result[0], session.scene)
                self.grid = EditorCells(session.scene, result[1])
                self._was_refused, session.dialog = False, None

        session.task = Task(_("Checking the points…"), compute, finish)


EDITOR = StateKey("point editor", Editor, "connection")


def _in_view(problem: Problem, scene: Scene) -> Scene:
    if problem == scene.problem:
        return scene
    edited, points = Scene(problem, scene.viewed(selection=None).view), problem.arrays()[0]
    low, high = scene.view.window.corners
    return edited if ((points > low) & (points < high)).all() else edited.fitted()

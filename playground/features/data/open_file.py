"""Opening a file or pasted text: a scene, a lesson or a table, whatever its name."""

from collections.abc import Callable
from typing import Any

from playground.errors import InputError
from playground.features.data import uploads
from playground.features.data.column_picker import Picker
from playground.features.data.table_import import TableImport, needs_asking, read
from playground.scene import files
from playground.scene.model import Scene
from playground.session.actions import Fill, Press
from playground.session.feature import StateKey
from playground.session.hooks import OPEN_FILE
from playground.session.messages import Task
from playground.session.state import Action, Dialog, Session
from playground.text.language import _
from playground.ui.blocks import Block, Button, Field, Group, Progress, bind, plain

Found = Scene | uploads.Prepared | TableImport | InputError


class Open(Action, frozen=True):
    data: bytes

    def run(self, session: Session) -> None:
        session.prefer(menu="")
        if not any(opens(session, self.data) for opens in session.handlers(OPEN_FILE)):
            _open(session, self.data, lambda fault: session.tell(fault, is_error=True))


def _open(session: Session, data: bytes, refuse: Callable[[str], None]) -> None:
    def finish(found: Found) -> None:
        if isinstance(found, InputError):
            refuse(str(found))
        elif isinstance(found, Scene):
            session.load(found)
            session.dialog = session.notice = None
        elif isinstance(found, TableImport):
            uploads.remember(session, found)
            session.dialog, session.notice = Picker(), None
        else:
            uploads.load(session, found)

    session.task = Task(_("Reading the data…"), lambda: _found_in(data), finish)


def _found_in(data: bytes) -> Found:
    try:
        if files.looks_like_json(data):
            return files.from_json(data)
        reading = read(data)
        return reading if needs_asking(reading) else uploads.prepare(reading)
    except InputError as error:
        return InputError(str(error))  # with no traceback to keep the table alive


class Paste(Action, frozen=True):
    def run(self, session: Session) -> None:
        session.dialog = session[PASTED] = session[PASTED] or PasteDialog()
        session.prefer(menu="")


class PasteDialog(Dialog):
    def __init__(self) -> None:
        self.text = self.fault = ""

    def title(self) -> str:
        return _("Paste rows")

    def blocks(self, session: Session) -> list[Block]:
        label = _("Rows from a spreadsheet, or points such as (2, 3, +)")
        text = Field(label, bind(Fill, "text"), self.text, lines=10, fault=self.fault)
        load = Button(_("Load"), Press("load"), style="primary")
        waiting = [Progress(session.task.label)] if session.task else []
        return [text, plain(self.fault, "warning"), Group("row actions", [*waiting, load])]

    def fill(self, session: Session, field: str, value: Any) -> None:
        self.text, self.fault = str(value), ""

    def press(self, session: Session, name: str) -> None:
        def refuse(fault: str) -> None:
            self.fault = fault
            if session.dialog is not self:
                session.tell(fault, is_error=True)

        if self.text.strip():
            _open(session, self.text.encode(), refuse)
        else:
            refuse(_("Paste or type some rows first."))


PASTED = StateKey("pasted rows", PasteDialog, "connection")

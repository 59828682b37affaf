"""Opening files or pasted text: a scene, a lesson or points, whatever the files are called."""

from collections.abc import Callable
from itertools import zip_longest
from pathlib import PurePath
from typing import Any

from playground.errors import InputError
from playground.features.data import table_import, uploads
from playground.features.data.column_picker import Picker
from playground.features.data.datasets import is_scene_file
from playground.features.data.editor import ask_for_classes
from playground.features.data.preview import preview
from playground.features.data.table_import import TableImport
from playground.scene.files import from_json
from playground.scene.model import Scene
from playground.session.actions import Fill, Press
from playground.session.feature import StateKey
from playground.session.hooks import OPEN_FILE
from playground.session.messages import Task
from playground.session.state import Action, Dialog, Session
from playground.tables import File
from playground.tables.cells import class_key
from playground.text.language import _
from playground.ui.blocks import Block, Button, Field, Group, Progress, bind, plain

Found = Scene | uploads.Prepared | TableImport | InputError

PASTED = StateKey("pasted text", str, "connection")  # the last one, which can be brought back
MAX_PREVIEW_CHARACTERS = 100_000  # a longer text is read only once Load is pressed


class Open(Action, frozen=True):
    """Open a file, or several that together hold points and their classes."""

    data: bytes
    more: tuple[bytes, ...] = ()
    names: tuple[str, ...] = ()

    def run(self, session: Session) -> None:
        session.prefer(menu="")
        handlers = [] if self.more else session.handlers(OPEN_FILE)
        if not any(opens(session, self.data) for opens in handlers):
            pairs = zip_longest(self.names[: len(self.more) + 1], (self.data, *self.more))
            files = [File((name or "")[:100], data) for name, data in pairs]
            # A file dialog gives them in no particular order, so their names say which is −1.
            files.sort(key=lambda file: class_key(PurePath(file.name).stem))
            _open(session, tuple(files), lambda fault: session.tell(fault, is_error=True))


def _open(
    session: Session, files: tuple[File, ...], refuse: Callable[[str], None], seen: bool = False
) -> None:
    """`seen` says that the user has been shown what these files hold."""

    def finish(found: Found) -> None:
        if isinstance(found, InputError):
            refuse(str(found))
        elif isinstance(found, Scene):
            session.load(found)
            session.dialog = session.notice = None
        elif isinstance(found, uploads.Prepared):
            uploads.load(session, found)
        elif found.unlabelled:
            ask_for_classes(session, found.unlabelled)
        else:
            session[uploads.OFFERED] = found
            session.dialog, session.notice = Picker(asks=found.has_question), None

    session.task = Task(_("Reading the data…"), lambda: _found_in(files, seen), finish)


def _found_in(files: tuple[File, ...], seen: bool) -> Found:
    try:
        if len(files) == 1 and is_scene_file(files[0].data):
            return from_json(files[0].data)
        reading = table_import.read(files)
        needs_check = reading.dataset and reading.table and reading.table.is_inferred and not seen
        if reading.has_question or reading.unlabelled or needs_check:
            return reading
        return uploads.prepare(reading)
    except InputError as error:
        return InputError(str(error))  # with no traceback to keep the table alive


class Paste(Action, frozen=True):
    """Open an empty box to paste points into."""

    def run(self, session: Session) -> None:
        session.dialog = PasteDialog()
        session.prefer(menu="")


class PasteDialog(Dialog):
    """A box for text, and under it what is read from that text."""

    def __init__(self) -> None:
        self._text = self._fault = ""
        self._reading: TableImport | None = None  # of this very text

    def title(self) -> str:
        return _("Paste rows or text")

    def blocks(self, session: Session) -> list[Block]:
        label = _("Rows from a spreadsheet, an exercise as it is printed, or code")
        text = Field(label, bind(Fill, "text"), self._text, lines=6, fault=self._fault)
        actions: list[Block] = [Button(_("Load"), Press("load"), style="primary")]
        if session[PASTED] and not self._text:
            actions.insert(0, Button(_("Bring back the last text"), Press("recall")))
        if session.task:
            actions.insert(0, Progress(session.task.label))
        return [text, Group("column pasted", self._what_was_read()), Group("row actions", actions)]

    def _what_was_read(self) -> list[Block]:
        if self._fault:
            return [plain(self._fault, "warning")]
        if (reading := self._reading) is None:
            example = _("For example: Class 1: (4, 1), (5, −1). Class 2: (0, 1), (−3, 2).")
            return [plain("" if self._text else example, "muted")]
        said = " ".join(reading.dataset.notes) if reading.dataset else reading.fault
        if reading.unlabelled:
            said = _("The classes are not clear. After Load, you can type them in.")
        return [*preview(reading), plain(said, "muted")]

    def fill(self, session: Session, field: str, value: Any) -> None:
        if (text := str(value)) == self._text:
            return
        self._text, self._fault, self._reading, session.task = text, "", None, None
        if text.strip():
            session[PASTED] = text
        if 0 < len(text.strip()) <= MAX_PREVIEW_CHARACTERS and not is_scene_file(self._file.data):
            files = (self._file,)
            session.task = Task(
                _("Reading the data…"), lambda: table_import.read(files), self._show
            )

    def _show(self, reading: TableImport) -> None:
        self._reading = reading

    @property
    def _file(self) -> File:
        return File("", self._text.encode(errors="replace"))

    def press(self, session: Session, name: str) -> None:
        def refuse(fault: str) -> None:
            self._fault = fault
            if session.dialog is not self:
                session.tell(fault, is_error=True)

        if name == "recall":
            self.fill(session, "text", session[PASTED] or "")
        elif self._text.strip():
            _open(session, (self._file,), refuse, seen=self._reading is not None)
        else:
            refuse(_("Paste or type some points first."))

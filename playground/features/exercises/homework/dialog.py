"""The dialog that asks what a homework set should hold, and saves it as a ZIP."""

import io
import re
from collections.abc import Generator
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from playground.deadline import checkpoint
from playground.errors import InputError
from playground.features.exercises.codes import SIZES, new_seed
from playground.features.exercises.generator import DEFAULT_SIZE, KINDS
from playground.features.exercises.homework.files import Homework, homework_files
from playground.features.exercises.homework.roster import Roster, read_roster
from playground.features.exercises.homework.subquestions import SUBQUESTIONS
from playground.limits import MAX_FILE_BYTES, MAX_NAME_CHARACTERS
from playground.session.actions import Fill, Press
from playground.session.messages import Download, Task
from playground.session.state import Action, Dialog, Session
from playground.text.language import _
from playground.ui.blocks import (
    Block,
    Button,
    Choice,
    Field,
    Group,
    Option,
    Switch,
    Upload,
    bind,
    offer,
    plain,
    row,
)

DEFAULT_COUNT = 30
MAX_NOTES = 5  # shown of a class list


class AskHomework(Action, frozen=True):
    def run(self, session: Session) -> None:
        session.dialog = HomeworkDialog()
        session.prefer(menu="")


class OpenRoster(Action, frozen=True):
    """Give the open dialog a class list."""

    data: bytes

    def run(self, session: Session) -> None:
        dialog = session.dialog
        if not isinstance(dialog, HomeworkDialog):
            return

        def read() -> Roster | InputError:
            try:
                return read_roster(self.data)
            except InputError as error:
                return error

        session.task = Task(_("Reading the class list…"), read, dialog.take_roster)


class HomeworkDialog(Dialog):
    """It keeps its values as text until Save, so that a wrong one can be corrected."""

    def __init__(self) -> None:
        self.values = {
            "kind": next(iter(KINDS)),
            "size": str(DEFAULT_SIZE),
            "count": str(DEFAULT_COUNT),
            "seed": str(new_seed()),
        }
        self.asked = dict.fromkeys(SUBQUESTIONS, True)
        self.roster, self.fault = Roster(), ""

    def title(self) -> str:
        return _("A homework set")

    def blocks(self, session: Session) -> list[Block]:
        def choice(label: str, field: str, options: list[Option]) -> Choice:
            return Choice(label, bind(Fill, field), self.values[field], options, "select", True)

        def box(label: str, field: str) -> Field:
            return Field(label, bind(Fill, field), self.values[field], style="number long")

        about = _(
            "A different exercise for each student, with solutions, a key and a Moodle quiz. The "
            "same seed gives the same set."
        )
        kinds = [Option(kind, _(title)) for kind, title in KINDS.items()]
        sizes = [Option(str(size), str(size)) for size in SIZES]
        switches: list[Block] = [
            Switch(_(entry.title), bind(Fill, name), self.asked[name])
            for name, entry in SUBQUESTIONS.items()
        ]
        upload = Upload(_("Open a class list"), OpenRoster.kind(), MAX_FILE_BYTES)
        remove = [Button(_("Remove"), Press("remove"), style="quiet")] if self.roster.notes else []
        notes = [*self.roster.notes[:MAX_NOTES], *"…" * (len(self.roster.notes) > MAX_NOTES)]
        return [
            plain(about),
            row(choice(_("Kind"), "kind", kinds), choice(_("Points"), "size", sizes)),
            row(box(_("Exercises"), "count"), box(_("Seed"), "seed")),
            offer(_("Names"), upload, *remove),
            *([plain(" ".join(notes), "muted")] if notes else []),
            Group("row", [plain(_("Ask for")), *switches], _("Ask for")),
            *([plain(self.fault, "warning")] if self.fault else []),
            Group("row actions", [Button(_("Save as ZIP"), Press("save"), style="primary")]),
        ]

    def fill(self, session: Session, field: str, value: Any) -> None:
        self.fault = ""
        if field in self.asked:
            self.asked[field] = bool(value)
        elif field in self.values:
            self.values[field] = str(value).strip()[:MAX_NAME_CHARACTERS]

    def take_roster(self, roster: Roster | InputError) -> None:
        if isinstance(roster, InputError):
            self.fault = str(roster)
        else:
            self.roster, self.fault = roster, ""
            self.values["count"] = str(len(roster.students))

    def press(self, session: Session, name: str) -> None:
        if name == "remove":
            self.roster = Roster()
            return
        try:
            homework = self._homework()
        except InputError as error:
            self.fault = str(error)
            return
        file_name = f"svm-homework-{homework.kind}-{homework.seed}.zip"

        def finish(result: tuple[bytes, list[str]]) -> None:
            data, notes = result
            session.download = Download(file_name, "application/zip", data)
            if notes:
                session.tell(" ".join(notes[:MAX_NOTES]))

        session.dialog = None
        session.task = Task(_("Writing {name}…", name=file_name), lambda: _zipped(homework), finish)

    def _homework(self) -> Homework:
        numbers = [self.values[field] for field in ("seed", "count", "size")]
        if not all(re.fullmatch(r"-?\d+", text) for text in numbers):
            raise InputError(_("The seed and the number of exercises must be whole numbers."))
        seed, count, size = map(int, numbers)
        asked = tuple(name for name, is_asked in self.asked.items() if is_asked)
        return Homework(self.values["kind"], seed, count, size, asked, self.roster.students)


def _zipped(homework: Homework) -> Generator[float, None, tuple[bytes, list[str]]]:
    file, notes = io.BytesIO(), []
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for batch in homework_files(homework):
            for name, data in batch.contents.items():
                checkpoint()
                archive.writestr(name, data)
            notes += batch.notes
            yield batch.share
    return file.getvalue(), notes

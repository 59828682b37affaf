"""How a lesson leaves the maker, and how one that a visitor brings is opened."""

from collections.abc import Callable
from dataclasses import dataclass

from playground.features.export import menu as sharing
from playground.features.lesson_editor.commands import current
from playground.features.lessons.catalogue import Lesson
from playground.features.lessons.format.upload_limits import read_uploaded
from playground.features.lessons.format.writing import to_toml
from playground.features.lessons.progress import Bookmark
from playground.features.short_links import dialog
from playground.limits import MAX_LINK_CHARACTERS
from playground.scene import files
from playground.scene.presets.loading import first_scene
from playground.session.actions import Press
from playground.session.state import Action, Dialog, Download, Session, Task
from playground.text.language import _
from playground.ui.blocks import Block, Button, Copy, plain, row

PARAMETER = "course"  # of the page's address


def open_file(session: Session, data: bytes) -> None:
    lesson, warnings = read_uploaded(data)
    session.start_lesson("", lesson)
    if session.tour:
        session.tour.file = data.decode()
    if warnings:
        session.tell(warnings[0], is_error=True)


def _with_file(session: Session, use: Callable[[bytes], None]) -> None:
    lesson = current(session).lesson()
    session.task = Task(_("Writing the lesson…"), lambda: to_toml(lesson).encode(), use)


class PreviewLesson(Action, frozen=True):
    """Run the draft from its file, as a student will, from the step in hand."""

    def run(self, session: Session) -> None:
        page = 2 * current(session).at

        def start(file: bytes) -> None:
            open_file(session, file)
            session.turn_to(page)

        _with_file(session, start)


class HandOut(Action, frozen=True):
    def run(self, session: Session) -> None:
        def offer(file: bytes) -> None:
            fits = len(packed := files.packed(file)) <= MAX_LINK_CHARACTERS
            link = sharing.address(session, **{PARAMETER: packed}) if fits else ""
            session.dialog = HandOutDialog(read_uploaded(file).lesson, file, link)

        _with_file(session, offer)


@dataclass
class HandOutDialog(Dialog):
    lesson: Lesson
    file: bytes
    link: str

    def title(self) -> str:
        return _("Save the lesson")

    def blocks(self, session: Session) -> list[Block]:
        steps = enumerate(self.lesson.steps, 1)
        blank = ", ".join(str(k) for k, step in steps if not (step.question and step.answer))
        unfinished = _("Steps without a question or an answer: {numbers}.", numbers=blank)
        too_large = plain(_("This lesson is too large for a link. Share the file instead."))
        link = Copy(_("Link to this lesson"), self.link, _("Copy link"), _("Copied"))
        return [
            *([plain(unfinished, "warning")] if blank else []),
            link if self.link else too_large,
            *dialog.under_link(session, Press("room")),
            row(
                Button(_("Lesson file"), Press("file"), style="primary"),
                plain(_("It opens under Lessons, to be run or edited."), "muted"),
            ),
            row(
                Button(_("Web page"), Press("page")),
                plain(_("It needs no app, but nothing can be dragged on its canvas."), "muted"),
            ),
        ]

    def press(self, session: Session, name: str) -> None:
        if name == "page":
            session.dialog = None  # it would hide the progress, and any fault
            sharing.save_lesson_page(session, self.lesson)
        elif name == "room":
            dialog.show(session, Bookmark("", 0, first_scene(), self.file.decode()))
        else:
            file_name = sharing.file_name(self.lesson, "toml")
            session.download = Download(file_name, "application/toml", self.file)

"""Trying a draft out, and saving it for students."""

from collections.abc import Callable
from dataclasses import dataclass

from playground.features.lesson_editor.editing import draft_of
from playground.features.lessons.format.upload_limits import read_uploaded
from playground.features.lessons.format.writing import file_name, to_toml
from playground.features.lessons.links import link_block
from playground.features.lessons.progress import Bookmark, open_page
from playground.features.offline.feature import save_lesson_page
from playground.features.short_links import dialog
from playground.session.actions import Press
from playground.session.messages import Download, Task
from playground.session.state import Action, Dialog, Session
from playground.text.language import _
from playground.ui.blocks import Block, Button, plain, row


def _with_file(session: Session, use: Callable[[str], None]) -> None:
    """Write the draft's file in the background, and check that it opens as a student's would."""
    draft = draft_of(session)

    def write() -> str:
        file = to_toml(draft.lesson())
        read_uploaded(file.encode())
        return file

    session.task = Task(_("Writing the lesson…"), write, use)


class PreviewLesson(Action, frozen=True):
    """Run the draft from its file, as a student will, starting at the open step."""

    def run(self, session: Session) -> None:
        page = 2 * draft_of(session).at
        _with_file(session, lambda file: open_page(session, Bookmark(file=file, page=page)))


class SaveLesson(Action, frozen=True):
    """Offer the draft as a link, a file or an offline page."""

    def run(self, session: Session) -> None:
        def offer(file: str) -> None:
            session.dialog = SaveLessonDialog(Bookmark(file=file))

        _with_file(session, offer)


@dataclass
class SaveLessonDialog(Dialog):
    start: Bookmark

    def title(self) -> str:
        return _("Save the lesson")

    def blocks(self, session: Session) -> list[Block]:
        steps = enumerate(self.start.lesson.steps, 1)
        blank = ", ".join(str(k) for k, step in steps if not (step.question and step.answer))
        unfinished = _("Steps without a question or an answer: {numbers}.", numbers=blank)
        return [
            *([plain(unfinished, "warning")] if blank else []),
            link_block(session, self.start),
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
            save_lesson_page(session, self.start.lesson)
        elif name == "room":
            dialog.show(session, self.start)
        else:
            name = file_name(self.start.lesson, "toml")
            session.download = Download(name, "application/toml", self.start.file.encode())

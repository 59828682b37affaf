"""The Lessons menu."""

from playground.features.lessons.catalogue import catalogue
from playground.features.lessons.commands import OpenLesson, StartLesson
from playground.limits import MAX_FILE_BYTES
from playground.session import hooks
from playground.session.state import Session
from playground.text.language import _
from playground.ui.blocks import Block, Button, Group, Upload, plain

LESSONS_MENU = hooks.BlocksHook()  # other features' buttons, at the foot of the menu


def header(session: Session) -> list[Block]:
    return [hooks.menu(session, "lessons", _("Lessons"), menu)]


def menu(session: Session) -> list[Block]:
    lessons, faults = catalogue()
    lectures: dict[str, list[Block]] = {}
    for number, (name, lesson) in enumerate(lessons.items(), 1):
        lecture = lesson.heading(lesson.lecture) or _("Other lessons")
        title = f"{number}. {lesson.heading(lesson.title)}"
        button = Button(title, StartLesson(name), style="item")
        lectures.setdefault(lecture, [plain(lecture, "heading")]).append(button)
    upload = Upload(_("Open a lesson file"), OpenLesson.kind(), MAX_FILE_BYTES)
    return [
        Group("columns lectures", [Group("list", blocks) for blocks in lectures.values()]),
        *(plain(fault, "warning") for fault in faults),
        Group("row making", [upload, *hooks.blocks_for(session, LESSONS_MENU)]),
    ]

"""The Lessons menu, and the card with the current step's question and answer."""

from typing import Literal

from playground.features.lesson_editor import panel
from playground.features.lesson_editor.lesson_export import PARAMETER, open_file
from playground.features.lessons.catalogue import catalogue, lesson_named
from playground.features.lessons.format.upload_limits import looks_like_lesson
from playground.features.lessons.progress import LessonProgress
from playground.limits import MAX_FILE_BYTES
from playground.scene import files
from playground.session.state import Action, Session
from playground.text.language import _
from playground.ui.blocks import Block, Button, Group, Text, Upload, plain

__all__ = ["card", "follow", "looks_like_lesson", "menu", "open_file"]


class StartLesson(Action, frozen=True):
    name: str

    def run(self, session: Session) -> None:
        session.start_lesson(self.name, lesson_named(self.name))


class TurnPage(Action, frozen=True):
    """Past its last page, a lesson carries on into the next."""

    by: Literal[-1, 1]

    def run(self, session: Session) -> None:
        if (tour := session.tour) is None:
            return
        if 0 <= tour.page + self.by <= tour.last_page:
            session.turn_to(tour.page + self.by)
        elif self.by > 0 and (following := _following(tour)):
            StartLesson(following).run(session)


class LeaveLesson(Action, frozen=True):
    def run(self, session: Session) -> None:
        session.leave_lesson()


class OpenLesson(Action, frozen=True):
    data: bytes

    def run(self, session: Session) -> None:
        session.prefer(menu="")  # on a phone it would cover what is said of a faulty file
        open_file(session, self.data)


def follow(session: Session) -> None:
    if PARAMETER in session.parameters:
        open_file(session, files.unpacked(session.parameters[PARAMETER]))
    elif "lesson" in session.parameters:
        StartLesson(session.parameters["lesson"]).run(session)


def menu(session: Session) -> list[Block]:
    lessons, faults = catalogue()
    lectures: dict[str, list[Block]] = {}
    for number, (name, lesson) in enumerate(lessons.items(), 1):
        lecture = lesson.worded(lesson.lecture) or _("Other lessons")
        button = Button(f"{number}. {lesson.worded(lesson.title)}", StartLesson(name), style="item")
        lectures.setdefault(lecture, [plain(lecture, "heading")]).append(button)
    upload = Upload(_("Open a lesson file"), OpenLesson.kind(), MAX_FILE_BYTES)
    return [
        Group("columns lectures", [Group("list", blocks) for blocks in lectures.values()]),
        *(plain(fault, "warning") for fault in faults),
        Group("row making", [upload, *panel.in_menu(session)]),
    ]


def card(session: Session) -> list[Block]:
    if (tour := session.tour) is None:
        return panel.card(session)
    lesson, step = tour.lesson, tour.step
    place = f"{lesson.worded(lesson.title)} · {tour.page // 2 + 1}/{len(lesson.steps)}"
    back = Button(_("Back"), TurnPage(-1) if tour.page else None, icon="back")
    if panel.is_open(session):
        leave = Button(_("Your draft"), LeaveLesson())
    else:
        leave = Button(_("Leave"), LeaveLesson(), icon="close")
    return [
        Group("row heading", [plain(place, "title"), back, _onward(tour), leave]),
        Text(lesson.html(step.question), "question answered" if tour.revealed else "question"),
        *([Text(lesson.html(step.answer), "answer")] if tour.revealed else []),
    ]


def _onward(tour: LessonProgress) -> Button:
    if tour.page < tour.last_page:
        return Button(
            _("Next") if tour.revealed else _("Reveal"),
            TurnPage(1),
            style="primary",
            single_click=True,
        )
    if _following(tour):
        return Button(_("Next lesson"), TurnPage(1), style="primary", single_click=True)
    return Button(_("Finish"), LeaveLesson(), style="primary", single_click=True)


def _following(tour: LessonProgress) -> str:
    names = [*catalogue()[0], ""]
    return names[names.index(tour.name) + 1] if tour.name in names[:-1] else ""

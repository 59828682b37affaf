"""The Lessons menu, and the card with the current step's question and answer."""

from typing import Literal

from playground.app import maker
from playground.app.handing import PARAMETER, open_file
from playground.app.session import Action, Session
from playground.app.tour import Tour
from playground.lessons import catalogue, lesson_named
from playground.lessons.visitors import looks_like_lesson
from playground.limits import MAX_FILE_BYTES
from playground.scene import files
from playground.text.language import _
from playground.views.blocks import Block, Button, Group, Text, Upload, plain

__all__ = ["card", "follow", "looks_like_lesson", "menu", "open_file"]


class Start(Action, frozen=True):
    name: str

    def run(self, session: Session) -> None:
        session.start_lesson(self.name, lesson_named(self.name))


class Turn(Action, frozen=True):
    """Past its last page, a lesson carries on into the next."""

    by: Literal[-1, 1]

    def run(self, session: Session) -> None:
        if (tour := session.tour) is None:
            return
        if 0 <= tour.page + self.by <= tour.last_page:
            session.turn_to(tour.page + self.by)
        elif self.by > 0 and (following := _following(tour)):
            Start(following).run(session)


class Leave(Action, frozen=True):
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
        Start(session.parameters["lesson"]).run(session)


def menu(session: Session) -> list[Block]:
    lessons, faults = catalogue()
    lectures: dict[str, list[Block]] = {}
    for number, (name, lesson) in enumerate(lessons.items(), 1):
        lecture = lesson.worded(lesson.lecture) or _("Other lessons")
        button = Button(f"{number}. {lesson.worded(lesson.title)}", Start(name), style="item")
        lectures.setdefault(lecture, [plain(lecture, "heading")]).append(button)
    upload = Upload(_("Open a lesson file"), "openlesson", MAX_FILE_BYTES)
    return [
        Group("columns lectures", [Group("list", blocks) for blocks in lectures.values()]),
        *(plain(fault, "warning") for fault in faults),
        Group("row making", [upload, *maker.in_menu(session)]),
    ]


def card(session: Session) -> list[Block]:
    if (tour := session.tour) is None:
        return maker.card(session)
    lesson, step = tour.lesson, tour.step
    place = f"{lesson.worded(lesson.title)} · {tour.page // 2 + 1}/{len(lesson.steps)}"
    back = Button(_("Back"), Turn(-1) if tour.page else None, icon="back")
    if maker.is_open(session):
        leave = Button(_("Your draft"), Leave())
    else:
        leave = Button(_("Leave"), Leave(), icon="close")
    return [
        Group("row heading", [plain(place, "title"), back, _onward(tour), leave]),
        Text(lesson.html(step.question), "question answered" if tour.revealed else "question"),
        *([Text(lesson.html(step.answer), "answer")] if tour.revealed else []),
    ]


def _onward(tour: Tour) -> Button:
    if tour.page < tour.last_page:
        return Button(_("Next") if tour.revealed else _("Reveal"), Turn(1), style="primary once")
    if _following(tour):
        return Button(_("Next lesson"), Turn(1), style="primary once")
    return Button(_("Finish"), Leave(), style="primary once")


def _following(tour: Tour) -> str:
    names = [*catalogue()[0], ""]
    return names[names.index(tour.name) + 1] if tour.name in names[:-1] else ""

"""The Lessons menu, and the card with the current step's question and answer."""

from itertools import groupby
from typing import Literal

from playground.app.session import Action, Session
from playground.app.tour import Tour
from playground.lessons import catalogue, lesson_named
from playground.text.language import _
from playground.views.blocks import Block, Button, Group, Text, plain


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


def follow(session: Session) -> None:
    if "lesson" in session.parameters:
        Start(session.parameters["lesson"]).run(session)


def menu(session: Session) -> list[Block]:
    lessons, faults = catalogue()
    lectures: list[Block] = []
    for lecture, group in groupby(
        enumerate(lessons, 1), lambda entry: lessons[entry[1]].worded(lessons[entry[1]].lecture)
    ):
        buttons = [
            Button(f"{k}. {lessons[name].worded(lessons[name].title)}", Start(name), style="item")
            for k, name in group
        ]
        lectures.append(Group("list", [plain(lecture or _("Other lessons"), "heading"), *buttons]))
    return [Group("columns", lectures), *(plain(fault, "warning") for fault in faults)]


def card(session: Session) -> list[Block]:
    if (tour := session.tour) is None:
        return []
    if tour.page < tour.last_page:
        onward = Button(_("Next") if tour.revealed else _("Reveal"), Turn(1), style="primary once")
    else:
        onward = Button(
            _("Next lesson"), Turn(1) if _following(tour) else None, style="primary once"
        )
    place = (
        f"{tour.lesson.worded(tour.lesson.title)} · {tour.page // 2 + 1}/{len(tour.lesson.steps)}"
    )
    back = Button(_("Back"), Turn(-1) if tour.page else None, icon="back")
    leave = Button(_("Leave"), Leave(), icon="close")
    return [
        Group("row heading", [plain(place, "title"), back, onward, leave]),
        Text(
            tour.lesson.html(tour.step.question),
            "question answered" if tour.revealed else "question",
        ),
        *[Text(tour.lesson.html(tour.step.answer), "answer")] * tour.revealed,
    ]


def _following(tour: Tour) -> str:
    names = [*catalogue()[0], ""]
    return names[names.index(tour.name) + 1] if tour.name in names[:-1] else ""

"""The card that shows a step's question and answer."""

from playground.features.lessons.commands import (
    LeaveLesson,
    ToggleAllControls,
    TurnPage,
    neighbour,
    turned_sections,
)
from playground.features.lessons.format.model import Lesson
from playground.features.lessons.progress import ALL_CONTROLS, Bookmark, running
from playground.scene.model import Scene
from playground.session import hooks
from playground.session.state import Session
from playground.text.language import _
from playground.ui.blocks import Block, Button, Group, Text, plain

LEAVE_BUTTON = hooks.BlocksHook()  # in place of the usual one


def card(session: Session) -> list[Block]:
    if (place := running(session)) is None:
        return []
    can_go_back = neighbour(place, -1) or turned_sections(place, session.scene, -1)
    back = Button(_("Back"), TurnPage(-1) if can_go_back else None, icon="back")
    label = _("Only this step's controls") if session[ALL_CONTROLS] else _("All controls")
    controls = Button(label, ToggleAllControls(), icon="more")
    leave = hooks.blocks_for(session, LEAVE_BUTTON) or [Button(_("Leave"), LeaveLesson(), "close")]
    buttons = [back, _onward(place, session.scene), controls, *leave]
    return page_card(place.lesson, min(place.page, place.last_page), buttons)


def page_card(lesson: Lesson, page: int, buttons: list[Block]) -> list[Block]:
    """The card for one page, with these buttons beside its title."""
    step, is_revealed = lesson.steps[page // 2], page % 2 == 1
    count = f"\N{NO-BREAK SPACE}· {page // 2 + 1}/{len(lesson.steps)}"
    title = Group("row lesson-title", [plain(lesson.heading(lesson.title)), plain(count)])
    return [
        Group("row heading", [title, *buttons]),
        Text(lesson.html(step.question), "question answered" if is_revealed else "question"),
        *([Text(lesson.html(step.answer), "answer")] if is_revealed else []),
    ]


def next_button(page: int) -> Button:
    """The button that leads on from a page that is not the lesson's last."""
    label = _("Next") if page % 2 else _("Reveal")
    return Button(label, TurnPage(1), style="primary", single_click=True)


def _onward(place: Bookmark, scene: Scene) -> Button:
    if turned_sections(place, scene, 1):
        return Button(_("Go on"), TurnPage(1), style="primary")
    if place.page < place.last_page:
        return next_button(place.page)
    if neighbour(place, 1):
        return Button(_("Next lesson"), TurnPage(1), style="primary", single_click=True)
    return Button(_("Finish"), LeaveLesson(), style="primary", single_click=True)

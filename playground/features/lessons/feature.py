"""What lessons add to the page."""

from playground.features.export.menu import UNDER_LINK
from playground.features.lessons import card, links, menu, progress
from playground.features.lessons.commands import (
    LeaveLesson,
    OpenLesson,
    StartLesson,
    ToggleAllControls,
    TurnPage,
)
from playground.features.lessons.format.upload_limits import looks_like_lesson
from playground.session import hooks
from playground.session.feature import Feature
from playground.session.state import BEFORE_LOAD, Session
from playground.views.tabs import TABS, open_tab

# Fields of the `View` that have no control in a step.
SET_BY_TURNING_PAGES = ("hidden", "sections_shown")
SET_BY_THE_STEP = ("panel", "attempt.task", "attempt.shows_smo", "derivation")


def _offered(session: Session) -> hooks.Offered | None:
    """A step shows only the controls, tools and tabs that it needs."""
    if (place := progress.running(session)) is None:
        return None
    if session[progress.ALL_CONTROLS]:
        return hooks.Offered(fixed=SET_BY_TURNING_PAGES, has_pages=True)
    needs, own, view = place.needs, place.scene.view, session.scene.view
    # Whoever has been led to another view needs the way back.
    may_switch = needs.has_other_panel or (view.tab, view.panel) != (own.tab, own.panel)
    can_undo = progress.is_edited(session) or bool(session.history.future)
    return hooks.Offered(
        controls=needs.controls,
        tools=needs.tools,
        tabs=tuple(tab for tab in TABS if tab in needs.tabs or tab == open_tab(view)),
        fixed=SET_BY_TURNING_PAGES + (() if may_switch else SET_BY_THE_STEP),
        shows_undo=needs.tools is None or can_undo,
        has_pages=True,
    )


def _open_if_lesson(session: Session, data: bytes) -> bool:
    if is_lesson := looks_like_lesson(data):
        progress.open_file(session, data)
    return is_lesson


FEATURE = Feature(
    commands=(StartLesson, OpenLesson, TurnPage, ToggleAllControls, LeaveLesson),
    state=(progress.PROGRESS, progress.ALL_CONTROLS),
    hooks=(
        hooks.HEADER.calls(menu.header),
        hooks.CARD.calls(card.card),
        hooks.OFFER.calls(_offered),
        hooks.OPEN_ADDRESS.calls(links.open_address),
        hooks.OPEN_FILE.calls(_open_if_lesson),
        BEFORE_LOAD.calls(progress.leave),  # or else its next page would replace the new data
        UNDER_LINK.calls(links.in_share_menu),
    ),
)

"""What lessons add to the page."""

from playground.features.export.menu import UNDER_LINK
from playground.features.lessons import card, links, menu, progress
from playground.features.lessons.commands import LeaveLesson, OpenLesson, StartLesson, TurnPage
from playground.features.lessons.format.upload_limits import looks_like_lesson
from playground.session import hooks
from playground.session.feature import Feature
from playground.session.state import BEFORE_LOAD, Session


def _offered(session: Session) -> hooks.Offered | None:
    """A step shows only the controls and the tools that it names."""
    if (place := progress.running(session)) is None:
        return None
    step = place.step
    shows_undo = step.tools is None or progress.is_edited(session) or bool(session.history.future)
    return hooks.Offered(step.controls, step.tools, shows_undo=shows_undo, has_pages=True)


def _open_if_lesson(session: Session, data: bytes) -> bool:
    if is_lesson := looks_like_lesson(data):
        progress.open_file(session, data)
    return is_lesson


FEATURE = Feature(
    commands=(StartLesson, OpenLesson, TurnPage, LeaveLesson),
    state=(progress.PROGRESS,),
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

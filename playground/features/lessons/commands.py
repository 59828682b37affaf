"""Starting a lesson, turning its pages and leaving it."""

from typing import Literal

from msgspec.structs import replace

from playground.features.lessons import progress
from playground.features.lessons.catalogue import catalogue
from playground.features.lessons.progress import ALL_CONTROLS, PROGRESS, Bookmark
from playground.features.lessons.sections import section_count
from playground.scene.model import Scene
from playground.scene.record import Name
from playground.session.state import Action, Session


class StartLesson(Action, frozen=True):
    name: Name

    def run(self, session: Session) -> None:
        progress.open_page(session, Bookmark(self.name))


class OpenLesson(Action, frozen=True):
    """Start a lesson from the visitor's own file."""

    data: bytes

    def run(self, session: Session) -> None:
        session.prefer(menu="")  # on a phone it would cover what is said of a faulty file
        progress.open_file(session, self.data)


class TurnPage(Action, frozen=True):
    """Go forward or back by one section of a long working, or else by one page."""

    by: Literal[-1, 1]

    def run(self, session: Session) -> None:
        if (place := progress.running(session)) is None:
            return
        if sections := turned_sections(place, session.scene, self.by):
            session.scene = session.scene.viewed(sections_shown=sections)
        elif to := neighbour(place, self.by):
            progress.open_page(session, to, _as_it_was_left(session, to) if self.by < 0 else None)


class ToggleAllControls(Action, frozen=True):
    """Show every control, tool and tab for the rest of this step, or go back to the step's own."""

    def run(self, session: Session) -> None:
        session[ALL_CONTROLS] = not session[ALL_CONTROLS]


class LeaveLesson(Action, frozen=True):
    def run(self, session: Session) -> None:
        progress.leave(session)


def turned_sections(place: Bookmark, scene: Scene, by: int) -> int | None:
    """How many sections show after this turn, or None if it leaves the page."""
    if not (place.is_in_sections and (shown := scene.view.sections_shown)):
        return None
    first, count = place.scene.view.sections_shown or 1, section_count(scene)
    return to if first <= (to := min(shown, count) + by) <= count else None


def _as_it_was_left(session: Session, place: Bookmark) -> Scene | None:
    """An earlier page's scene: with the user's changes if they have only just left it."""
    for step in session.history.past[-1:]:
        earlier = step.snapshot.states.get(PROGRESS.name)
        if earlier and earlier.place == place:
            return step.snapshot.scene
    if place.is_in_sections and place.scene.view.sections_shown:
        return place.scene.viewed(sections_shown=section_count(place.scene))
    return None


def neighbour(place: Bookmark, by: int) -> Bookmark | None:
    """The page before or after this one. The server's lessons follow on from one another."""
    if 0 <= place.page + by <= place.last_page:
        return replace(place, page=place.page + by)
    names = list(catalogue()[0])
    if place.name not in names or not 0 <= (index := names.index(place.name) + by) < len(names):
        return None
    other = Bookmark(names[index])
    return other if by > 0 else replace(other, page=other.last_page)

"""Starting a lesson, turning its pages and leaving it."""

from typing import Literal

from msgspec.structs import replace

from playground.features.lessons import progress
from playground.features.lessons.catalogue import catalogue
from playground.features.lessons.progress import Bookmark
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
    by: Literal[-1, 1]

    def run(self, session: Session) -> None:
        if (place := progress.running(session)) and (to := neighbour(place, self.by)):
            progress.open_page(session, to)


class LeaveLesson(Action, frozen=True):
    def run(self, session: Session) -> None:
        progress.leave(session)


def neighbour(place: Bookmark, by: int) -> Bookmark | None:
    """The page before or after this one. The server's lessons follow on from one another."""
    if 0 <= place.page + by <= place.last_page:
        return replace(place, page=place.page + by)
    names = list(catalogue()[0])
    if place.name not in names or not 0 <= (index := names.index(place.name) + by) < len(names):
        return None
    other = Bookmark(names[index])
    return other if by > 0 else replace(other, page=other.last_page)

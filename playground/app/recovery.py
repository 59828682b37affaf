"""Where a session starts from: the page's address, or the browser's copy of an earlier session."""

from typing import Any

from playground.app import lessons, room, sharing
from playground.app.session import Action, Session
from playground.app.tour import Bookmark, Tour
from playground.scene.history import History
from playground.scene.model import Scene
from playground.scene.preferences import Preferences
from playground.scene.record import Record
from playground.text.language import NOTATIONS, languages, writing_for


class Saved(Record, frozen=True):
    """What outlives a reload and a restart of the server."""

    scene: Scene
    era: int
    preferences: Preferences
    chosen: dict[str, Any]
    bookmark: Bookmark | None
    draft: str


def saved(session: Session) -> Saved:
    bookmark = session.tour.bookmark() if session.tour else None
    return Saved(
        session.scene, session.era, session.preferences, session.chosen, bookmark, session.draft
    )


class Restore(Action, frozen=True):
    saved: Saved

    def run(self, session: Session) -> None:
        was = self.saved
        session.era, session.preferences = was.era, was.preferences
        session.history, session.tour, session.notice = History(), None, None
        session.chosen, session.draft = was.chosen, was.draft
        if was.bookmark:
            session.scene = was.bookmark.own_scene  # which stays if the lesson no longer opens
            session.tour = Tour.at(was.bookmark)
        session.scene = was.scene


class Follow(Action, frozen=True):
    """Open what the page's address names."""

    def run(self, session: Session) -> None:
        parameters = session.parameters
        if parameters.get("lang") in languages():
            session.prefer(language=parameters["lang"])
        if parameters.get("notation") in NOTATIONS:
            session.prefer(notation=parameters["notation"])
        with writing_for(session.reader), session.reporting():
            sharing.follow(session)
            lessons.follow(session)
            room.follow(session)

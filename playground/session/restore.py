"""Where a session starts from: the page's address, or the browser's copy of an earlier session."""

from typing import Any

from playground.features.export import menu as sharing
from playground.features.lessons import menu as lessons
from playground.features.lessons.progress import Bookmark, LessonProgress
from playground.features.short_links import dialog
from playground.scene.history import History
from playground.scene.model import Scene
from playground.scene.preferences import Preferences
from playground.scene.record import Record
from playground.session.state import Action, Session
from playground.text.language import NOTATIONS, languages, writing_for


class SavedSession(Record, frozen=True):
    """What outlives a reload and a restart of the server."""

    scene: Scene
    scene_id: int
    preferences: Preferences
    chosen: dict[str, Any]
    bookmark: Bookmark | None
    draft: str


def saved(session: Session) -> SavedSession:
    bookmark = session.tour.bookmark() if session.tour else None
    return SavedSession(
        session.scene,
        session.scene_id,
        session.preferences,
        session.chosen,
        bookmark,
        session.draft,
    )


class Restore(Action, frozen=True):
    saved: SavedSession

    def run(self, session: Session) -> None:
        was = self.saved
        session.scene_id, session.preferences = was.scene_id, was.preferences
        session.history, session.tour, session.notice = History(), None, None
        session.chosen, session.draft = was.chosen, was.draft
        if was.bookmark:
            session.scene = was.bookmark.own_scene  # which stays if the lesson no longer opens
            session.tour = LessonProgress.at(was.bookmark)
        session.scene = was.scene


class OpenAddress(Action, frozen=True):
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
            dialog.follow(session)

"""The lesson that is running. Each step has two pages: its question, then its answer."""

from functools import cached_property, lru_cache

from msgspec.structs import replace

from playground.errors import InputError
from playground.features.lessons.catalogue import lesson_named
from playground.features.lessons.format.model import Lesson, Step
from playground.features.lessons.format.upload_limits import read_uploaded
from playground.scene.model import Scene
from playground.scene.record import Index, Name, Record
from playground.session.feature import StateKey
from playground.session.state import Session


class Bookmark(Record, frozen=True, dict=True):
    """A page of a lesson. The lesson is one of the server's, by name, or else a visitor's file."""

    name: Name = ""
    file: str = ""
    page: Index = 0

    @cached_property
    def lesson(self) -> Lesson:
        """Raises InputError if it has gone or cannot be read."""
        return _uploaded(self.file) if self.file else lesson_named(self.name)

    @property
    def last_page(self) -> int:
        return 2 * len(self.lesson.steps) - 1

    @property
    def step(self) -> Step:
        return self.lesson.steps[min(self.page, self.last_page) // 2]

    @property
    def is_revealed(self) -> bool:
        return self.page % 2 == 1

    @cached_property
    def scene(self) -> Scene:
        """As the lesson sets it up on this page."""
        return self.step.scene(self.is_revealed)


@lru_cache(maxsize=8)
def _uploaded(file: str) -> Lesson:
    return read_uploaded(file.encode()).lesson


class LessonProgress(Record, frozen=True):
    place: Bookmark
    own_scene: Scene  # the user's, which comes back when they leave
    own_chosen: tuple[Name, ...]
    was_edited: bool = False  # on an earlier page, so Undo has something of the user's to restore


PROGRESS = StateKey("lesson", LessonProgress, is_undone=True)


def running(session: Session) -> Bookmark | None:
    """The open page. A lesson whose file has gone, or has been broken, is left with a notice."""
    if (progress := session[PROGRESS]) is None:
        return None
    try:
        return progress.place if progress.place.scene else None
    except InputError as error:
        leave(session)
        session.tell(str(error), is_error=True)
        return None


def is_edited(session: Session) -> bool:
    """Whether the user has changed the problem or made an attempt since the lesson began."""
    place, progress, scene = running(session), session[PROGRESS], session.scene
    if place is None or progress is None:
        return False
    as_set = (place.scene.problem, place.scene.view.attempt)
    return progress.was_edited or (scene.problem, scene.view.attempt) != as_set


def open_page(session: Session, place: Bookmark) -> None:
    """Show this page, and start its lesson if another, or none, is running."""
    place = replace(place, page=min(place.page, place.last_page))
    scene, was = place.scene, running(session)
    progress = session[PROGRESS] or LessonProgress(place, session.scene, session.chosen)
    if was is None or (was.name, was.file) != (place.name, place.file):
        if place.lesson.notation and "notation" not in session.parameters:
            session.prefer(notation=place.lesson.notation)
    elif _asks_the_same(was, place) and scene.problem.points == session.scene.problem.points:
        scene = scene.viewed(attempt=session.scene.view.attempt)  # it stays beside the answer
    session[PROGRESS] = replace(progress, place=place, was_edited=is_edited(session))
    session.replace_scene(scene)
    session.chosen, session.notice = (), None


def _asks_the_same(one: Bookmark, other: Bookmark) -> bool:
    return one.page // 2 == other.page // 2 and one.scene.view.attempt == other.scene.view.attempt


def open_file(session: Session, data: bytes) -> None:
    """Start a lesson that the visitor has brought."""
    warnings = read_uploaded(data).warnings
    open_page(session, Bookmark(file=data.decode()))
    if warnings:
        session.tell(warnings[0], is_error=True)


def leave(session: Session) -> None:
    """Go back to the user's own scene."""
    if progress := session[PROGRESS]:
        session.replace_scene(progress.own_scene)
        session[PROGRESS], session.chosen = None, progress.own_chosen

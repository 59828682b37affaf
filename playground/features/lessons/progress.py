"""The lesson that is running. Each step has two pages: its question, then its answer."""

from functools import cached_property, lru_cache

from msgspec.structs import replace

from playground.errors import InputError
from playground.features.lessons.catalogue import lesson_named
from playground.features.lessons.format.model import Lesson, Step
from playground.features.lessons.format.upload_limits import read_uploaded
from playground.features.lessons.sections import section_count
from playground.features.lessons.step_controls import Needs, needs
from playground.scene.model import Scene
from playground.scene.preferences import Tool
from playground.scene.record import Index, Name, Record
from playground.scene.view import FIELDS_BY_ROLE, UNDONE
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
        """As the lesson sets it up on this page. A long working opens at its first section."""
        scene = self.step.scene(self.is_revealed)
        is_long = scene.view.sections_shown is None and section_count(scene) > 1
        return scene.viewed(sections_shown=1) if is_long else scene

    @cached_property
    def needs(self) -> Needs:
        return needs(self.step, self.is_revealed)

    @cached_property
    def is_in_sections(self) -> bool:
        """Whether Page Down reveals sections here. A question may stop at the one it is about."""
        return self.is_revealed or self.step.scene().view.sections_shown is None

    def has_step_of(self, other: "Bookmark") -> bool:
        return (self.name, self.file, self.page // 2) == (other.name, other.file, other.page // 2)


@lru_cache(maxsize=8)
def _uploaded(file: str) -> Lesson:
    return read_uploaded(file.encode()).lesson


class LessonProgress(Record, frozen=True):
    """The open page, and what the user had before the lesson, which comes back when they leave."""

    place: Bookmark
    own_scene: Scene
    own_chosen: tuple[Name, ...]
    own_tool: Tool = "positive"
    was_edited: bool = False  # on an earlier page, so Undo has something of the user's to restore


PROGRESS = StateKey("lesson", LessonProgress, is_undone=True)
ALL_CONTROLS = StateKey("all controls", bool)  # they are shown until the next step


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
    """Whether the user has done anything since the lesson began that Undo could bring back."""
    place, progress, scene = running(session), session[PROGRESS], session.scene
    if place is None or progress is None:
        return False
    fields, own = FIELDS_BY_ROLE[UNDONE], place.scene
    is_as_set = all(getattr(scene.view, name) == getattr(own.view, name) for name in fields)
    return progress.was_edited or scene.problem != own.problem or not is_as_set


def open_page(session: Session, place: Bookmark, scene: Scene | None = None) -> None:
    """Show this page, with its own scene or the one given. This starts its lesson if need be."""
    place = replace(place, page=min(place.page, place.last_page))
    scene, was = scene or _carried_over(session, place), running(session)
    progress = session[PROGRESS] or LessonProgress(
        place, session.scene, session.chosen, session.preferences.tool
    )
    is_new = was is None or (was.name, was.file) != (place.name, place.file)
    if is_new and place.lesson.notation and "notation" not in session.parameters:
        session.prefer(notation=place.lesson.notation)
    if not (was and was.has_step_of(place)):
        session[ALL_CONTROLS] = None
    session[PROGRESS] = replace(progress, place=place, was_edited=is_edited(session))
    session.replace_scene(scene)
    session.chosen, session.notice = (), None


def _carried_over(session: Session, place: Bookmark) -> Scene:
    """The page's scene. An attempt, and the sections already read, stay beside the answer."""
    scene, was, now = place.scene, running(session), session.scene
    if was and was.has_step_of(place) and now.view.enlarged != was.scene.view.enlarged:
        scene = scene.viewed(enlarged=now.view.enlarged)  # as the teacher has just chosen
    if not (was and was.has_step_of(place) and scene.problem.points == now.problem.points):
        return scene
    if was.scene.view.attempt == scene.view.attempt:
        scene = scene.viewed(attempt=now.view.attempt)
    if was.scene == place.scene:
        scene = scene.viewed(sections_shown=now.view.sections_shown)
    return scene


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
        session.prefer(tool=progress.own_tool)

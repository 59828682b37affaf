"""One visitor's scene, with its history and place in a lesson. It knows nothing of Streamlit."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal, TypeAlias

import msgspec
from msgspec import Raw

from playground.errors import InputError
from playground.lessons import Lesson, Step, lesson_named
from playground.scene import files
from playground.scene.edits import Edit, Tagged
from playground.scene.history import History
from playground.scene.model import Index, Record, Scene
from playground.scene.outcome import Outcome, Solver
from playground.scene.presets import first_scene


class Bookmark(Record, frozen=True):
    """A place in a lesson, as the browser keeps it across a reload."""

    name: str
    page: Index
    own_scene: Raw


class Undo(Tagged, frozen=True):
    pass


class Redo(Tagged, frozen=True):
    pass


class Turn(Tagged, frozen=True):
    by: Literal[-1, 1]


class Restore(Tagged, frozen=True):
    """The browser's copy of a session that the server no longer has."""

    scene: Raw
    bookmark: Bookmark | None
    follow_link: bool  # the address was opened afresh, so what it names comes on top


Command: TypeAlias = Edit | Undo | Redo | Turn | Restore
decode_command = msgspec.json.Decoder(Command).decode


class Batch(Record, frozen=True):
    """Numbered commands. The browser sends each again until its number is acknowledged."""

    session: str
    first: int
    commands: list[Raw]
    attempt: int = 0  # makes a repeat differ, so that Streamlit passes it on


class Notice(Record, frozen=True):
    number: int
    text: str
    is_error: bool
    remedy: tuple[str, Edit] | None = None


@dataclass
class Tour:
    """A lesson in progress. Each step has two pages: its question, then its answer."""

    name: str
    lesson: Lesson
    own_scene: Scene
    own_history: History
    page: int = 0

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.page // 2]

    @property
    def revealed(self) -> bool:
        return self.page % 2 == 1

    @property
    def last_page(self) -> int:
        return 2 * len(self.lesson.steps) - 1

    def scene(self, page: int) -> Scene:
        return self.lesson.steps[page // 2].scene(revealed=page % 2 == 1)

    def bookmark(self) -> Bookmark:
        return Bookmark(self.name, self.page, Raw(files.to_json(self.own_scene)))


class Session:
    def __init__(self, parameters: Mapping[str, str]) -> None:
        self.id = secrets.token_hex(8)
        self.scene, self.history = first_scene(), History()
        self.tour: Tour | None = None
        self.notice: Notice | None = None
        self.acknowledged = 0
        self._notices, self._parameters, self._solver = 0, dict(parameters), Solver()
        self._follow_link()

    @property
    def outcome(self) -> Outcome:
        return self._solver(self.scene.problem)

    def receive(self, message: str) -> None:
        """Apply, in order, those of a batch's commands that are new."""
        with self.reporting():
            batch = msgspec.json.decode(message, type=Batch)
            for number, command in enumerate(batch.commands, batch.first):
                if batch.session == self.id and number == self.acknowledged + 1:
                    self.acknowledged = number
                    with self.reporting():
                        self.apply(decode_command(command))

    def apply(self, command: Command) -> None:
        match command:
            case Undo():
                self.scene, self.notice = self.history.undo(self.scene), None
            case Redo():
                self.scene, self.notice = self.history.redo(self.scene), None
            case Turn(by=by):
                if self.tour and 0 <= self.tour.page + by <= self.tour.last_page:
                    self._show_page(self.tour, self.tour.page + by)
            case Restore():
                self._restore(command)
            case _:
                self.show(command(self.scene))

    def show(self, scene: Scene) -> None:
        """Go to another scene, as one step that can be undone."""
        if scene.problem != self.scene.problem:
            self.notice = None
        self.history.record(self.scene, scene)
        self.scene = scene

    def load(self, scene: Scene) -> None:
        """Data of the user's choosing ends a lesson, whose next step would replace it."""
        self.leave_lesson()
        self.show(scene)

    def tell(
        self, text: str, is_error: bool = False, remedy: tuple[str, Edit] | None = None
    ) -> None:
        self._notices += 1
        self.notice = Notice(self._notices, text, is_error, remedy)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Bad input becomes a notice, and leaves the scene as it was."""
        try:
            yield
        except InputError as error:
            self.tell(str(error), is_error=True)
        except msgspec.DecodeError as error:
            self.tell(f"That change could not be made: {error}. The scene is as it was.", True)

    def start_lesson(self, name: str) -> None:
        lesson = lesson_named(name)
        self.leave_lesson()
        self.tour = Tour(name, lesson, self.scene, self.history)
        self.scene, self.history, self.notice = self.tour.scene(0), History(), None

    def leave_lesson(self) -> None:
        if tour := self.tour:
            self._depart(tour, tour.own_scene, tour.own_history)
            self.tour = None

    def _show_page(self, tour: Tour, page: int) -> None:
        self._depart(tour, tour.scene(page), History())
        tour.page, self.notice = page, None

    def _depart(self, tour: Tour, scene: Scene, history: History) -> None:
        """Leave a lesson's page. If the user has changed its scene, Undo brings that back."""
        if self.scene.problem != tour.scene(tour.page).problem:
            history.record(self.scene, scene)
        self.scene, self.history = scene, history

    def _restore(self, saved: Restore) -> None:
        scene = files.from_json(bytes(saved.scene))
        self.scene, self.history, self.tour, self.notice = scene, History(), None, None
        if bookmark := saved.bookmark:
            self.scene = files.from_json(bytes(bookmark.own_scene))
            tour = Tour(bookmark.name, lesson_named(bookmark.name), self.scene, History())
            tour.page = min(bookmark.page, tour.last_page)
            self.scene, self.tour = scene, tour
        if saved.follow_link:
            self._follow_link()

    def _follow_link(self) -> None:
        with self.reporting():
            if "scene" in self._parameters:
                self.load(files.from_link(self._parameters["scene"]))
            if "lesson" in self._parameters:
                self.start_lesson(self._parameters["lesson"])

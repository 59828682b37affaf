"""A lesson in progress. Each step has two pages: its question, then its answer."""

from dataclasses import dataclass

from playground.features.lessons.catalogue import Lesson, Step, lesson_named
from playground.features.lessons.format.upload_limits import read_uploaded
from playground.scene.history import History
from playground.scene.model import Scene
from playground.scene.record import Index, Record


class Bookmark(Record, frozen=True):
    """A place in a lesson, as the browser keeps it across a reload."""

    name: str
    page: Index
    own_scene: Scene
    file: str = ""  # of a visitor's lesson, which has no name on the server


@dataclass
class LessonProgress:
    name: str
    lesson: Lesson
    own_scene: Scene
    own_history: History
    page: int = 0
    file: str = ""

    @classmethod
    def at(cls, bookmark: Bookmark) -> "LessonProgress":
        name, file = bookmark.name, bookmark.file
        lesson = read_uploaded(file.encode()).lesson if file else lesson_named(name)
        tour = cls(name, lesson, bookmark.own_scene, History(), file=file)
        tour.page = min(bookmark.page, tour.last_page)
        return tour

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
        return Bookmark(self.name, self.page, self.own_scene, self.file)

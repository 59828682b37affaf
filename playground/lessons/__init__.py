"""Guided lessons. Each `.toml` file in this folder is one; docs/teaching.md has the format."""

import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from playground.errors import InputError
from playground.scene import files
from playground.scene.edits import Edit
from playground.scene.model import Problem, Scene
from playground.scene.preferences import Tool
from playground.scene.record import Label, Point, Record, changed
from playground.scene.sources import preset_scene
from playground.views.settings import Name as Control

FOLDER = Path(__file__).parent


class Step(Record, frozen=True):
    question: str
    answer: str
    controls: tuple[Control, ...] = ()
    tools: tuple[Tool, ...] | None = None  # None is the whole toolbar
    # The scene: a preset, a shared link or points, then changes to its settings and its view.
    preset: str = ""
    size: Annotated[int, Meta(ge=2)] | None = None
    link: str = ""
    points: tuple[tuple[float, float, Label], ...] = ()
    settings: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    view: dict[str, Any] = {}  # noqa: RUF012
    reveal: tuple[Edit, ...] = ()  # what happens to the scene when the answer is shown
    # What the text claims of the scene before and after that. The tests check each claim.
    before: dict[str, Any] = {}  # noqa: RUF012
    after: dict[str, Any] = {}  # noqa: RUF012

    def scene(self, revealed: bool = False) -> Scene:
        start = self._start()
        settings = changed(start.problem.settings, self.settings)
        scene = Scene(Problem(start.problem.points, start.problem.labels, settings), start.view)
        scene = scene.fitted() if settings.standardize and not self.link else scene
        scene = Scene(scene.problem, changed(scene.view, self.view))
        for edit in self.reveal if revealed else ():
            scene = edit(scene)
        return scene.viewed(hidden=False) if revealed else scene

    def _start(self) -> Scene:
        if self.link:
            return files.from_link(self.link.rpartition("scene=")[2])
        if self.preset:
            return preset_scene(self.preset, self.size)
        points: tuple[Point, ...] = tuple((x1, x2) for x1, x2, _ in self.points)
        return Scene(Problem(points, tuple(label for _, _, label in self.points)))


class Lesson(Record, frozen=True):
    title: str
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    order: int = 1_000
    lecture: str = ""


def read_lesson(path: Path) -> Lesson:
    try:
        lesson = msgspec.convert(tomllib.loads(path.read_text("utf-8-sig")), Lesson)
        for step in lesson.steps:
            step.scene(revealed=True)
    except (ValueError, msgspec.ValidationError) as error:
        raise InputError(f"The lesson file {path.name} cannot be used: {error}") from error
    return lesson


def catalogue() -> tuple[dict[str, Lesson], list[str]]:
    """The lessons by name, in order, and what is wrong with any file that is left out."""
    return _catalogue(tuple((path, path.stat().st_mtime) for path in sorted(FOLDER.glob("*.toml"))))


@lru_cache(maxsize=1)
def _catalogue(files: tuple[tuple[Path, float], ...]) -> tuple[dict[str, Lesson], list[str]]:
    """Keyed by the files' times, so that a teacher's edit shows without a restart."""
    lessons, faults = {}, []
    for path, _ in files:
        try:
            lessons[path.stem] = read_lesson(path)
        except InputError as error:
            faults.append(str(error))
    return dict(sorted(lessons.items(), key=lambda item: item[1].order)), faults


def lesson_named(name: str) -> Lesson:
    lessons, _ = catalogue()
    if name not in lessons:
        raise InputError(f"There is no lesson named {name[:60]!r}. Choose one under Lessons.")
    return lessons[name]

"""A lesson, field for field as its file has it. docs/teaching.md describes the format."""

import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import asdict

from playground.limits import MAX_POINTS
from playground.scene import files
from playground.scene.edits import Change, Edit
from playground.scene.model import Scene
from playground.scene.preferences import Tool
from playground.scene.presets.loading import preset_scene
from playground.scene.problem import Problem
from playground.scene.record import Coordinate, Label, Record, changed
from playground.text import markup
from playground.text.language import NOTATIONS, notated, translated
from playground.views.controls import ControlName

VERSION = 3

# In a formula a mark has two braces, so that \hat{y} and \frac{t}{2} stay as they were typed.
FORMULA = re.compile(r"\$+[^$]+\$+")
LETTER = f"[{''.join(NOTATIONS['lambda'])}]"
LATEX_BRACE = re.compile(rf"(?<!\{{)\{{(?={LETTER}\}})|\{{(?={LETTER}\}}(?!\}}))")


Rows: TypeAlias = tuple[tuple[Coordinate, Coordinate, Label], ...]


class Show(Change, frozen=True):
    """An edit that puts another scene in this one's place, written as a step's own is."""

    preset: str = ""
    size: Annotated[int, Meta(ge=2, le=MAX_POINTS)] | None = None
    points: Rows = ()
    settings: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    view: dict[str, Any] = {}  # noqa: RUF012

    def __call__(self, scene: Scene) -> Scene:
        return Step("", "", **asdict(self)).scene()


class Step(Record, frozen=True, omit_defaults=True):
    """A question about a scene, and its answer."""

    question: str
    answer: str
    controls: tuple[ControlName, ...] = ()
    tools: tuple[Tool, ...] | None = None  # None is the whole toolbar
    # The scene: a preset, a shared link or points, then changes to its settings and its view.
    preset: str = ""
    size: Annotated[int, Meta(ge=2, le=MAX_POINTS)] | None = None
    link: str = ""
    points: Rows = ()
    settings: dict[str, Any] = {}  # noqa: RUF012 (msgspec copies it)
    view: dict[str, Any] = {}  # noqa: RUF012
    reveal: tuple[Edit | Show, ...] = ()  # what happens to the scene when the answer is shown
    # What the text claims of the scene before and after that. The tests check each claim.
    before: dict[str, Any] = {}  # noqa: RUF012
    after: dict[str, Any] = {}  # noqa: RUF012

    def scene(self, revealed: bool = False) -> Scene:
        if not revealed:
            return next(self.scenes())
        *_earlier, last = self.scenes()
        return last.viewed(hidden=False)

    def scenes(self) -> Iterator[Scene]:
        """The question's scene, then what each edit of the reveal makes of it."""
        start = self._start()
        settings = changed(start.problem.settings, self.settings)
        scene = Scene(Problem(start.problem.points, start.problem.labels, settings), start.view)
        scene = scene.fitted() if settings.standardize and not self.link else scene
        yield (scene := Scene(scene.problem, changed(scene.view, self.view)))
        for edit in self.reveal:
            yield (scene := edit(scene))

    def _start(self) -> Scene:
        if self.link:
            return files.from_link(self.link.rpartition("scene=")[2].partition("&")[0])
        if self.preset:
            return preset_scene(self.preset, self.size)
        points = tuple((x1, x2) for x1, x2, _label in self.points)
        return Scene(Problem(points, tuple(label for _x1, _x2, label in self.points)))


class Lesson(Record, frozen=True, omit_defaults=True):
    """A lesson from a visitor. Anyone may have written it, so it is shown as it stands."""

    title: str
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    order: int = 1_000
    lecture: str = ""
    notation: Literal["lambda", "alpha"] | None = None  # in which its own text is written

    def translated(self, text: str) -> str:
        return text

    def heading(self, text: str) -> str:
        """The lesson's title or its lecture's, which is plain text."""
        return text

    def worded(self, text: str) -> str:
        """One of this lesson's texts, for the present reader."""
        text = self.translated(text)
        return notated(FORMULA.sub(lambda formula: LATEX_BRACE.sub("{ ", formula[0]), text))

    def html(self, text: str) -> str:
        """A question or an answer, worded and typeset."""
        return markup.to_html(self.worded(text))


class OwnLesson(Lesson, frozen=True):
    """From the server's folder: it may have a translation, links and pictures."""

    def translated(self, text: str) -> str:
        msgid = _collapsed(text)
        translation = msgid and translated(msgid)
        return text if translation == msgid else translation

    def heading(self, text: str) -> str:
        return self.worded(text)

    def html(self, text: str) -> str:
        return markup.own_html(self.worded(text))


def sentences(lesson: Lesson) -> list[str]:
    """The msgids under which this lesson's texts are looked up."""
    texts = [text for step in lesson.steps for text in (step.question, step.answer)]
    msgids = map(_collapsed, (lesson.title, lesson.lecture, *texts))
    return list(dict.fromkeys(filter(None, msgids)))


def _collapsed(text: str) -> str:
    return " ".join(text.split())

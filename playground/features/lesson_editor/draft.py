"""A lesson that is being written. It is immutable: each change gives another draft."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from playground.errors import InputError
from playground.features.lesson_editor.merge import differing, merged, overlaid
from playground.features.lesson_editor.scene_to_step import asking, revealing
from playground.features.lessons.format.model import Lesson, Step
from playground.features.lessons.format.upload_limits import (
    MAX_STEPS,
    MAX_TEXT,
    bounded,
    check_step_count,
)
from playground.scene.model import Scene
from playground.scene.preferences import Tool
from playground.scene.record import Index, Name, Record, changed
from playground.text.language import _, current_locale
from playground.views.controls import ControlName

Side: TypeAlias = Literal["question", "answer"]
Text: TypeAlias = Annotated[str, Meta(max_length=MAX_TEXT)]


class Reveal(Record, frozen=True):
    """An answer's scene, and the question's as it was when the answer was last changed."""

    base: Scene
    answer: Scene


class DraftStep(Record, frozen=True):
    scene: Scene  # the question's
    reveal: Reveal | None = None
    question: Text = ""
    answer: Text = ""
    controls: tuple[ControlName, ...] = ("kernel", "parameters", "C")
    tools: tuple[Tool, ...] | None = None

    def shown(self, side: Side) -> Scene:
        if side == "question":
            return self.scene
        reveal = self.reveal or Reveal(self.scene, self.scene)
        return merged(reveal.base, reveal.answer, self.scene).viewed(hidden=False)

    def showing(self, side: Side, scene: Scene) -> "DraftStep":
        """The step with this scene on that side."""
        if side == "question":
            return replace(self, scene=bounded(scene))
        base = self.scene
        if self.reveal:
            # The answer keeps a setting of its own, even while the question happens to agree.
            was, answer = self.reveal.base.problem.settings, self.reveal.answer.problem.settings
            own = {*differing(was, answer)} - {*differing(answer, scene.problem.settings)}
            settings = overlaid(base.problem.settings, was, sorted(own))
            base = replace(base, problem=replace(base.problem, settings=settings))
        return replace(self, reveal=Reveal(base, bounded(scene)))

    def step(self) -> Step:
        """As a lesson file writes it."""
        bare = Step(self.question.strip(), self.answer.strip(), self.controls, self.tools)
        return revealing(asking(bare, self.scene), self.shown("answer"))


class Draft(Record, frozen=True):
    title: Name
    steps: Annotated[tuple[DraftStep, ...], Meta(min_length=1, max_length=MAX_STEPS)]
    at: Index = 0  # the step that is being edited
    side: Side = "question"

    def __post_init__(self) -> None:
        check_step_count(len(self.steps))
        if self.at >= len(self.steps):
            raise InputError(_("The draft has no such step."))

    @classmethod
    def of_scene(cls, scene: Scene) -> "Draft":
        return cls("", (DraftStep(bounded(scene)),))

    @classmethod
    def of_lesson(cls, lesson: Lesson) -> "Draft":
        """A translated copy. Its claims are left out, since edits could make them false."""

        def copied(step: Step) -> DraftStep:
            question, answer = bounded(step.scene()), bounded(step.scene(revealed=True))
            texts = (lesson.translated(text).strip() for text in (step.question, step.answer))
            written = dict(zip(("question", "answer"), texts, strict=True))
            copy = DraftStep(
                question, Reveal(question, answer), controls=step.controls, tools=step.tools
            )
            return changed(copy, written)

        return cls(lesson.heading(lesson.title), tuple(map(copied, lesson.steps)))

    def outline(self) -> Lesson:
        """The lesson without its steps, which is enough to typeset its texts."""
        is_alpha = current_locale().notation == "alpha"  # then the page must match what was typed
        title = self.title.strip() or _("Untitled lesson")
        return Lesson(title, (), notation="alpha" if is_alpha else None)

    def lesson(self) -> Lesson:
        return replace(self.outline(), steps=tuple(step.step() for step in self.steps))

    @property
    def step(self) -> DraftStep:
        return self.steps[self.at]

    def scene(self) -> Scene:
        """What the canvas shows while this side of this step is being edited."""
        return self.step.shown(self.side)

    def with_step(self, index: int, step: DraftStep) -> "Draft":
        return replace(self, steps=(*self.steps[:index], step, *self.steps[index + 1 :]))

    def extended(self, scene: Scene) -> "Draft":
        """The draft with a new step after this one, which starts from the scene."""
        step = DraftStep(bounded(scene), controls=self.step.controls, tools=self.step.tools)
        steps = (*self.steps[: self.at + 1], step, *self.steps[self.at + 1 :])
        return Draft(self.title, steps, self.at + 1)

    def shifted(self, by: int) -> "Draft":
        """The draft with this step that many places later."""
        others = self.steps[: self.at] + self.steps[self.at + 1 :]
        to = min(max(self.at + by, 0), len(others))
        return replace(self, steps=(*others[:to], self.step, *others[to:]), at=to)

    def shortened(self) -> "Draft":
        """The draft without this step, unless it is the only one."""
        steps = self.steps[: self.at] + self.steps[self.at + 1 :] or self.steps
        return Draft(self.title, steps, min(self.at, len(steps) - 1))

"""A lesson that is being made. Each change gives another draft."""

import re
from typing import Annotated, Literal, TypeAlias

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from playground.errors import InputError
from playground.features.lesson_editor import scene_to_step
from playground.features.lessons.format.model import LETTER, VERSION, Lesson, Step
from playground.features.lessons.format.upload_limits import (
    bounded_scenes,
    check_outline,
    check_size,
)
from playground.scene.model import Scene
from playground.scene.record import Index, Record
from playground.text.language import _, current_locale

Side: TypeAlias = Literal["question", "answer"]

MARK = re.compile(rf"\{{(?={LETTER}\}})")
FIRST_STEP = Step("", "", controls=("kernel", "parameters", "C"))


class Draft(Record, frozen=True):
    """While it is open, the canvas is this side of this step, and may be ahead of `steps`."""

    title: str
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    at: Index = 0
    side: Side = "question"
    is_open: bool = True

    @classmethod
    def of_scene(cls, scene: Scene) -> "Draft":
        return cls("", (scene_to_step.asking(FIRST_STEP, scene),))

    @classmethod
    def of_lesson(cls, lesson: Lesson) -> "Draft":
        """A copy in the reader's language. The claims stay behind, since edits would belie them."""

        def text(original: str) -> str:
            said = lesson.translated(original).strip()
            return said if lesson.version >= 2 else MARK.sub("{ ", said)

        def copied(step: Step) -> Step:
            first, *_rest = bounded_scenes(step)
            bare = Step(text(step.question), text(step.answer), step.controls, step.tools)
            return scene_to_step.revealing(
                scene_to_step.asking(bare, first), step.scene(revealed=True)
            )

        return cls(text(lesson.title), tuple(map(copied, lesson.steps)))

    @classmethod
    def from_text(cls, text: str) -> "Draft | None":
        """The browser hands the text back after a reload, so it may be anything."""
        try:
            check_size(len(text))
            draft = msgspec.json.decode(text, type=cls)
            check_outline(draft.lesson())
        except (InputError, ValueError, msgspec.DecodeError, RecursionError):
            return None
        return draft if draft.at < len(draft.steps) else None

    def to_text(self) -> str:
        check_outline(self.lesson())
        check_size(len(data := msgspec.json.encode(self)))
        return data.decode()

    def lesson(self) -> Lesson:
        title = self.title.strip() or _("Untitled lesson")
        steps = (
            replace(s, question=s.question.strip(), answer=s.answer.strip()) for s in self.steps
        )
        is_alpha = current_locale().notation == "alpha"  # then the page must match what was typed
        return Lesson(title, tuple(steps), notation="alpha" if is_alpha else None, version=VERSION)

    @property
    def step(self) -> Step:
        return self.steps[self.at]

    def scene(self) -> Scene:
        first, *_rest = bounded_scenes(self.step)
        return self.step.scene(revealed=True) if self.side == "answer" else first

    def with_step(self, index: int, step: Step) -> "Draft":
        return replace(self, steps=(*self.steps[:index], step, *self.steps[index + 1 :]))

    def seeing(self, scene: Scene) -> "Draft":
        """With what the canvas now shows written into the step."""
        if not self.is_open:
            return self
        take = scene_to_step.revealing if self.side == "answer" else scene_to_step.asking
        return self.with_step(self.at, take(self.step, scene))

    def extended(self, scene: Scene) -> "Draft":
        """With a new step after this one, which starts from the scene."""
        step = scene_to_step.asking(Step("", "", self.step.controls, self.step.tools), scene)
        steps = (*self.steps[: self.at + 1], step, *self.steps[self.at + 1 :])
        return Draft(self.title, steps, self.at + 1)

    def shifted(self, by: int) -> "Draft":
        """With this step that many places later."""
        others = self.steps[: self.at] + self.steps[self.at + 1 :]
        to = min(max(self.at + by, 0), len(others))
        return replace(self, steps=(*others[:to], self.step, *others[to:]), at=to)

    def shortened(self) -> "Draft":
        """Without this step, unless it is the only one."""
        steps = self.steps[: self.at] + self.steps[self.at + 1 :] or self.steps
        return Draft(self.title, steps, min(self.at, len(steps) - 1))

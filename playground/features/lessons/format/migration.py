"""Converts a lesson in an older format to today's."""

import re

from msgspec.structs import replace

from playground.features.lessons.format.model import FORMULA, LETTER, Lesson, OwnLesson, Show, Step
from playground.scene.edits import Edit, SetView
from playground.scene.migration import renamed_fields, upgraded_view
from playground.text.language import Locale, notated, writing_for

OLDEST = 1  # the format of a file that states none
MARK = re.compile(rf"\{{(?={LETTER}\}})")


def upgraded(lesson: Lesson, version: int) -> Lesson:
    """A lesson that was read from a file of this format, as today's format would have it."""
    if version < 2:
        steps = (
            replace(s, question=_unmarked(s.question), answer=_unmarked(s.answer))
            for s in lesson.steps
        )
        lesson = replace(lesson, steps=tuple(steps))
    if version < 3:
        title, lecture = (
            _upgraded_heading(lesson, text, version) for text in (lesson.title, lesson.lecture)
        )
        lesson = replace(
            lesson, title=title, lecture=lecture, steps=tuple(map(_upgraded_step, lesson.steps))
        )
    return lesson


def is_lenient(version: int) -> bool:
    """Whether a misquoted backslash or an unknown panel is only a warning in this format."""
    return version < 2


def _unmarked(text: str) -> str:
    """Format 1 had no notation marks, so an invisible character keeps {y} from becoming one."""
    spaced = FORMULA.sub(lambda formula: MARK.sub("{ ", formula[0]), text)
    return MARK.sub("{\N{WORD JOINER}", spaced)


def _upgraded_heading(lesson: Lesson, text: str, version: int) -> str:
    """Only format 2 had marks in a visitor's title. The server's own lessons still have them."""
    if isinstance(lesson, OwnLesson):
        return text if version == 2 else _unmarked(text)
    with writing_for(Locale(notation=lesson.notation or "lambda")):
        return notated(text) if version == 2 else text


def _upgraded_step(step: Step) -> Step:
    view = renamed_fields(step.view) if step.link else upgraded_view(step.view)
    return replace(step, view=view, reveal=tuple(map(_upgraded_edit, step.reveal)))


def _upgraded_edit(edit: Edit | Show) -> Edit | Show:
    if isinstance(edit, SetView):
        return SetView(renamed_fields(edit.changes))
    return replace(edit, view=upgraded_view(edit.view)) if isinstance(edit, Show) else edit

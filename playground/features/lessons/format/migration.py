"""Converts a lesson in an older format to today's."""

from msgspec.structs import replace

from playground.features.lessons.format.model import Lesson, Show, Step
from playground.scene.edits import Edit, SetView
from playground.scene.migration import renamed_fields, upgraded_view


def upgraded(lesson: Lesson) -> Lesson:
    if lesson.version >= 3:
        return lesson
    return replace(lesson, steps=tuple(map(_upgraded_step, lesson.steps)))


def _upgraded_step(step: Step) -> Step:
    view = renamed_fields(step.view) if step.link else upgraded_view(step.view)
    return replace(step, view=view, reveal=tuple(map(_upgraded_edit, step.reveal)))


def _upgraded_edit(edit: Edit | Show) -> Edit | Show:
    if isinstance(edit, SetView):
        return SetView(renamed_fields(edit.changes))
    return replace(edit, view=upgraded_view(edit.view)) if isinstance(edit, Show) else edit

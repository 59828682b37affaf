"""A lesson that a visitor brings, as a file or in a link. It is held to limits."""

import re
from collections.abc import Iterator

from playground.errors import InputError
from playground.features.lessons.format.model import Lesson, Show, Step
from playground.features.lessons.format.reading import ParsedLesson, decoded, read
from playground.features.lessons.format.toml_escapes import QUOTED
from playground.limits import MAX_NAME_CHARACTERS
from playground.scene.edits import Regenerate
from playground.scene.model import Scene
from playground.text.language import _, whole

MAX_BYTES = 200_000
MAX_STEPS = 30
MAX_LESSON_POINTS = 2_000  # in each scene
MAX_TEXT = 2_000  # characters in a question or an answer
MAX_EDITS = 20  # in each reveal

# The time that tomllib takes grows with the square of a dotted key's length.
LONG_KEY = re.compile(r"(?:\.[\w \t-]*+){12}")


def looks_like_lesson(data: bytes) -> bool:
    steps = rb"(?m)^[ \t]*(\[\[[ \t]*steps[ \t]*\]\]|steps[ \t]*=[ \t]*\[)"
    return re.search(steps, data[:MAX_BYTES]) is not None


def read_uploaded(data: bytes) -> ParsedLesson:
    try:
        source = decoded(data) if len(data) <= MAX_BYTES else ""
        if not looks_like_lesson(data) or LONG_KEY.search(QUOTED.sub("", source)):
            raise InputError(_("It is not a lesson file. Choose one that ends in .toml."))
        check_size(len(data))
        return read(source, Lesson, check_outline, bounded_scenes)
    except InputError as error:
        raise InputError(_("This lesson cannot be opened. {why}", why=str(error)[:500])) from error


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            _(
                "A lesson can take up at most {most} kB. Use fewer points, or split it in two.",
                most=MAX_BYTES // 1_000,
            )
        )


def check_step_count(count: int) -> None:
    if count > MAX_STEPS:
        raise InputError(_("A lesson has at most {most} steps. Split it in two.", most=MAX_STEPS))


def check_outline(lesson: Lesson) -> None:
    """The limits that can be checked without making a scene."""
    steps = lesson.steps
    check_step_count(len(steps))
    if max(len(lesson.title), len(lesson.lecture)) > MAX_NAME_CHARACTERS:
        raise InputError(_("A title has at most {most} characters.", most=MAX_NAME_CHARACTERS))
    if any(max(len(step.question), len(step.answer)) > MAX_TEXT for step in steps):
        raise InputError(
            _("A question or an answer has at most {most} characters.", most=whole(MAX_TEXT))
        )
    for step in steps:
        draws = sum(isinstance(edit, Regenerate | Show) for edit in step.reveal)  # the slow edits
        if len(step.reveal) > MAX_EDITS or draws > 1:
            raise InputError(
                _(
                    "A reveal has at most {most} edits, and one “vary” or “show”.",
                    most=MAX_EDITS,
                )
            )


def bounded_scenes(step: Step) -> Iterator[Scene]:
    return map(bounded, step.scenes())


def bounded(scene: Scene) -> Scene:
    problems = filter(None, (scene.problem, scene.view.pinned, scene.view.tests))
    if max(len(problem.points) for problem in problems) > MAX_LESSON_POINTS:
        raise InputError(
            _(
                "A lesson's scene has at most {most} points. Use fewer.",
                most=whole(MAX_LESSON_POINTS),
            )
        )
    return scene

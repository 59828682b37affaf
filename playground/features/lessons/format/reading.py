"""From a lesson's file to a lesson whose every step is known to open."""

import tomllib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec

from playground.deadline import checkpoint
from playground.errors import InputError
from playground.features.lessons.format.migration import upgraded
from playground.features.lessons.format.model import VERSION, Lesson, Step
from playground.features.lessons.format.toml_escapes import misquoted
from playground.scene.edits import Change, SetView
from playground.scene.model import Scene
from playground.text.language import _
from playground.views.tabs import TABS


class ParsedLesson(NamedTuple):
    lesson: Lesson
    warnings: list[str]  # faults that format 1 let pass, and so still does


def checked(
    lesson: Lesson, source: str, scenes_of: Callable[[Step], Iterator[Scene]] = Step.scenes
) -> ParsedLesson:
    """Makes every scene, so that whatever is wrong with one is raised here."""
    doubts = [misquoted(source)]
    for number, step in enumerate(lesson.steps, 1):
        try:
            doubts += [in_step(number, doubt) for doubt in _unknown_panels(step, scenes_of(step))]
        except InputError as error:
            raise InputError(in_step(number, error)) from error
    warnings = list(filter(None, doubts))
    if warnings and lesson.version >= 2:
        raise InputError(warnings[0])
    return ParsedLesson(lesson, warnings)


def parsed(source: str, kind: type[Lesson]) -> Lesson:
    """Its scenes are not made yet."""
    try:
        document = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        unreadable = _("It is not valid TOML: {why}.", why=str(error)[:200])
        raise InputError(misquoted(source) or unreadable) from error
    version = document.get("version")
    if isinstance(version, int) and VERSION < version < 1_000:
        raise InputError(
            _(
                "It was made for a newer version of SVM playground (format {theirs}; this one "
                "reads up to {ours}). Update the app to open it.",
                theirs=version,
                ours=VERSION,
            )
        )
    try:
        return upgraded(msgspec.convert(document, kind))
    except msgspec.ValidationError as error:
        raise InputError(
            _("It does not follow the lesson format: {why}.", why=str(error)[:200])
        ) from error


def decoded(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as error:
        raise InputError(_("It is not text in UTF-8. Save it with that encoding.")) from error


def in_step(number: int, text: object) -> str:
    return _("Step {number}: {text}", number=number, text=text)


def _view_changes(edit: Change) -> dict[str, Any]:
    return edit.changes if isinstance(edit, SetView) else getattr(edit, "view", {})


def _unknown_panels(step: Step, scenes: Iterator[Scene]) -> Iterator[str]:
    for scene, changes in zip(scenes, [step.view, *map(_view_changes, step.reveal)], strict=True):
        checkpoint()
        tab, panel = scene.view.tab, changes.get("panel")
        if tab not in TABS:
            names = ", ".join(TABS)
            raise InputError(_("There is no tab {name}: use {names}.", name=tab, names=names))
        if panel and panel not in TABS[tab].panels:
            yield _(
                "The tab {tab} has no panel {name}: use {names}.",
                tab=tab,
                name=panel,
                names=", ".join(f'"{name}"' for name in TABS[tab].panels),
            )

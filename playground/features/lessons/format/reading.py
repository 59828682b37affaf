"""From a lesson's file to a lesson whose every step is known to open."""

import tomllib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import msgspec

from playground.deadline import checkpoint
from playground.errors import InputError
from playground.features.lessons.format.migration import OLDEST, is_lenient, upgraded
from playground.features.lessons.format.model import VERSION, Lesson, Step
from playground.features.lessons.format.toml_escapes import misquoted
from playground.scene.edits import Change, SetView
from playground.scene.files import refuse_newer
from playground.scene.model import Scene
from playground.text.language import _
from playground.views.tabs import TABS


class ParsedLesson(NamedTuple):
    lesson: Lesson
    warnings: list[str]  # faults that the file's format lets pass


def read(
    source: str,
    kind: type[Lesson],
    check_outline: Callable[[Lesson], None] = lambda lesson: None,
    scenes_of: Callable[[Step], Iterator[Scene]] = Step.scenes,
) -> ParsedLesson:
    """Parse a file and make each of its scenes, so that whatever is wrong is raised here.

    The two functions let a caller hold the lesson to limits, before and while its scenes are made.
    """
    lesson, version = _parsed(source, kind)
    check_outline(lesson)
    lesson, faults = upgraded(lesson, version), [misquoted(source)]
    for number, step in enumerate(lesson.steps, 1):
        try:
            faults += [in_step(number, fault) for fault in _unknown_panels(step, scenes_of(step))]
        except InputError as error:
            raise InputError(in_step(number, error)) from error
    warnings = list(filter(None, faults))
    if warnings and not is_lenient(version):
        raise InputError(warnings[0])
    return ParsedLesson(lesson, warnings)


def _parsed(source: str, kind: type[Lesson]) -> tuple[Lesson, int]:
    """The lesson as it is written, and the version of its format."""
    try:
        document = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        unreadable = _("It is not valid TOML: {why}.", why=str(error)[:200])
        raise InputError(misquoted(source) or unreadable) from error
    version = document.pop("version", OLDEST)
    if not isinstance(version, int) or not OLDEST <= version < 1_000:
        raise InputError(_("Its version must be a whole number, such as {ours}.", ours=VERSION))
    refuse_newer(version, VERSION)
    try:
        return msgspec.convert(document, kind), version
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
        if panel and TABS[tab].panel_named(panel) is None:
            yield _(
                "The tab {tab} has no panel {name}: use {names}.",
                tab=tab,
                name=panel,
                names=", ".join(f'"{name}"' for name in TABS[tab].panels),
            )

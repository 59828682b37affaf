"""From the scenes that a teacher has set up to the step that gives them back."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from playground.features.lessons.format.model import Show, Step
from playground.features.lessons.format.upload_limits import MAX_EDITS, bounded
from playground.scene.edits import (
    Add,
    Configure,
    Edit,
    Erase,
    Flip,
    Move,
    Pin,
    Select,
    SetView,
    Target,
)
from playground.scene.model import Scene
from playground.scene.presets.catalogue import PRESETS, Fixed
from playground.scene.presets.loading import preset_scene
from playground.scene.problem import Problem
from playground.scene.record import Record
from playground.scene.settings import Settings
from playground.views.tabs import TABS, open_tab


def asking(step: Step, scene: Scene) -> Step:
    """The step with this scene for its question."""
    return replace(step, **asdict(_described(_tidied(scene))))


def revealing(step: Step, scene: Scene) -> Step:
    """The step with this scene for its answer: by a few edits if that can be, or else whole."""
    before = step.scene()
    scene = _tidied(scene).viewed(hidden=before.view.hidden)  # a reveal always shows the solution
    edits = _edits(before, scene)
    return replace(step, reveal=(_described(scene),) if edits is None else edits)


def _tidied(scene: Scene) -> Scene:
    """A view remembers the panel of the tab before, which a lesson may not name."""
    tab, panel = open_tab(bounded(scene).view), scene.view.panel
    return scene.viewed(tab=tab, panel=panel if TABS[tab].panel_named(panel) else "")


def _described(scene: Scene) -> Show:
    """By a preset's name where that will do, since it keeps a link short."""
    problem, source = scene.problem, scene.view.source
    presets = [Show(name) for name, preset in PRESETS.items() if isinstance(preset, Fixed)]
    if source and source.preset in PRESETS:
        presets = [Show(source.preset, source.size)]
    for preset in presets:
        start = preset_scene(preset.preset, preset.size).problem
        if (start.points, start.labels) != (problem.points, problem.labels):
            continue
        if (described := _completed(preset, start.settings, scene))(scene) == scene:
            return described
    rows = tuple((*point, t) for point, t in zip(problem.points, problem.labels, strict=True))
    return _completed(Show(points=rows), Settings(), scene)


def _completed(data: Show, settings: Settings, scene: Scene) -> Show:
    data = replace(data, settings=_differences(settings, scene.problem.settings))
    return replace(data, view=_differences(data(scene).view, scene.view))


def _edits(scene: Scene, goal: Scene) -> tuple[Edit, ...] | None:
    edits: list[Edit] = []
    while scene != goal:
        edit = next(_next_edits(scene, goal), None)
        if edit is None or len(edits) == MAX_EDITS:
            return None
        edits.append(edit)
        scene = edit(scene)
    return tuple(edits)


def _next_edits(scene: Scene, goal: Scene) -> Iterator[Edit]:
    """Edits that bring the scene nearer to the goal, in the order in which they are to be made."""
    pinned, wanted = scene.view.pinned, goal.view.pinned
    if pinned != wanted and (pinned or wanted == scene.problem):
        yield Pin()
    yield from _point_edits(scene.problem, goal.problem)
    if changes := _differences(scene.problem.settings, goal.problem.settings):
        yield Configure(changes)
    if changes := _differences(scene.view, goal.view):
        yield SetView(changes)
    if scene.view.selection != goal.view.selection:
        yield Select()


def _point_edits(problem: Problem, goal: Problem) -> Iterator[Edit]:
    have, want = problem.points, goal.points
    for index, point in enumerate(have):
        if index == len(want) or point != want[index]:
            is_gone = len(have) > len(want) and point not in want[index:]
            yield (
                Erase(Target(index, point)) if is_gone else Move(Target(index, point), want[index])
            )
        elif problem.labels[index] != goal.labels[index]:
            yield Flip(Target(index, point))
    if len(have) < len(want):
        yield Add(want[len(have)], goal.labels[len(have)])


def _differences(old: Record, new: Record) -> dict[str, Any]:
    """TOML has no None, so a field that has become None is left out."""
    return {
        name: msgspec.to_builtins(value)
        for name, value in asdict(new).items()
        if value is not None and value != getattr(old, name)
    }

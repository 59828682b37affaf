"""Scenes that remember which preset they were drawn from."""

from functools import lru_cache

from msgspec.structs import replace

from playground.errors import InputError
from playground.scene.model import Scene
from playground.scene.presets.catalogue import DEFAULT_SIZE, PRESETS, Generated
from playground.scene.problem import Problem
from playground.scene.record import Command, Label, Name, Point
from playground.scene.view import Source, View
from playground.text.language import _

OWN_SHARE = 0.75  # of the points, as drawn and as they are now


def preset_scene(name: str, size: int | None = None) -> Scene:
    if name not in PRESETS:
        raise InputError(
            _("There is no preset {name}: use {names}.", name=name[:60], names=", ".join(PRESETS))
        )
    preset = PRESETS[name]
    if isinstance(preset, Generated):
        return drawn(Source(name, size or DEFAULT_SIZE, preset.noise))
    return preset.scene()


def drawn(source: Source) -> Scene:
    preset = PRESETS.get(source.preset)
    if not isinstance(preset, Generated):
        raise InputError(_("These points cannot be drawn again. Choose a preset under Data."))
    scene = preset.scene(source.size, source.noise, source.seed)
    labels = tuple(-t if source.swapped else t for t in scene.problem.labels)
    return Scene(replace(scene.problem, labels=labels), scene.view).viewed(source=source)


def current_source(problem: Problem, view: View) -> Source | None:
    """The preset that the points were drawn from, as long as they are still mostly its own."""
    source = view.source
    if source is None or not isinstance(PRESETS.get(source.preset), Generated):
        return None
    unchanged = _labelled_points(source).intersection(
        zip(problem.points, problem.labels, strict=True)
    )
    count = max(len(_labelled_points(source)), len(set(problem.points)))
    return source if len(unchanged) >= OWN_SHARE * count else None


@lru_cache(maxsize=32)
def _labelled_points(source: Source) -> frozenset[tuple[Point, Label]]:
    problem = drawn(source).problem
    return frozenset(zip(problem.points, problem.labels, strict=True))


def first_scene() -> Scene:
    return preset_scene("rings")


class LoadPreset(Command, frozen=True):
    """Open a preset. The session does it, since it knows which settings the user chose."""

    preset: Name

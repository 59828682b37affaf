"""Scenes that remember which preset they were drawn from."""

from msgspec.structs import replace

from playground.errors import InputError
from playground.scene.model import Scene, Source
from playground.scene.presets.catalogue import DEFAULT_SIZE, PRESETS, Generated
from playground.scene.record import Command, Name
from playground.text.language import _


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


def first_scene() -> Scene:
    return preset_scene("rings")


class LoadPreset(Command, frozen=True):
    """Open a preset. The session does it, since it knows which settings the user chose."""

    preset: Name

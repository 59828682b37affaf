"""The presets' part of the Data menu: thumbnails, and the size and noise of the one in use."""

from functools import cache

from playground.figures.canvas import thumbnail
from playground.figures.marks import Figure
from playground.limits import MAX_POINTS
from playground.scene.edits import Regenerate
from playground.scene.presets.catalogue import DEFAULT_SIZE, PRESETS
from playground.scene.presets.loading import LoadPreset, current_source, preset_scene
from playground.scene.view import Source
from playground.session.state import Session
from playground.text.language import _, whole
from playground.ui.blocks import Block, Button, Choice, Group, Option, Slider, bind, row

SIZES = (10, 20, 40, DEFAULT_SIZE, 100, 200, 500, 1_000, 2_000, 5_000, MAX_POINTS)


def menu(session: Session) -> list[Block]:
    source = current_source(session.scene.problem, session.scene.view)
    pictures: list[Block] = [
        Button(_(preset.title), LoadPreset(name), figure=_thumbnail(name), style="thumbnail")
        for name, preset in PRESETS.items()
    ]
    return [Group("thumbnails", pictures), *([_variations(source)] if source else [])]


def _variations(source: Source) -> Group:
    sizes = [Option(size, whole(size)) for size in sorted({*SIZES, source.size})]
    return row(
        Choice(
            _("Points"), bind(Regenerate, "size"), source.size, sizes, "select", shows_label=True
        ),
        Slider(_("Noise"), bind(Regenerate, "noise"), source.noise, 0, 1, 0.05),
        Button(_("Draw again"), Regenerate({"seed": source.seed + 1})),
    )


@cache
def _thumbnail(name: str) -> Figure:
    return thumbnail(preset_scene(name))

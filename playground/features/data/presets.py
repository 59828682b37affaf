"""The presets' part of the Data menu: thumbnails, and the size and noise of the one in use."""

from functools import cache

from playground.figures.canvas import thumbnail
from playground.figures.marks import Figure
from playground.limits import MAX_POINTS
from playground.scene.edits import Regenerate
from playground.scene.model import Source
from playground.scene.presets.catalogue import DEFAULT_SIZE, PRESETS, Fixed
from playground.scene.presets.loading import LoadPreset, preset_scene
from playground.session.state import Action, Session
from playground.text.language import _, whole
from playground.ui.blocks import Block, Button, Choice, Group, Option, Slider, bind, row

SIZES = (10, 20, 40, DEFAULT_SIZE, 100, 200, 500, 1_000, 2_000, 5_000, MAX_POINTS)


class UsePresetSettings(Action, frozen=True):
    """Take a preset's own settings in place of those that the user chose."""

    preset: str

    def run(self, session: Session) -> None:
        settings, now = preset_scene(self.preset).problem.settings, session.scene
        session.show(now.under(settings))
        session.chosen = {}


def load(session: Session, name: str) -> None:
    scene, preset = preset_scene(name), PRESETS[name]
    session.load_data(scene)
    sentences = [_(preset.credit)] if isinstance(preset, Fixed) and preset.credit else []
    remedies = []
    if session.scene.problem.settings != scene.problem.settings:
        sentences.append(_("The settings that you chose are kept."))
        remedies.append(Button(_("Use the preset's own"), UsePresetSettings(name)))
    if sentences:
        session.tell(" ".join(sentences), *remedies)


def menu(session: Session) -> list[Block]:
    source = session.scene.view.source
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

"""Opening a preset in a session, which keeps the settings that the user has chosen."""

from playground.scene.presets.catalogue import PRESETS, Fixed
from playground.scene.presets.loading import preset_scene
from playground.scene.record import Name
from playground.session.state import Action, Session
from playground.text.language import _
from playground.ui.blocks import Button


class UsePresetSettings(Action, frozen=True):
    """Take a preset's own settings in place of those that the user chose."""

    preset: Name

    def run(self, session: Session) -> None:
        session.scene = session.scene.under(preset_scene(self.preset).problem.settings)
        session.chosen = ()


def load_preset(session: Session, name: str) -> None:
    scene, preset = preset_scene(name), PRESETS[name]
    session.load_data(scene)
    sentences = [_(preset.credit)] if isinstance(preset, Fixed) and preset.credit else []
    remedies = []
    if session.scene.problem.settings != scene.problem.settings:
        sentences.append(_("The settings that you chose are kept."))
        remedies.append(Button(_("Use the preset's own"), UsePresetSettings(name)))
    if sentences:
        session.tell(" ".join(sentences), *remedies)

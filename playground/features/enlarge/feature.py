"""The button that enlarges the open view. enlarge.css lays the page out for it."""

from playground.scene.edits import SetView
from playground.session import hooks
from playground.session.feature import Feature
from playground.session.state import Session
from playground.text.language import _
from playground.ui.blocks import Block, Button


def button(session: Session) -> list[Block]:
    is_enlarged = session.scene.view.enlarged
    label, icon = (_("Shrink"), "shrink") if is_enlarged else (_("Enlarge"), "enlarge")
    command = SetView({"enlarged": not is_enlarged})
    return [Button(label, command, icon, style="quiet enlarge", shows_label=True)]


FEATURE = Feature(hooks=(hooks.BESIDE_TABS.calls(button),))

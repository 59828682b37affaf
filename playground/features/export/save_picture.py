"""Saving a picture: Python lays it out, and the browser draws it while a dialog is shown."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from playground.features.export import image_layouts
from playground.features.export.animation import gif
from playground.features.export.sweep import MAX_STEPS
from playground.scene.model import Scene
from playground.session.messages import Task
from playground.session.state import Action, Dialog, Session
from playground.text.language import _
from playground.ui.blocks import Block, Group, ImageExport

Subject = Literal["canvas", "view", "sweep"]


class SavePicture(Action, frozen=True):
    """Download the canvas, the open view or a sweep of C. A sweep's PNG frames become a GIF."""

    subject: Subject
    format: Literal["svg", "png"] = "png"

    def run(self, session: Session) -> None:
        scene = session.scene

        def finish(layouts: list[Group]) -> None:
            fault = _("The browser could not draw the picture. Try again, or in another.")
            name = f"svm-{self.subject}.{self.format}"
            session.dialog = DrawingDialog(ImageExport(name, self.format, layouts, fault))

        session.prefer(menu="")
        session.task = Task(_("Drawing…"), lambda: _layouts(self.subject, scene), finish)


def _layouts(subject: Subject, scene: Scene) -> list[Group]:
    if subject == "sweep":
        return image_layouts.sweep_layouts(scene)
    if subject == "canvas":
        return [image_layouts.canvas_layout(scene)]
    return [image_layouts.view_layout(scene)]


@dataclass
class DrawingDialog(Dialog):
    """Open while the browser draws the picture."""

    images: ImageExport

    def title(self) -> str:
        return _("Drawing…")

    def blocks(self, session: Session) -> list[Block]:
        return [self.images]


class Animate(Action, frozen=True):
    """Make a GIF of the frames of a sweep, which the browser has drawn as PNG files."""

    data: Annotated[list[bytes], Meta(min_length=2, max_length=MAX_STEPS)]

    def run(self, session: Session) -> None:
        if isinstance(session.dialog, DrawingDialog):
            session.dialog = None
            session.save("svm-sweep.gif", "image/gif", lambda: gif(self.data))

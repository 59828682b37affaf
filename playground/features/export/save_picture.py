"""Saving a picture: Python lays out its posters, and the browser draws them behind a dialog."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from playground.features.export import posters as pictures
from playground.features.export.animation import gif
from playground.features.export.sweep import HIGHEST, LOWEST
from playground.scene.model import Scene
from playground.session.messages import Task
from playground.session.state import Action, Dialog, Session
from playground.text.language import _
from playground.ui.blocks import Block, Group, Printer

Subject = Literal["canvas", "view", "sweep"]


class SavePicture(Action, frozen=True):
    subject: Subject
    format: Literal["svg", "png"] = "png"

    def run(self, session: Session) -> None:
        scene = session.scene

        def finish(posters: list[Group]) -> None:
            fault = _("The browser could not draw the picture. Try again, or in another.")
            name = f"svm-{self.subject}.{self.format}"
            session.dialog = Drawing(Printer(name, self.format, posters, fault))

        session.prefer(menu="")
        session.task = Task(_("Drawing…"), lambda: _posters(self.subject, scene), finish)


def _posters(subject: Subject, scene: Scene) -> list[Group]:
    if subject == "sweep":
        return pictures.sweep_posters(scene)
    return [pictures.canvas_poster(scene) if subject == "canvas" else pictures.view_poster(scene)]


@dataclass
class Drawing(Dialog):
    printer: Printer

    def title(self) -> str:
        return _("Drawing…")

    def blocks(self, session: Session) -> list[Block]:
        return [self.printer]


class Animate(Action, frozen=True):
    """The browser has drawn a sweep's posters."""

    data: Annotated[list[bytes], Meta(min_length=2, max_length=HIGHEST - LOWEST + 1)]

    def run(self, session: Session) -> None:
        if isinstance(session.dialog, Drawing):
            session.dialog = None
            session.save("svm-sweep.gif", "image/gif", lambda: gif(self.data))

"""The Share menu: the scene as a link or a file, and its results for other tools."""

from playground.app import exercises, room
from playground.app.session import Action, Download, Session
from playground.scene import files
from playground.text.language import _
from playground.views.blocks import Block, Button


class SaveScene(Action, frozen=True):
    def run(self, session: Session) -> None:
        data = files.to_json(session.scene)
        session.download = Download("svm-scene.json", "application/json", data)


def follow(session: Session) -> None:
    if "scene" in session.parameters:
        session.load(files.from_link(session.parameters["scene"]))


def menu(session: Session) -> list[Block]:
    return [
        Button(_("Scene file"), SaveScene()),
        *room.in_share_menu(session),
        *exercises.in_share_menu(session),
    ]

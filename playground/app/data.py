"""The Data menu: the user's own files and pasted text, and the table of points."""

from playground import tables
from playground.app import exercises, presets
from playground.app.session import Action, Session, Task
from playground.limits import MAX_FILE_BYTES
from playground.scene import files
from playground.scene.edits import Swap
from playground.scene.model import Scene, Settings
from playground.share.datasets import scene_of
from playground.text.language import _
from playground.views.blocks import Block, Button, Upload, row


class Open(Action, frozen=True):
    data: bytes

    def run(self, session: Session) -> None:
        def read() -> Scene:
            table = tables.read_table(self.data)
            return scene_of(tables.extract(table, tables.propose(table)), Settings())

        if files.looks_like_json(self.data):
            session.load(files.from_json(self.data))
        else:
            session.task = Task(_("Reading the file…"), read, session.load_data)


def menu(session: Session) -> list[Block]:
    upload = Upload(_("Open a file"), "open", MAX_FILE_BYTES)
    return [
        *presets.menu(session),
        row(upload, Button(_("Swap the classes"), Swap())),
        *exercises.in_data_menu(session),
    ]

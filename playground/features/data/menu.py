"""The Data menu: presets, the user's own files and pasted text, and the table of points."""

from playground.features.data import presets
from playground.features.data.column_picker import ChooseColumns
from playground.features.data.editor import UNLABELLED, EditPoints
from playground.features.data.open_file import Open, Paste
from playground.features.data.test_points import OpenTests, RemoveTests
from playground.features.data.uploads import LOADED
from playground.limits import MAX_FILE_BYTES
from playground.scene.edits import Swap
from playground.session import hooks
from playground.session.state import Session
from playground.text.language import _, ngettext
from playground.ui.blocks import Block, Button, Group, Upload, offer

DATA_MENU = hooks.BlocksHook()  # other features' rows, at the end of the menu


def header(session: Session) -> list[Block]:
    return [hooks.menu(session, "data", _("Data"), menu)]


def menu(session: Session) -> list[Block]:
    opening: list[Block] = [
        Upload(_("Open a file"), Open.kind(), MAX_FILE_BYTES, several=True),
        Button(_("Paste rows or text…"), Paste()),
    ]
    if session[LOADED]:
        opening.append(Button(_("Choose the columns…"), ChooseColumns()))
    if session[UNLABELLED]:
        opening.append(Button(_("Finish giving the classes…"), EditPoints(unlabelled=True)))
    editing: list[Block] = [
        Button(_("Edit the points as a table"), EditPoints()),
        Button(_("Swap the classes"), Swap()),
    ]
    return [
        *presets.menu(session),
        _line(_("Your own data"), opening),
        _line(_("These points"), editing),
        *([_line(_("Test points"), _tests(session))] if session.scene.problem.points else []),
        *hooks.blocks_for(session, DATA_MENU),
    ]


def _tests(session: Session) -> list[Block]:
    upload, tests = (
        Upload(_("Open a test file"), OpenTests.kind(), MAX_FILE_BYTES),
        session.scene.view.tests,
    )
    if tests is None:
        return [upload]
    remove = ngettext("Remove {count} test point", "Remove {count} test points", len(tests.points))
    return [upload, Button(remove, RemoveTests())]


def _line(title: str, blocks: list[Block]) -> Group:
    return offer(title, *blocks, style="source")

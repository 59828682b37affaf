"""What the Data menu adds to the page."""

from playground.features.data import menu
from playground.features.data.column_picker import ChooseColumns
from playground.features.data.editor import TYPED, UNLABELLED, EditPoints, keep_typing
from playground.features.data.open_file import PASTED, Open, Paste
from playground.features.data.test_points import OpenTests, RemoveTests
from playground.features.data.uploads import LOADED, OFFERED
from playground.session import hooks
from playground.session.feature import Feature
from playground.session.state import AFTER_COMMAND

FEATURE = Feature(
    commands=(Open, Paste, ChooseColumns, EditPoints, OpenTests, RemoveTests),
    state=(LOADED, OFFERED, PASTED, TYPED, UNLABELLED),
    hooks=(hooks.HEADER.calls(menu.header), AFTER_COMMAND.calls(keep_typing)),
)

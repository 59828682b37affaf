"""What the Data menu adds to the page."""

from playground.features.data import menu
from playground.features.data.column_picker import ChooseColumns
from playground.features.data.editor import EDITOR, EditPoints
from playground.features.data.open_file import PASTED, Open, Paste
from playground.features.data.test_points import OpenTests, RemoveTests
from playground.features.data.uploads import UPLOADS
from playground.session import hooks
from playground.session.feature import Feature

FEATURE = Feature(
    commands=(Open, Paste, ChooseColumns, EditPoints, OpenTests, RemoveTests),
    state=(UPLOADS, EDITOR, PASTED),
    hooks=(hooks.HEADER.calls(menu.header),),
)

"""What exercises add to the page."""

from playground.features.data.menu import DATA_MENU
from playground.features.exercises import menu
from playground.features.exercises.homework.dialog import AskHomework, OpenRoster
from playground.features.export.menu import SHARE_MENU
from playground.session.feature import Feature
from playground.session.hooks import OPEN_ADDRESS
from playground.session.state import AFTER_COMMAND

FEATURE = Feature(
    commands=(menu.NewExercise, menu.AskExerciseCode, menu.SaveWorksheet, AskHomework, OpenRoster),
    hooks=(
        DATA_MENU.calls(menu.in_data_menu),
        SHARE_MENU.calls(menu.in_share_menu),
        OPEN_ADDRESS.calls(menu.open_address),
        AFTER_COMMAND.calls(menu.forget_outdated_code),
    ),
)

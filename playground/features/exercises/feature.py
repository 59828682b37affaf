"""What exercises add to the page."""

from playground.features.data.menu import DATA_MENU
from playground.features.exercises import menu
from playground.features.export.menu import SHARE_MENU
from playground.session.feature import Feature

FEATURE = Feature(
    commands=(menu.NewExercise, menu.SaveSheet, menu.AskVariants),
    hooks=(DATA_MENU.calls(menu.in_data_menu), SHARE_MENU.calls(menu.in_share_menu)),
)

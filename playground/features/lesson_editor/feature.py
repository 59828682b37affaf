"""What the lesson editor adds to the page."""

from playground.features.lesson_editor import commands, editing, panel
from playground.features.lesson_editor.lesson_export import PreviewLesson, SaveLesson
from playground.features.lessons.card import LEAVE_BUTTON
from playground.features.lessons.menu import LESSONS_MENU
from playground.session.feature import Feature
from playground.session.hooks import CARD, OPEN_ADDRESS
from playground.session.state import AFTER_COMMAND

FEATURE = Feature(
    commands=(
        commands.NewLesson,
        commands.CopyLesson,
        commands.ResumeDraft,
        commands.CloseDraft,
        commands.AddStep,
        commands.MoveStep,
        commands.RemoveStep,
        commands.OpenDraftPage,
        commands.SetDraftText,
        commands.SetStepOffer,
        PreviewLesson,
        SaveLesson,
    ),
    state=(editing.DRAFT, editing.EDITOR),
    hooks=(
        CARD.calls(panel.card),
        LESSONS_MENU.calls(panel.in_menu),
        LEAVE_BUTTON.calls(panel.leave_button),
        AFTER_COMMAND.calls(editing.follow_canvas),
        OPEN_ADDRESS.calls(editing.close_for_link),
    ),
)

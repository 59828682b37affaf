"""The lesson editor's card, which stands where a lesson's would, and its part of the menu."""

from playground.features.lesson_editor.commands import (
    AddStep,
    CloseDraft,
    CopyLesson,
    MoveStep,
    NewLesson,
    OpenDraftPage,
    RemoveStep,
    ResumeDraft,
    SetDraftText,
    SetStepOffer,
)
from playground.features.lesson_editor.draft import Draft, DraftStep
from playground.features.lesson_editor.editing import DRAFT, is_open
from playground.features.lesson_editor.lesson_export import PreviewLesson, SaveLesson
from playground.features.lessons.catalogue import catalogue
from playground.features.lessons.commands import LeaveLesson
from playground.features.lessons.format.model import FORMULA
from playground.features.lessons.format.reading import in_step
from playground.features.lessons.progress import running
from playground.scene.preferences import TOOLS
from playground.session.state import Session
from playground.text.language import N_, _
from playground.ui.blocks import (
    Block,
    Button,
    Choice,
    Field,
    Group,
    Menu,
    Option,
    Switch,
    Text,
    bind,
    plain,
    row,
)
from playground.views.controls import ControlName

CONTROLS: dict[ControlName, str] = {
    "kernel": N_("Kernel"),
    "parameters": N_("The kernel's parameters"),
    "margin": N_("Margin"),
    "C": "C",
    "weights": N_("Class weights"),
    "standardize": N_("Standardise"),
}
GLIMPSE = 60  # characters of a question, in the list of steps


def in_menu(session: Session) -> list[Block]:
    place = running(session)
    lessons = ({"": place.lesson} if place and place.file else {}) | catalogue()[0]
    options = [Option(name, lesson.heading(lesson.title)) for name, lesson in lessons.items()]
    blocks: list[Block] = [
        Button(_("Make a lesson"), NewLesson()),
        Choice(_("Edit a copy of…"), bind(CopyLesson, "lesson"), None, options, "select"),
    ]
    if session[DRAFT] and not is_open(session):
        blocks += [
            Button(_("Continue your draft"), ResumeDraft(), style="primary"),
            Button(_("Add this scene to it"), AddStep()),
        ]
    return blocks


def leave_button(session: Session) -> list[Block]:
    """While a lesson runs over the editor, leaving it leads back to the draft."""
    return [Button(_("Your draft"), LeaveLesson())] if is_open(session) else []


def card(session: Session) -> list[Block]:
    draft = session[DRAFT]
    if draft is None or not is_open(session) or running(session):
        return []
    heading: list[Block] = [
        Field(_("Title"), bind(SetDraftText, "title"), draft.title, style="wide"),
        Button(_("Try it"), PreviewLesson()),
        Button(_("Save"), SaveLesson(), style="primary"),
        Button(_("Close the lesson editor"), CloseDraft(), icon="close"),
    ]
    sides = [Option("question", _("Question")), Option("answer", _("Answer"))]
    offers = _offers(draft.step) if session.preferences.menu == "offers" else None
    side = row(
        Choice(_("Part of the step"), bind(OpenDraftPage, "side"), draft.side, sides),
        plain(_hint(draft), "muted prompt"),
        Menu("offers", _("Controls"), offers),
    )
    return [
        Group(
            "lesson-editor", [row(*heading), _steps(draft), side, _text(draft)], _("Lesson editor")
        )
    ]


def _steps(draft: Draft) -> Group:
    lesson, at, last = draft.outline(), draft.at, len(draft.steps) - 1
    options = [
        Option(k, in_step(k + 1, _glimpse(lesson.worded(step.question))))
        for k, step in enumerate(draft.steps)
    ]
    return row(
        Choice(_("Step"), bind(OpenDraftPage, "at"), at, options, "select"),
        Button(_("Move the step earlier"), MoveStep(-1) if at else None, icon="up"),
        Button(_("Move the step later"), MoveStep(1) if at < last else None, icon="down"),
        Button(
            _("Remove the step"), RemoveStep() if last else None, icon="clear", single_click=True
        ),
        Button(_("Add a step"), AddStep(), single_click=True),
    )


def _glimpse(question: str) -> str:
    """A list cannot typeset, so it leaves the formulas out."""
    return FORMULA.sub("…", question)[:GLIMPSE] or "…"


def _hint(draft: Draft) -> str:
    if draft.side == "answer":
        return _("Change the scene to what the answer reveals.")
    return _("Set up the scene that the question is about.")


def _text(draft: Draft) -> Group:
    text, is_answer = getattr(draft.step, draft.side), draft.side == "answer"
    label = _("The answer") if is_answer else _("The question")
    binding = bind(SetDraftText, f"{draft.side} {draft.at}")
    how = plain(_("The preview shows here. Write Markdown, with LaTeX between $ signs."), "muted")
    preview = Text(draft.outline().html(text)) if text.strip() else how
    box = Field(label, binding, text, lines=3, shows_label=False)
    return Group("writing", [box, Group("preview", [preview], _("Preview"))])


def _offers(step: DraftStep) -> list[Block]:
    controls: list[Block] = [
        Switch(_(title), bind(SetStepOffer, f"controls {name}"), name in step.controls)
        for name, title in CONTROLS.items()
    ]
    tools: list[Block] = [
        Switch(_("Every tool"), bind(SetStepOffer, "toolbar"), step.tools is None)
    ]
    if step.tools is not None:
        tools += [
            Switch(_(title), bind(SetStepOffer, f"tools {name}"), name in step.tools)
            for name, title in TOOLS.items()
        ]
    lists: list[Block] = [Group("list", controls), Group("list", tools)]
    return [plain(_("What students get in this step"), "heading"), Group("columns", lists)]

"""The lesson editor's commands."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from msgspec.structs import replace

from playground.features.lesson_editor import editing
from playground.features.lesson_editor.draft import Draft
from playground.features.lesson_editor.editing import DRAFT, draft_of
from playground.features.lessons.catalogue import lesson_named
from playground.features.lessons.format.upload_limits import MAX_TEXT
from playground.features.lessons.progress import running
from playground.limits import MAX_NAME_CHARACTERS
from playground.scene.record import changed
from playground.session.actions import Press
from playground.session.state import Action, Dialog, Session
from playground.text.language import _, whole
from playground.ui.blocks import Block, Button, Group, plain

UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]")


@dataclass
class ReplaceDraftDialog(Dialog):
    new: Draft

    def title(self) -> str:
        return _("You have a draft already")

    def blocks(self, session: Session) -> list[Block]:
        question = _(
            "There is room for one draft. To keep “{title}”, continue it and choose Save.",
            title=draft_of(session).outline().title,
        )
        buttons: list[Block] = [
            Button(_("Continue your draft"), Press("continue"), style="primary"),
            Button(_("Replace it"), Press("replace")),
        ]
        return [plain(question), Group("row actions", buttons)]

    def press(self, session: Session, name: str) -> None:
        session.dialog = None
        editing.show(session, self.new if name == "replace" else draft_of(session))


def _begin(session: Session, draft: Draft) -> None:
    session.prefer(menu="")
    if session[DRAFT]:
        session.dialog = ReplaceDraftDialog(draft)
    else:
        editing.show(session, draft)


class NewLesson(Action, frozen=True):
    """Start a draft from the scene as it stands."""

    def run(self, session: Session) -> None:
        _begin(session, Draft.of_scene(session.scene))


class CopyLesson(Action, frozen=True):
    """Start a draft from a lesson of the menu or, with no name, from the one that is running."""

    changes: dict[Literal["lesson"], str]

    def run(self, session: Session) -> None:
        name, place = self.changes.get("lesson", ""), running(session)
        _begin(session, Draft.of_lesson(place.lesson if place and not name else lesson_named(name)))


class ResumeDraft(Action, frozen=True):
    def run(self, session: Session) -> None:
        editing.show(session, draft_of(session))


class CloseDraft(Action, frozen=True):
    def run(self, session: Session) -> None:
        editing.close(session)
        session.tell(_("This browser keeps your draft. It is under Lessons."))


class AddStep(Action, frozen=True):
    def run(self, session: Session) -> None:
        editing.show(session, draft_of(session).extended(session.scene))


class MoveStep(Action, frozen=True):
    by: Literal[-1, 1]

    def run(self, session: Session) -> None:
        session[DRAFT] = draft_of(session).shifted(self.by)


class RemoveStep(Action, frozen=True):
    def run(self, session: Session) -> None:
        draft = draft_of(session)
        editing.show(session, draft.shortened())
        session.tell(_("Step {number} is removed.", number=draft.at + 1))


class OpenDraftPage(Action, frozen=True):
    """Go to another step, or to its other side."""

    changes: dict[Literal["at", "side"], Any]

    def run(self, session: Session) -> None:
        place: dict[str, Any] = {"side": "question"} | {str(k): v for k, v in self.changes.items()}
        editing.show(session, changed(draft_of(session), place))


class SetDraftText(Action, frozen=True):
    """Set "title", "question 0", "answer 0"… Text that arrives late still finds its step."""

    changes: dict[str, str]

    def run(self, session: Session) -> None:
        if (draft := session[DRAFT]) is None:
            return
        for field, typed in self.changes.items():
            most = MAX_NAME_CHARACTERS if field == "title" else MAX_TEXT
            text = UNPRINTABLE.sub(" ", typed[:most])
            if len(typed) > most:
                cut = _("The text was cut at its limit of {most} characters.", most=whole(most))
                session.tell(cut, is_error=True)
            draft = replace(draft, title=text) if field == "title" else draft
            for index, step in enumerate(draft.steps):
                if field in (f"question {index}", f"answer {index}"):
                    draft = draft.with_step(index, replace(step, **{field.split()[0]: text}))
        session[DRAFT] = draft


class SetStepOffer(Action, frozen=True):
    """Switch "controls C", "tools erase"… on or off for this step. "toolbar" is every tool."""

    changes: dict[str, bool]

    def run(self, session: Session) -> None:
        if (draft := session[DRAFT]) is None:
            return
        step = draft.step
        for field, is_on in self.changes.items():
            kind, _space, name = field.partition(" ")
            if kind in ("controls", "tools"):
                others = [other for other in getattr(step, kind) or () if other != name]
                step = changed(step, {kind: others + [name] * is_on})
            else:
                step = replace(step, tools=None if is_on else ())
        session[DRAFT] = draft.with_step(draft.at, step)

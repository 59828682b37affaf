"""What the lesson maker does. The canvas shows one side of one step, and edits it."""

import re
from contextlib import suppress
from typing import Any, Literal

from msgspec.structs import replace

from playground.errors import InputError
from playground.features.lesson_editor.draft import Draft
from playground.features.lessons.catalogue import lesson_named
from playground.features.lessons.format.upload_limits import MAX_TEXT
from playground.limits import MAX_NAME_CHARACTERS
from playground.scene.history import History
from playground.scene.record import changed
from playground.session.state import Action, Session
from playground.text.language import _, whole
from playground.ui.blocks import Button

UNPRINTABLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f]")


def draft_of(session: Session) -> Draft | None:
    return Draft.from_text(session.draft)


def current(session: Session) -> Draft:
    """The draft, with the scene as it stands. While a lesson runs, that scene waits behind it."""
    if (draft := draft_of(session)) is None:
        raise InputError(_("There is no draft. Choose Make a lesson under Lessons."))
    return draft.seeing(session.tour.own_scene if session.tour else session.scene)


def _go(session: Session, draft: Draft) -> None:
    """Undo must not carry one step's scene into another, but it may bring back the user's own."""
    text, scene, earlier = draft.to_text(), draft.scene(), draft_of(session)
    session.load(scene)
    session.draft, session.notice = text, None
    if earlier and earlier.is_open:
        session.history = History()


def _replace(session: Session, draft: Draft, said: str) -> None:
    """For a change that throws work away, and so offers it back."""
    earlier = draft_of(session)
    with suppress(InputError):  # there is none, or its scene is past a limit
        earlier = current(session)
    _go(session, draft)
    if earlier:
        session.tell(said, Button(_("Bring it back"), Recover(earlier.to_text())))


class NewLesson(Action, frozen=True):
    """Start a draft from the scene as it stands."""

    def run(self, session: Session) -> None:
        _replace(session, Draft.of_scene(session.scene), _("Your earlier draft is replaced."))


class CopyLesson(Action, frozen=True):
    """Start a draft from a lesson of the menu or, with no name, from the one that is running."""

    changes: dict[Literal["lesson"], str]

    def run(self, session: Session) -> None:
        name, tour = self.changes.get("lesson", ""), session.tour
        lesson = tour.lesson if tour and not name else lesson_named(name)
        _replace(session, Draft.of_lesson(lesson), _("Your earlier draft is replaced."))


class Recover(Action, frozen=True):
    draft: str

    def run(self, session: Session) -> None:
        if draft := Draft.from_text(self.draft):
            _go(session, replace(draft, is_open=True))


class Resume(Action, frozen=True):
    def run(self, session: Session) -> None:
        _go(session, replace(current(session), is_open=True))


class CloseDraft(Action, frozen=True):
    def run(self, session: Session) -> None:
        session.draft = replace(current(session), is_open=False).to_text()
        session.tell(_("Your draft is under Lessons for as long as this tab is open."))


class AddStep(Action, frozen=True):
    def run(self, session: Session) -> None:
        _go(session, current(session).extended(session.scene))


class MoveStep(Action, frozen=True):
    by: Literal[-1, 1]

    def run(self, session: Session) -> None:
        session.draft = current(session).shifted(self.by).to_text()


class RemoveStep(Action, frozen=True):
    def run(self, session: Session) -> None:
        if draft := draft_of(session):
            _replace(
                session, draft.shortened(), _("Step {number} is removed.", number=draft.at + 1)
            )


class OpenDraftPage(Action, frozen=True):
    """Go to another step, or to its other side."""

    changes: dict[str, Any]

    def run(self, session: Session) -> None:
        draft = current(session)
        at, side = self.changes.get("at", draft.at), self.changes.get("side", "question")
        draft = changed(draft, {"at": at, "side": side})
        _go(session, replace(draft, at=min(draft.at, len(draft.steps) - 1)))


class Write(Action, frozen=True):
    """Set "title", "question 0", "answer 0"… Text that arrives late still finds its step."""

    changes: dict[str, str]

    def run(self, session: Session) -> None:
        if (draft := draft_of(session)) is None:
            return
        session.notice = None  # to bring back an earlier draft would now lose this text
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
        session.draft = draft.to_text()


class Offer(Action, frozen=True):
    """Switch "controls C", "tools erase"… on or off for this step. "toolbar" is every tool."""

    changes: dict[str, bool]

    def run(self, session: Session) -> None:
        if (draft := draft_of(session)) is None:
            return
        step = draft.step
        for field, is_on in self.changes.items():
            kind, _space, name = field.partition(" ")
            if kind in ("controls", "tools"):
                others = [other for other in getattr(step, kind) or () if other != name]
                step = changed(step, {kind: others + [name] * is_on})
            else:
                step = replace(step, tools=None if is_on else ())
        session.draft = draft.with_step(draft.at, step).to_text()

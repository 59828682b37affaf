"""The lesson editor's state. While it is open, the canvas shows one side of one step."""

from playground.errors import InputError
from playground.features.lesson_editor.draft import Draft
from playground.features.lessons import progress
from playground.scene.model import Scene
from playground.scene.record import Name, Record
from playground.session.feature import StateKey
from playground.session.history import Snapshot
from playground.session.state import Session
from playground.text.language import _


class OpenEditor(Record, frozen=True):
    own_scene: Scene  # the user's, which comes back when the editor closes
    own_chosen: tuple[Name, ...]


DRAFT = StateKey("draft", Draft, "browser", is_undone=True)
EDITOR = StateKey("lesson editor", OpenEditor, is_undone=True)


def draft_of(session: Session) -> Draft:
    if (draft := session[DRAFT]) is None:
        raise InputError(_("There is no draft. Choose Make a lesson under Lessons."))
    return draft


def is_open(session: Session) -> bool:
    """It stays open behind a lesson that is being tried."""
    return bool(session[EDITOR] and session[DRAFT])


def show(session: Session, draft: Draft) -> None:
    """Open the editor on this draft, at its own step and side."""
    progress.leave(session)
    session[EDITOR] = session[EDITOR] or OpenEditor(session.scene, session.chosen)
    session[DRAFT], session.notice = draft, None
    session.load(draft.scene())


def close(session: Session) -> None:
    if editor := session[EDITOR]:
        session.load(editor.own_scene)
        session[EDITOR], session.chosen = None, editor.own_chosen


def follow_canvas(session: Session, before: Snapshot) -> None:
    """After each command, write what the canvas shows into the step."""
    if not is_open(session) or progress.running(session):
        return
    draft, earlier = draft_of(session), before.states.get(DRAFT.name)
    if (session.scene is before.scene and draft is earlier) or session.scene == draft.scene():
        return
    if session.scene is before.scene:  # the draft has changed in another tab
        session.replace_scene(draft.scene())
    elif progress.PROGRESS.name in before.states:
        session[EDITOR] = None  # other data have ended a lesson, and are not the step's
    else:
        session[DRAFT] = draft.with_step(draft.at, draft.step.showing(draft.side, session.scene))


def close_for_link(session: Session) -> None:
    """A scene that comes from a link is no part of the draft."""
    if session.parameters.keys() - {"lang", "notation", "layout"}:
        session[EDITOR] = None

"""Saving a session in the browser, and starting from that copy or from the page's address."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from playground.scene import files
from playground.scene.model import Scene
from playground.scene.preferences import Preferences
from playground.scene.record import Name, Record
from playground.scene.settings import Settings
from playground.session.feature import Lifetime
from playground.session.history import History, SavedHistory, Snapshot, UndoStep
from playground.session.hooks import OPEN_ADDRESS
from playground.session.state import AFTER_COMMAND, AFTER_RESTORE, Action, Session
from playground.text.language import NOTATIONS, language_of, writing_for


class SavedSession(Record, frozen=True):
    """What the tab keeps, so that a reload or a restart of the server loses nothing."""

    scene: Scene
    scene_id: int
    preferences: Preferences
    chosen: tuple[Name, ...]
    history: SavedHistory
    states: dict[Name, Any]  # the features' own, by the names of their keys
    lasting: dict[Name, Any]  # those that the browser also keeps once the tab has closed


def saved(session: Session) -> SavedSession:
    def states(lifetime: Lifetime) -> dict[str, Any]:
        return {key.name: session[key] for key in session.state_keys if key.lifetime == lifetime}

    return SavedSession(
        session.scene,
        session.scene_id,
        session.preferences,
        session.chosen,
        session.history.saved(),
        states("tab"),
        states("browser"),
    )


class Restore(Action, frozen=True):
    """Carry on from the tab's copy of an earlier session."""

    saved: SavedSession

    def run(self, session: Session) -> None:
        def typed(step: UndoStep) -> UndoStep:
            return replace(step, snapshot=_checked(session, step.snapshot))

        was = self.saved
        now = _checked(session, Snapshot(was.scene, was.chosen, was.states | was.lasting))
        session.return_to(now)
        session.states = {key: now.states.get(key.name) for key in session.state_keys}
        session.scene_id, session.preferences = was.scene_id, was.preferences
        slots = {slot: step and typed(step) for slot, step in was.history.slots.items()}
        session.history = History.restored(replace(was.history, slots=slots))
        for follow in session.handlers(AFTER_RESTORE):
            follow(session)


class RestoreLasting(Action, frozen=True):
    """Take in what the browser has kept from other tabs, such as a lesson's draft."""

    lasting: dict[Name, Any]

    def run(self, session: Session) -> None:
        before, states = session.snapshot(), _decoded(session, self.lasting)
        for key in session.state_keys:
            if key.lifetime == "browser":
                session[key] = states.get(key.name)
        for follow in session.handlers(AFTER_COMMAND):
            follow(session, before)


def _checked(session: Session, snapshot: Snapshot) -> Snapshot:
    chosen = tuple(name for name in snapshot.chosen if name in Settings.__struct_fields__)
    return Snapshot(snapshot.scene, chosen, _decoded(session, snapshot.states))


def _decoded(session: Session, states: Mapping[str, Any]) -> dict[str, Any]:
    """The features' states from JSON. A damaged one is left out, so that the rest still opens."""
    decoded = {}
    for key in session.state_keys:
        if key.lifetime != "connection" and states.get(key.name) is not None:
            with suppress(msgspec.ValidationError):
                decoded[key.name] = msgspec.convert(states[key.name], key.type, str_keys=True)
    return decoded


class OpenAddress(Action, frozen=True):
    """Open what the page's address names."""

    def run(self, session: Session) -> None:
        parameters = session.parameters
        if language := language_of(parameters.get("lang", "")):
            session.prefer(language=language)
        if parameters.get("notation") in NOTATIONS:
            session.prefer(notation=parameters["notation"])
        if parameters.get("layout") == "canvas":
            session.layout = "canvas"
        with writing_for(session.locale), session.reporting():
            if "scene" in parameters:
                session.load(files.from_link(parameters["scene"]))
            for open_address in session.handlers(OPEN_ADDRESS):
                open_address(session)

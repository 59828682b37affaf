"""The one way to change a session: numbered commands and previews in, frames out.

A WebSocket usually carries these messages (`socket.py`), and otherwise Streamlit does (`page.py`).
"""

import secrets
import threading
from collections.abc import Callable, Iterable
from functools import cache, reduce
from operator import or_
from typing import ClassVar
from weakref import WeakValueDictionary

import msgspec
from msgspec import Raw, Struct

from playground import tables
from playground.errors import InputError
from playground.features.data import presets
from playground.scene.edits import Change
from playground.scene.preferences import Prefer
from playground.scene.presets.loading import LoadPreset
from playground.scene.record import Command, Index, Record
from playground.session.frame import Frame
from playground.session.frame_builder import FrameBuilder
from playground.session.restore import OpenAddress
from playground.session.scheduler import quick_turn
from playground.session.state import Action, Session
from playground.text.language import _, writing_for


class TypedNumber(Command, frozen=True):
    """The text of a number, for the field of another command."""

    command: str
    field: str
    text: str


class QueuedCommand(Record, frozen=True):
    command: Raw
    scene_id: int | None = None  # if given, it is meant for that scene and no other


class Message(Record, frozen=True):
    """The browser sends each command again until its number is acknowledged."""

    visit: str  # the secret
    revision: int
    first: int
    entries: tuple[QueuedCommand, ...] = ()
    preview: QueuedCommand | None = None  # what the hand is shaping
    pointed: Index | None = None  # the point whose tip is wanted


class Reply(Struct, frozen=True):
    visit: str
    serial: int
    revision: int
    acknowledged: int
    frame: Frame


decode_message = msgspec.json.Decoder(Message).decode


def commands() -> list[type[Command]]:
    return [*Change.__subclasses__(), Prefer, LoadPreset, TypedNumber, *Action.__subclasses__()]


@cache
def _decoder() -> "msgspec.json.Decoder[Command]":
    return msgspec.json.Decoder(reduce(or_, commands()))


class Connection:
    """One tab's session, at this end of the protocol. Its Streamlit session keeps it alive."""

    by_secret: ClassVar["WeakValueDictionary[str, Connection]"] = WeakValueDictionary()

    def __init__(self, session: Session) -> None:
        self.secret, self.session = secrets.token_urlsafe(24), session
        self.listeners: set[Callable[[], None]] = set()  # told when background work has news
        listeners = self.listeners
        self._screen = FrameBuilder(session, lambda: _tell(listeners))
        self._last = Message(self.secret, revision=0, first=1)
        self._acknowledged, self._serial, self._lock = 0, 0, threading.Lock()
        Connection.by_secret[self.secret] = self
        OpenAddress().run(session)

    def answer(self, messages: Iterable[Message] = ()) -> Reply:
        """Apply the commands that are new, in order, and make one frame for the result."""
        own = [message for message in messages if message.visit == self.secret]
        is_edit = any(message.entries for message in own)
        with self._lock, quick_turn(is_preview=not is_edit):
            for message in own:
                self._receive(message)
            with writing_for(self.session.reader):
                frame = self._screen.frame(self._preview(), self._last.pointed)
            self._serial += 1
            return Reply(self.secret, self._serial, self._last.revision, self._acknowledged, frame)

    def rest(self) -> None:
        """The visitor has gone, perhaps for good: stop their work and free what is large."""
        with self._lock:
            self._screen.rest()
            self.session.upload = self.session.task = self.session.download = None
        _tell(self.listeners)  # a socket that outlived Streamlit's must ask for its work again

    def _receive(self, message: Message) -> None:
        for number, entry in enumerate(message.entries, message.first):
            if number == self._acknowledged + 1:
                self._acknowledged = number
                if entry.scene_id in (None, self.session.scene_id):
                    self._carry_out(entry.command)
        if message.revision >= self._last.revision:
            self._last = msgspec.structs.replace(message, entries=())

    def _carry_out(self, text: Raw) -> None:
        session = self.session
        with writing_for(session.reader), session.reporting():
            try:
                run(session, _decoder().decode(text))
            except (msgspec.DecodeError, RecursionError) as error:
                why = str(error)[:200]
                raise InputError(_("That change could not be made: {why}.", why=why)) from error

    def _preview(self) -> Change | None:
        entry = self._last.preview
        if entry is None or entry.scene_id != self.session.scene_id:
            return None
        try:
            command = _decoder().decode(entry.command)
        except (msgspec.DecodeError, RecursionError):
            return None
        return command if isinstance(command, Change) else None


def run(session: Session, command: Command) -> None:
    match command:
        case Change():
            session.edit(command)
        case Action():
            command.run(session)
        case Prefer(changes=changes):
            session.prefer(**changes)
        case LoadPreset(preset=name):
            presets.load(session, name)
        case TypedNumber(command=kind, field=field, text=text):
            meant = {"kind": kind, "changes": {field: tables.typed_number(text)}}
            run(session, _decoder().decode(msgspec.json.encode(meant)))


def _tell(listeners: set[Callable[[], None]]) -> None:
    for listener in tuple(listeners):
        listener()

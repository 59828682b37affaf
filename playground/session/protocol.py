"""The one way to change a session: numbered commands and previews in, frames out.

Each host carries these messages in its own way. docs/architecture.md explains the counters.
"""

import secrets
import threading
from collections.abc import Callable, Iterable
from typing import ClassVar
from weakref import WeakValueDictionary

import msgspec
from msgspec import Raw, Struct

from playground.errors import InputError
from playground.scene.edits import Change
from playground.scene.outcome import Outcome
from playground.scene.record import Index, Record
from playground.session.commands import decode, run
from playground.session.frames.builder import FrameBuilder
from playground.session.frames.frame import Frame
from playground.session.frames.scheduler import quick_turn
from playground.session.history import History
from playground.session.restore import OpenAddress
from playground.session.state import Session
from playground.text.language import writing_for


class QueuedCommand(Record, frozen=True):
    command: Raw
    scene_id: int | None = None  # if given, it is meant for that scene and no other


class Message(Record, frozen=True):
    """The browser sends each command again until its number is acknowledged."""

    secret: str
    revision: int
    first: int
    entries: tuple[QueuedCommand, ...] = ()
    preview: QueuedCommand | None = None  # the edit that a gesture would make if it ended now
    pointed: Index | None = None  # the point whose tip is wanted


class Reply(Struct, frozen=True):
    secret: str
    serial: int
    revision: int
    acknowledged: int
    frame: Frame


decode_message = msgspec.json.Decoder(Message).decode


class Connection:
    """One playground's end of the protocol. Its host keeps it alive.

    `on_outcome` is told each time that a committed problem has been solved, and never of a preview.
    """

    by_secret: ClassVar["WeakValueDictionary[str, Connection]"] = WeakValueDictionary()

    def __init__(
        self, session: Session, on_outcome: Callable[[Outcome], None] = lambda outcome: None
    ) -> None:
        self.secret, self.session = secrets.token_urlsafe(24), session
        self.listeners: set[Callable[[], None]] = set()  # told when there is a new frame to ask for
        listeners = self.listeners
        self._frames = FrameBuilder(session, lambda: _notify(listeners))
        self._on_outcome = on_outcome
        self._reported: Outcome | None = None
        self._last = Message(self.secret, revision=0, first=1)
        self._acknowledged, self._serial, self._lock = 0, 0, threading.Lock()
        Connection.by_secret[self.secret] = self
        with session.undo_step():
            OpenAddress().run(session)
        session.history = History()  # there is nothing of the user's to go back to

    def answer(self, messages: Iterable[Message] = ()) -> Reply:
        """Apply the commands that are new, in order, and make one frame for the result."""
        own = [message for message in messages if message.secret == self.secret]
        is_edit = any(message.entries for message in own)
        with self._lock, quick_turn(is_preview=not is_edit):
            for message in own:
                self._receive(message)
            with writing_for(self.session.locale):
                frame = self._frames.frame(self._preview(), self._last.pointed)
            self._serial += 1
            reply = Reply(self.secret, self._serial, self._last.revision, self._acknowledged, frame)
            outcome, earlier = self._frames.committed, self._reported
            self._reported = outcome
        if outcome and (earlier is None or earlier.problem != outcome.problem):
            self._on_outcome(outcome)  # outside the lock, so that it may change the session
        return reply

    def change(self, apply: Callable[[Session], None]) -> None:
        """Change the session from the host's code, as one undo step. Errors reach the caller."""
        with self._lock, writing_for(self.session.locale), self.session.undo_step():
            apply(self.session)
        _notify(self.listeners)

    def rest(self) -> None:
        """The visitor has gone, perhaps for good: stop their work and free what is large."""
        with self._lock:
            self._frames.rest()
            session = self.session
            session.task = session.download = None
            session.states = {k: v for k, v in session.states.items() if k.lifetime != "connection"}
        _notify(self.listeners)  # a socket that outlived Streamlit's must ask for its work again

    def _receive(self, message: Message) -> None:
        session = self.session
        for number, entry in enumerate(message.entries, message.first):
            if number == self._acknowledged + 1:
                self._acknowledged = number
                if entry.scene_id in (None, session.scene_id):
                    with writing_for(session.locale), session.reporting():
                        run(session, decode(session, entry.command))
        if message.revision >= self._last.revision:
            self._last = msgspec.structs.replace(message, entries=())

    def _preview(self) -> Change | None:
        entry = self._last.preview
        if entry is None or entry.scene_id != self.session.scene_id:
            return None
        try:
            command = decode(self.session, entry.command)
        except InputError:  # on release it is refused again, with the reason
            return None
        return command if isinstance(command, Change) else None


def _notify(listeners: set[Callable[[], None]]) -> None:
    for listener in tuple(listeners):
        listener()

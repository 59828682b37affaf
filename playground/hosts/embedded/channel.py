"""Lets any number of displays share one `Connection`, over a host's own messages.

A display is one mounted copy of the front end. A notebook can show a widget twice, and a reload
mounts it again. Each display numbers its commands from 1, so they are renumbered here.
"""

from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from playground.session.frames.json_patch import patch, to_text
from playground.session.protocol import Connection, Message, Reply


class Request(Struct, frozen=True):
    """What a display sends. Without a message, it only asks for a frame."""

    display: str
    serial: int | None = None  # of the last reply that it has
    message: Message | None = None


class Response(Struct, frozen=True):
    """What every display gets."""

    display: str  # the one whose counters the reply holds
    base: int | None  # the serial of the reply that `patch` applies to. None needs no reply.
    patch: Any


class Counters(NamedTuple):
    acknowledged: int = 0
    revision: int = 0


decode_request = msgspec.json.Decoder(Request).decode


class Channel:
    """Answers a `Request` with a `Response`, as JSON. It is not thread-safe."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._counters: dict[str, Counters] = {}
        self._display = ""  # the last one to ask
        self._total = Counters()  # as the connection counts
        self._sent: Reply | None = None

    def answer(self, request: Request | None = None) -> str:
        """The next frame. It goes as a patch if the display that asks has the one before it."""
        commands, message = 0, request and request.message
        self._display = request.display if request else self._display
        own = self._counters.get(self._display, Counters())
        if message and message.secret == self._connection.secret:
            if message.first <= own.acknowledged + 1:
                new = message.entries[own.acknowledged + 1 - message.first :]
                message, commands = replace(message, entries=new), len(new)
            else:  # one before them was lost, and all will come again
                message = replace(message, entries=())
            own = Counters(own.acknowledged + commands, max(own.revision, message.revision))
            self._counters[self._display] = own
        else:
            message = Message(self._connection.secret, revision=0, first=1)
        first = self._total.acknowledged + 1
        self._total = Counters(self._total.acknowledged + commands, self._total.revision + 1)
        reply = self._connection.answer(
            [replace(message, first=first, revision=self._total.revision)]
        )

        earlier, self._sent = self._sent, replace(reply, **own._asdict())
        if earlier and request and request.serial == earlier.serial:
            return to_text(Response(self._display, earlier.serial, patch(earlier, self._sent)))
        return to_text(Response(self._display, None, patch(None, self._sent)))

    def rest(self) -> None:
        """Stop all work and free the last frame, since no display is left."""
        self._connection.rest()
        self._sent = None

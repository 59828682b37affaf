"""A browser tab's end of the protocol, without a browser."""

import html
import re
import threading

import msgspec

from playground.features.installed import APP
from playground.scene.files import to_link
from playground.session.protocol import Connection, Message, QueuedCommand
from playground.session.state import Session
from playground.ui.blocks import BaseBlock, Button, Table, Text


def entry(command, scene_id=None):
    return QueuedCommand(msgspec.Raw(msgspec.json.encode(command)), scene_id)


def new_session(parameters=None, address="", among_copies=False):
    """With the features of the standalone app."""
    return Session(APP, parameters=parameters, address=address, among_copies=among_copies)


class Tab:
    def __init__(self, scene=None, **parameters):
        parameters |= {"scene": to_link(scene)} if scene else {}
        self.connection = Connection(new_session(parameters, "http://localhost:8501/"))
        self.session, self._news = self.connection.session, threading.Event()
        self.connection.listeners.add(self._news.set)
        self.reply = self.connection.answer()

    @property
    def frame(self):
        return self.reply.frame

    @property
    def scene(self):
        return self.session.scene

    def send(self, *commands, scene_id=None, first=None, preview=None):
        entries = tuple(entry(command, scene_id) for command in commands)
        held = preview and entry(preview, self.session.scene_id)
        number = first or self.reply.acknowledged + 1
        message = Message(self.connection.secret, self.reply.revision + 1, number, entries, held)
        self.reply = self.connection.answer([message])
        return self

    def settle(self):
        """Wait for the background work, as the socket does."""
        while self.frame.is_busy:
            assert self._news.wait(60)
            self._news.clear()
            self.reply = self.connection.answer()
        return self

    def press(self, label):
        buttons = (block for block in blocks_in(self.frame) if isinstance(block, Button))
        return self.send(next(button.command for button in buttons if button.label == label))


def blocks_in(part):
    """Every block of a frame or of a list, however deep."""
    if isinstance(part, BaseBlock):
        yield part
    if isinstance(part, msgspec.Struct):
        part = [getattr(part, name) for name in part.__struct_fields__]
    if isinstance(part, list):
        for item in part:
            yield from blocks_in(item)


def text_of(part):
    pieces = []
    for block in blocks_in(part):
        if isinstance(block, Text):
            pieces.append(block.html)
        elif isinstance(block, Table):
            pieces += [cell for row in (block.header, *block.rows) for cell in row]
        else:
            pieces.append(html.escape(getattr(block, "label", "") or getattr(block, "name", "")))
    return html.unescape(re.sub("<[^>]*>", "", " ".join(pieces)))

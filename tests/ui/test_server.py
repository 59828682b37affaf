"""The server's own routes and its sessions, over real sockets on loopback."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.visitor import Visitor
from playground.scene.files import to_json
from playground.scene.presets import first_scene
from tests.support.server import Server

QUESTION = {"scene": json.loads(to_json(first_scene())), "edits": [], "lift": False}


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running
        assert "Traceback" not in running.log()


def ask(server, message, origin=""):
    address = f"ws://localhost:{server.port}/playground/preview"
    with connect(address, origin=server.url[:-1] if origin == "" else origin, proxy=None) as socket:
        socket.send(message)
        return json.loads(socket.recv(timeout=30))


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    listening = {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"}
    assert listening and listening <= {"127.0.0.1", "::1"}


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://localhost:1", "null", None])
def test_the_preview_channel_refuses_a_foreign_origin(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        ask(server, json.dumps(QUESTION), origin)


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (" " * 3_000_000, 1009),
        ("not json", 1007),
        (b"\x00", 1007),
        (json.dumps(QUESTION | {"scene": {}}), 1007),
        (json.dumps(QUESTION | {"edits": [{"kind": "undo"}]}), 1007),
        ('{"scene":' + "[" * 100_000, 1007),
    ],
    ids=["oversized", "text", "binary", "scene", "session command", "deep"],
)
def test_the_preview_channel_refuses_a_bad_message(server, message, code):
    with pytest.raises(ConnectionClosed) as closed:
        ask(server, message)
    assert closed.value.rcvd.code == code


def test_sessions_are_separate_and_a_preview_changes_none(server):
    async def lecture():
        group = [await Visitor(server.port, seed).open() for seed in range(4)]
        for _ in range(3):
            await asyncio.gather(*(visitor.edit() for visitor in group))  # each checks its scene
        cleared = ask(server, json.dumps(QUESTION | {"edits": [{"kind": "clear"}]}))
        assert cleared["frame"]["solved"] == 0
        await asyncio.gather(*(visitor.edit() for visitor in group))
        await asyncio.gather(*(visitor.socket.close() for visitor in group))
        return {json.dumps(visitor.page["scene"]) for visitor in group}

    with ThreadPoolExecutor() as thread:  # Playwright may have an event loop in this one
        assert len(thread.submit(asyncio.run, lecture()).result()) == 4

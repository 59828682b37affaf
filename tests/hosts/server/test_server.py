"""The server's socket and its sessions, over real connections on loopback."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.visitor import Visitor
from scripts import types
from tests.support.server import Server

CLEAR = {"revision": 99, "first": 1, "entries": [{"command": {"kind": "clear"}}]}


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


def aside(coroutine):
    with ThreadPoolExecutor() as thread:  # Playwright may have an event loop in this one
        return thread.submit(asyncio.run, coroutine).result()


def test_the_javascripts_types_are_those_of_the_structs():
    assert types.TARGET.read_text("utf-8") == types.declarations()


def test_it_listens_on_loopback_only(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    listening = {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"}
    assert listening and listening <= {"127.0.0.1", "::1"}


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://localhost:1", "null", None])
def test_the_socket_refuses_a_foreign_origin(server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        ask(server, "{}", origin)


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("not json", 1007),
        (b"\x00", 1007),
        ('{"entries":[{"command":' + "[" * 100_000, 1007),
        (json.dumps(CLEAR | {"visit": "a guess"}), 1008),
        (json.dumps(CLEAR | {"visit": ""}), 1008),
    ],
    ids=["text", "binary", "deep", "wrong secret", "no secret"],
)
def test_the_socket_refuses_a_bad_message(server, message, code):
    with pytest.raises(ConnectionClosed) as closed:
        ask(server, message)
    assert closed.value.rcvd.code == code


def test_no_visitor_can_reach_anothers_scene(server):
    async def lecture():
        group = [await Visitor(server.port, seed).open() for seed in range(4)]
        for _ in range(3):
            await asyncio.gather(*(visitor.edit() for visitor in group))  # each checks its scene
        secrets = [visitor.reply["visit"] for visitor in group]
        for visitor in group:
            assert [secret in json.dumps(visitor.reply) for secret in secrets].count(True) == 1
        # A socket serves the session that it opened with, even given another's secret.
        meddler, victim = group[:2]
        await meddler.socket.send(json.dumps(CLEAR | {"visit": secrets[1], "first": 4}))
        await meddler.socket.wait_closed()
        await victim.edit()
        await asyncio.gather(*(visitor.close() for visitor in group))
        return {json.dumps(visitor.points) for visitor in group}, len(victim.points)

    scenes, count = aside(lecture())
    assert (len(scenes), count) == (4, 60)

"""The server's socket and its sessions, over real connections on loopback."""

import asyncio
import base64
import json
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from benchmarks.visitor import Visitor
from playground.limits import MAX_FILE_BYTES
from playground.scene.files import to_json
from playground.scene.presets.catalogue import PRESETS
from scripts import types

SMALL = PRESETS["by-hand"].scene()
CLEAR = {"revision": 99, "first": 1, "entries": [{"command": {"kind": "clear"}}]}


def ask(server, message, origin=""):
    host = f"localhost:{server.port}"
    origin = f"http://{host}" if origin == "" else origin
    with connect(f"ws://{host}/svm/playground/preview", origin=origin, proxy=None) as socket:
        socket.send(message)
        return json.loads(socket.recv(timeout=30))


def run_in_thread(coroutine):
    with ThreadPoolExecutor() as thread:  # Playwright may have an event loop in this one
        return thread.submit(asyncio.run, coroutine).result()


def test_the_javascripts_types_are_those_of_the_structs():
    assert types.TARGET.read_text("utf-8") == types.declarations()


def test_it_listens_on_loopback_only(app_server):
    sockets = psutil.Process(app_server.process.pid).net_connections()
    listening = {socket.laddr.ip for socket in sockets if socket.status == "LISTEN"}
    assert listening and listening <= {"127.0.0.1", "::1"}


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://localhost:1", "null", None])
def test_the_socket_refuses_a_foreign_origin(app_server, origin):
    with pytest.raises(InvalidStatus, match="403"):
        ask(app_server, "{}", origin)
    assert f"A page at {origin or ''!r} was refused" in app_server.log()


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ("not json", 1007),
        (b"\x00", 1007),
        ('{"entries":[{"command":' + "[" * 100_000, 1007),
        (json.dumps(CLEAR | {"secret": "a guess"}), 1008),
        (json.dumps(CLEAR | {"secret": ""}), 1008),
    ],
    ids=["text", "binary", "deep", "wrong secret", "no secret"],
)
def test_the_socket_refuses_a_bad_message(app_server, message, code):
    with pytest.raises(ConnectionClosed) as closed:
        ask(app_server, message)
    assert closed.value.rcvd.code == code


def test_no_visitor_can_reach_anothers_scene(app_server):
    async def lecture():
        group = [await Visitor(app_server.url, seed).open() for seed in range(4)]
        for _ in range(3):
            await asyncio.gather(*(visitor.edit() for visitor in group))  # each checks its scene
        secrets = [visitor.reply["secret"] for visitor in group]
        for visitor in group:
            assert [secret in json.dumps(visitor.reply) for secret in secrets].count(True) == 1
        # A socket serves the session that it opened with, even given another's secret.
        first, second = group[:2]
        await first.socket.send(json.dumps(CLEAR | {"secret": secrets[1], "first": 4}))
        await first.socket.wait_closed()
        await second.edit()
        await asyncio.gather(*(visitor.close() for visitor in group))
        return {json.dumps(visitor.points) for visitor in group}, len(second.points)

    scenes, count = run_in_thread(lecture())
    assert (len(scenes), count) == (4, 60)


def test_with_the_socket_blocked_the_largest_file_arrives_and_so_does_the_next_edit(app_server):
    async def upload():
        visitor = await Visitor(app_server.url, 0, is_blocked=True).open()
        data = base64.b64encode(to_json(SMALL).ljust(MAX_FILE_BYTES)).decode()
        await visitor.send({"kind": "open", "data": data})
        while len(visitor.points) != len(SMALL.problem.points):
            await visitor.send()
        await visitor.edit()
        await visitor.close()
        return visitor.points

    assert len(run_in_thread(asyncio.wait_for(upload(), 60))) == len(SMALL.problem.points)

"""What the `svm-playground` command does as it starts."""

import asyncio
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest
from websockets.exceptions import InvalidStatus

from benchmarks.visitor import Visitor
from playground.hosts.server.startup import _send_without_delay
from tests.support.server import APP, Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

BROWSER = """#!{python}
import socket, sys
socket.create_connection(("127.0.0.1", {port})).sendall(sys.argv[1].encode())
"""


def test_accepted_connections_send_small_writes_at_once():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        _send_without_delay()
        with socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
            assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_it_opens_a_browser_and_admits_more_than_the_terminals_limit_on_files(
    tmp_path, monkeypatch
):
    async def join(url):
        group = [await Visitor(url, seed).open() for seed in range(15)]  # 75 open files
        await group[-1].edit()
        await asyncio.gather(*(visitor.close() for visitor in group))

    command = ("sh", "-c", 'ulimit -Sn 64 && exec "$@"', "sh", sys.executable, "-m", "playground")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        browser = tmp_path / "browser"
        browser.write_text(BROWSER.format(python=sys.executable, port=listener.getsockname()[1]))
        browser.chmod(0o755)
        monkeypatch.setenv("BROWSER", str(browser))
        listener.settimeout(60)
        with Server("svm", command, headless=False) as server, ThreadPoolExecutor() as thread:
            with listener.accept()[0] as opened:
                assert opened.recv(200).decode() == server.url
            thread.submit(asyncio.run, asyncio.wait_for(join(server.url), 60)).result()
            assert "Traceback" not in server.log()


def test_a_crowd_cannot_use_up_the_files_of_a_class_under_a_low_hard_limit():
    def load_page(server):
        with closing(HTTPConnection("localhost", server.port)) as connection:
            connection.request("GET", "/?lang=IT")
            response = connection.getresponse()
            return response.status, response.getheader("Refresh"), response.read().decode()

    async def crowd(server):
        admitted, waiting = [await Visitor(server.url, seed).open() for seed in range(4)], []
        with pytest.raises(InvalidStatus, match="403"):
            for seed in range(16):
                waiting.append(await Visitor(server.url, seed, is_blocked=True).open())
        assert waiting and not any(visitor.reply for visitor in waiting)
        status, refresh, text = load_page(server)
        assert (status, refresh) == (503, "3") and '<html lang="it">' in text
        await admitted[0].edit()
        await asyncio.gather(*(visitor.close() for visitor in admitted + waiting))
        while load_page(server)[0] != 200:
            await asyncio.sleep(0.05)  # between polls
        for seed in range(20):  # a tab that has left holds no files
            await (await Visitor(server.url, seed, is_blocked=True).open()).close()

    command = ("sh", "-c", 'ulimit -n 64 && exec "$@"', "sh", *APP)
    with Server(command=command) as server, ThreadPoolExecutor() as thread:
        thread.submit(asyncio.run, asyncio.wait_for(crowd(server), 60)).result()
        assert "lowered from 250 to 4" in server.log() and "Traceback" not in server.log()

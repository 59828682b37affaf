"""What the `svm-playground` command does as it starts."""

import asyncio
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.visitor import Visitor
from tests.support.server import Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

BROWSER = """#!{python}
import socket, sys
socket.create_connection(("127.0.0.1", {port})).sendall(sys.argv[1].encode())
"""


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

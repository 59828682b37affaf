"""What one more visitor downloads, and what that costs the server: python -m benchmarks.download

Chromium reaches the server through a relay on loopback, which stands for a slow link. It counts
every byte, those of headers and WebSockets too.
"""

import asyncio
import sys
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Browser, sync_playwright

from tests.support.board import DESKTOP, Board
from tests.support.server import ROOT, Server, launch

BYTES_PER_SECOND = 4_000_000 / 8
ROUND_TRIP_SECONDS = 0.04
VISITORS = 10  # in each round of the CPU measurement
ROUNDS = 3
STREAMLIT = (sys.executable, "-m", "streamlit", "run")
APPS = {"baseline": ROOT / "benchmarks" / "download_baseline.py", "app": ROOT / "app.py"}

NOTE_FIRST_BOUNDARY = """new MutationObserver(() => {
  const canvas = document.querySelector("[data-testid=canvas]");
  if (Number(canvas?.dataset.solvedPoints)) window.firstBoundary ??= Date.now();
}).observe(document, { subtree: true, attributeFilter: ["data-solved-points"] })"""


class SlowLink:
    """A relay to a port. All its connections share one slow line towards the browser."""

    def __init__(self, port: int) -> None:
        self._target, self._line = port, asyncio.Lock()
        self.delivered: list[tuple[float, int]] = []  # when, and how many bytes
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        start = asyncio.start_server(self._connect, "127.0.0.1", 0)
        self._relay = asyncio.run_coroutine_threadsafe(start, self._loop).result()
        self.url = f"http://127.0.0.1:{self._relay.sockets[0].getsockname()[1]}/"

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
        with suppress(ConnectionError):
            await asyncio.gather(self._up(reader, to_server), self._down(from_server, writer))

    async def _up(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer):
            while data := await reader.read(2**16):
                await asyncio.sleep(ROUND_TRIP_SECONDS)
                writer.write(data)

    async def _down(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer):
            while data := await reader.read(2**14):
                async with self._line:
                    await asyncio.sleep(len(data) / BYTES_PER_SECOND)
                if writer.is_closing():
                    return
                writer.write(data)
                self.delivered.append((time.time(), len(data)))


def requested_paths(browser: Browser, server: Server) -> list[str]:
    """All that a first visit asks for over HTTP, Plotly included. This also warms the server."""
    paths = []
    with closing(browser.new_context(**DESKTOP)) as context:
        context.on("request", lambda request: paths.append(request.url))
        Board(context.new_page()).open(server.url).drawn()
    return [urlsplit(url).path for url in paths if url.startswith(server.url)]


def first_boundary(browser: Browser, server: Server) -> tuple[float, float]:
    """Megabytes and seconds until the first boundary is painted, with an empty cache."""
    link = SlowLink(server.port)
    with closing(browser.new_context(**DESKTOP)) as context:
        page = context.new_page()
        page.add_init_script(NOTE_FIRST_BOUNDARY)
        began = time.time()
        page.goto(link.url, wait_until="commit")
        painted = page.wait_for_function("window.firstBoundary", timeout=90_000).json_value() / 1000
    return sum(size for at, size in link.delivered if at <= painted) / 1e6, painted - began


def fetch(server: Server, paths: list[str], etags: dict[str, str]) -> dict[str, str]:
    """Ask for the files as a browser that has these ETags would, and return the new ones."""
    found = {}
    with closing(HTTPConnection("localhost", server.port)) as connection:
        for path in paths:
            known = {"If-None-Match": etags[path]} if etags.get(path) else {}
            connection.request("GET", path, headers={"Accept-Encoding": "gzip", **known})
            response = connection.getresponse()
            response.read()
            if response.status not in (200, 304):
                sys.exit(f"{path} was answered with {response.status}.")
            found[path] = response.getheader("ETag", "")
    return found


def cpu_milliseconds(server: Server, paths: list[str], is_cached: bool) -> float:
    """The server's CPU time for one visitor's files."""
    etags = fetch(server, paths, {}) if is_cached else {}
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    for _ in range(VISITORS):
        fetch(server, paths, etags)
    return 1000 * (sum(process.cpu_times()[:2]) - before) / VISITORS


def main() -> None:
    baseline, app = servers = [Server(command=(*STREAMLIT, script)) for script in APPS.values()]
    with baseline, app:
        with sync_playwright() as playwright:
            browser = launch(playwright)
            paths = [requested_paths(browser, server) for server in servers]
            megabytes, seconds = zip(*(first_boundary(browser, it) for it in servers), strict=True)
        rows = {"MB before the first boundary": megabytes, "seconds to it": seconds}
        for name, is_cached in (("a new visitor's files", False), ("checking them again", True)):
            rounds = [
                [cpu_milliseconds(*pair, is_cached) for pair in zip(servers, paths, strict=True)]
                for _ in range(ROUNDS)
            ]
            rows[f"server CPU for {name}, ms"] = tuple(map(median, zip(*rounds, strict=True)))
    print("| measure | baseline | app | app ÷ baseline |\n|---|---|---|---|")
    for name, (theirs, ours) in rows.items():
        print(f"| {name} | {theirs:.3g} | {ours:.3g} | {ours / theirs:.2f} |")
    print(f"\nA first visit makes {len(paths[1])} requests.")


if __name__ == "__main__":
    main()

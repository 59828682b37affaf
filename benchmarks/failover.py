"""Two copies behind nginx, and one is killed: python -m benchmarks.failover [VISITORS]

Each visitor is a browser that joins by a short address and adds points throughout. They all come
from one IP address. It fails if a point is lost, repeated or out of order.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from playwright.sync_api import Browser, sync_playwright

from playground.features.short_links import store
from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.scene.view import View, Window
from tests.support.board import DESKTOP, Board
from tests.support.server import Server, launch, nginx

ROUNDS = 6  # before the kill, and as many after it
POINTS = Problem(((-2.0, -2.0), (2.0, -2.0)), (-1, 1))
START = Scene(POINTS, View(window=Window(0, 0, 3, 3)))

# Notes, in the page, when each point is clicked and when the server has confirmed it.
WATCH = """() => {
  Object.assign(window, { clicked: [], confirmed: [] });
  const { store } = document.querySelector(".svm-root");
  const count = () => store.confirmed.scene.problem.points.length;
  const first = count();
  addEventListener("pointerup", () => clicked.push(Date.now()), true);
  setInterval(() => { while (confirmed.length < count() - first) confirmed.push(Date.now()); }, 10);
}"""


def open_tab(browser: Browser, url: str) -> Board:
    return Board(browser.new_context(**DESKTOP).new_page()).open(url)


def short_address(browser: Browser, url: str) -> str:
    teacher = open_tab(browser, url).load(START)
    teacher.menu("Share").press("Short address and QR code")
    typed = teacher.dialog.locator(".svm-address").inner_text()
    teacher.page.context.close()
    return f"http://{typed}"


def sockets(copy: Server) -> int:
    connections = psutil.Process(copy.process.pid).net_connections()
    return sum(connection.status == "ESTABLISHED" for connection in connections)


def position(visitor: int, turn: int) -> tuple[float, float]:
    return -1.5 + 0.6 * (turn % ROUNDS), 0.8 * (turn // ROUNDS) + 0.1 * (visitor % 8)


def add_points(boards: list[Board], turns: range) -> None:
    for turn in turns:
        for number, board in enumerate(boards):
            board.click(position(number, turn))
        time.sleep(0.25)


def check(board: Board, number: int) -> None:
    wanted = [*START.problem.points, *(position(number, turn) for turn in range(2 * ROUNDS))]
    points = board.scene().problem.points
    if len(points) != len(wanted) or not np.allclose(points, wanted, atol=0.04):
        sys.exit(f"Visitor {number} has {points}, not {wanted}.")


def watch_sockets(board: Board) -> list[str]:
    """Fills with the sockets that the page opens from now on: none unless its copy dies."""
    opened: list[str] = []
    board.page.on("websocket", lambda socket: opened.append(socket.url))
    return opened


def measure(browser: Browser, url: str, copies: list[Server], count: int) -> None:
    address = short_address(browser, url)
    boards = [open_tab(browser, address) for _ in range(count)]
    reopened = [watch_sockets(board) for board in boards]
    for board in boards:
        board.drawn().page.evaluate(WATCH)
    add_points(boards, range(ROUNDS))
    print(f"Sockets at each copy: {[sockets(copy) for copy in copies]}. The busiest is killed.\n")
    max(copies, key=sockets).stop()
    add_points(boards, range(ROUNDS, 2 * ROUNDS))

    print("| visitor | copy killed | points kept | median wait before, ms | longest after, ms |")
    print("|---" * 5 + "|")
    for number, board in enumerate(boards):
        check(board, number)
        board.page.wait_for_function("confirmed.length === clicked.length")
        waits = board.page.evaluate("confirmed.map((time, k) => time - clicked[k])")
        print(
            f"| {number + 1} | {'yes' if reopened[number] else 'no'} "
            f"| {len(waits)} of {2 * ROUNDS} "
            f"| {np.median(waits[:ROUNDS]):.0f} | {max(waits[ROUNDS:])} |"
        )
    if open_tab(browser, address).scene().problem != START.problem:
        sys.exit("The short address was lost.")
    print("\nThe short address still opens its scene.")


def main(count: int) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ[store.VARIABLE] = str(Path(folder, "addresses.sqlite"))
        with Server() as one, Server() as other, nginx(folder, [one, other]) as url:
            measure(launch(playwright), url, [one, other], count)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4)

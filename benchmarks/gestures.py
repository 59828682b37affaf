"""Real pointer events for Chromium, as fast as a mouse sends them, and what they cost."""

import json
import math
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import psutil
from websockets.sync.client import connect

from playground.scene.model import Scene
from playground.scene.outcome import solve
from tests.support.board import Board
from tests.support.server import Server, free_port

SECONDS = 3
MOUSE_HZ = 125
DEBUGGING_PORT = free_port()

IDLE_RATE = """async () => {
  const began = await new Promise(requestAnimationFrame);
  let [frames, now] = [0, began];
  for (; now - began < 500; frames++) now = await new Promise(requestAnimationFrame);
  return 1000 * frames / (now - began);
}"""
FRAMES = """['canvas', 'view'].map(
  id => +document.querySelector(`[data-testid=${id}]`)?.dataset.frames)"""

Path = tuple[tuple[float, float], Callable[[float], complex]]


class Rates(NamedTuple):
    idle: float  # frames a second
    canvas: float  # solutions a second
    view: float
    server_ms: float  # of CPU, for each solution on the canvas
    page_ms: float


def drag(board: Board, scene: Scene) -> Path:
    """A point on the margin, round a circle of 40 px once a second."""
    start = board.pixel(
        scene.problem.points[solve(scene.problem).solution.categories.index("on_margin")]
    )
    return start, lambda t: 40 * (np.exp(2j * math.pi * t) - 1)


def scrub(board: Board, _: Scene) -> Path:
    """C, to and fro between about 0.3 and 30,000, in a second each way."""
    box = board.page.get_by_label("C", exact=True).bounding_box()
    start = (box["x"] + box["width"] * 0.55, box["y"] + box["height"] / 2)
    return start, lambda t: box["width"] / 6 * math.asin(math.sin(math.pi * t))


def follow(board: Board, server: Server, path: Path) -> Rates:
    """Hold the button and follow a path of time."""
    (start, offset), page = path, board.page
    idle = page.evaluate(IDLE_RATE)
    page.mouse.move(*start)
    page.mouse.down()
    # Playwright waits for each event to be handled, which no mouse does. So speak to Chromium.
    target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]
    address = f"ws://127.0.0.1:{DEBUGGING_PORT}/devtools/page/{target['targetId']}"
    with connect(address, max_queue=None) as chromium:
        before, began = _counts(board, server), time.perf_counter()
        for k in range(SECONDS * MOUSE_HZ):
            time.sleep(max(0, began + k / MOUSE_HZ - time.perf_counter()))
            at = complex(*start) + offset(k / MOUSE_HZ)
            event = {
                "type": "mouseMoved",
                "x": at.real,
                "y": at.imag,
                "button": "left",
                "buttons": 1,
            }
            chromium.send(
                json.dumps({"id": k, "method": "Input.dispatchMouseEvent", "params": event})
            )
        seconds = time.perf_counter() - began
        canvas, view, *cpu = _counts(board, server) - before
    page.mouse.up()
    return Rates(idle, canvas / seconds, view / seconds, *(1000 * np.array(cpu) / max(canvas, 1)))


def _counts(board: Board, server: Server) -> np.ndarray:
    """The page's CPU is that of all Chromium's processes, drawing included."""
    frames = board.page.evaluate(FRAMES)
    browser = [p for p in psutil.Process().children(recursive=True) if "chrom" in p.name()]
    groups = ([psutil.Process(server.process.pid)], browser)
    return np.array([*frames, *(sum(sum(p.cpu_times()[:2]) for p in group) for group in groups)])

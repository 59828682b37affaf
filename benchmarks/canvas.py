"""How live the canvas is, with real pointer events in Chromium: python -m benchmarks.canvas"""

import json
import math
import sys
import time
from collections.abc import Callable
from itertools import product
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright
from websockets.sync.client import connect

from benchmarks.baselines import moons
from playground.scene.files import to_json
from playground.scene.model import Problem, Scene, Settings
from playground.scene.outcome import solve
from tests.support.board import DESKTOP, Board
from tests.support.server import Server, free_port, launch

SETTINGS = {
    "linear": Settings("linear", C=100.0),
    "degree 2": Settings("polynomial", coef0=1.0, C=100.0),
    "RBF": Settings("rbf", C=100.0),
}
SECONDS = 4
CLICKS = 12
MOUSE_HZ = 125
DEBUGGING_PORT = free_port()

IDLE_RATE = """async () => {
  const began = await new Promise(requestAnimationFrame);
  let [frames, now] = [0, began];
  for (; now - began < 1000; frames++) now = await new Promise(requestAnimationFrame);
  return 1000 * frames / (now - began);
}"""
# Lag: from the pointer event behind a solution to the animation frame that paints it.
WATCH_LAG = """async () => {
  const { store } = await import(location.origin + '/playground/static/store.js');
  const causes = new Map();
  let pointerAt = 0;
  window.lags = [];
  for (const type of ['pointermove', 'pointerup'])
    addEventListener(type, event => { pointerAt = event.timeStamp; }, true);
  const note = () => causes.has(store.revision) || causes.set(store.revision, pointerAt);
  for (const type of ['pointermove', 'pointerup', 'input']) addEventListener(type, note);
  new MutationObserver(() => {
    const cause = causes.get(store.shown.revision);
    if (cause) lags.push(performance.now() - cause);
    causes.set(store.shown.revision, 0);
  }).observe(document.querySelector('[data-testid=canvas]'), { attributeFilter: ['data-frames'] });
}"""
# From a click until the page has drawn one point more.
WATCH_CLICK = """count => {
  const before = count();
  window.waited = new Promise(done => addEventListener('pointerup', ({ timeStamp }) => {
    const watch = new MutationObserver(() => count() === before || finish(performance.now()));
    const finish = at => { watch.disconnect(); done(at && at - timeStamp); };
    watch.observe(document.body, { subtree: true, childList: true, attributes: true });
    setTimeout(finish, 4000, null);
  }, { once: true, capture: true }));
}"""
OUR_COUNT = "() => document.querySelector('[data-testid=canvas]').dataset.solvedPoints"
USUAL_COUNT = "() => document.querySelectorAll('.scatterlayer .point').length"


def opened(browser: Browser, server: Server, n: int, name: str) -> tuple[Board, Scene]:
    points, labels = moons(n)
    scene = Scene(Problem.of(points.round(2), labels, SETTINGS[name]))
    board = Board(browser.new_page(**DESKTOP)).open(server.url)
    board.upload("moons.json", to_json(scene))
    board.wait_for(f"scene.problem.points.length === {n}")
    return board.settle(), scene


def gesture(board: Board, start: tuple[float, float], path: Callable[[float], complex]) -> str:
    """Hold the button and follow a path of time, reporting as often as a USB mouse does."""
    page, idle = board.page, board.page.evaluate(IDLE_RATE)
    page.evaluate(WATCH_LAG)
    page.mouse.move(*start)
    page.mouse.down()
    # Playwright waits for each event to be handled, which no mouse does. So speak to Chromium.
    target = page.context.new_cdp_session(page).send("Target.getTargetInfo")["targetInfo"]
    address = f"ws://127.0.0.1:{DEBUGGING_PORT}/devtools/page/{target['targetId']}"
    with connect(address, max_queue=None) as chromium:
        frames, began = board.frames(), time.perf_counter()
        for k in range(SECONDS * MOUSE_HZ):
            time.sleep(max(0, began + k / MOUSE_HZ - time.perf_counter()))
            at = complex(*start) + path(k / MOUSE_HZ)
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
        rate = (board.frames() - frames) / (time.perf_counter() - began)
    lags = np.percentile(page.evaluate("lags"), [50, 95])
    page.mouse.up()
    return f"{rate:.0f} | {rate / idle:.0%} | {lags[0]:.0f} | {lags[1]:.0f}"


def drag(board: Board, scene: Scene) -> str:
    """A point on the margin, round a circle of 40 px once a second."""
    solution = solve(scene.problem).solution
    start = board.pixel(scene.problem.points[solution.categories.index("on_margin")])
    return gesture(board, start, lambda t: 40 * (np.exp(2j * math.pi * t) - 1))


def scrub(board: Board, _: Scene) -> str:
    """C, to and fro between about 0.3 and 30,000, in a second each way."""
    box = board.page.get_by_label("C", exact=True).bounding_box()
    start = (box["x"] + box["width"] * 0.55, box["y"] + box["height"] / 2)
    return gesture(board, start, lambda t: 40 * math.asin(math.sin(math.pi * t)))


def click_times(
    page: Page, count: str, box: dict[str, float], settle: Callable[[], object]
) -> float:
    times = []
    for k in range(CLICKS):
        page.mouse.move(
            box["x"] + box["width"] * (0.25 + 0.04 * k), box["y"] + box["height"] * 0.27
        )
        settle()
        page.evaluate(f"({WATCH_CLICK})({count})")
        page.mouse.down()
        page.mouse.up()
        times.append(page.evaluate("waited"))
    return median(filter(None, times))  # the usual recipe drops a click now and then


def clicks(browser: Browser, server: Server) -> str:
    board, _ = opened(browser, server, 200, "degree 2")
    box = board.canvas.bounding_box()
    ours = click_times(board.page, OUR_COUNT, box | {"y": box["y"] - 100}, board.settle)
    board.page.close()
    with Server(
        command=(sys.executable, "-m", "streamlit", "run", "benchmarks/usual_recipe.py")
    ) as usual:
        page = browser.new_page(**DESKTOP)
        page.goto(usual.url)
        page.wait_for_function(f"({USUAL_COUNT})() === 200")
        box = page.locator(".js-plotly-plot").bounding_box()
        theirs = click_times(page, USUAL_COUNT, box, lambda: page.evaluate(IDLE_RATE))
        page.close()
    return (
        f"Click to boundary: {ours:.0f} ms; the usual recipe {theirs:.0f} ms; {theirs / ours:.1f}×."
    )


def first_boundary(browser: Browser, server: Server) -> str:
    times = []
    for _ in range(3):
        page = browser.new_page(**DESKTOP)  # with an empty cache
        page.goto(server.url, wait_until="commit")
        painted = "document.querySelector('[data-solved-points=\"60\"]') && performance.now()"
        times.append(page.wait_for_function(painted).json_value())
        page.close()
    return f"Opening the URL to the first boundary: {median(times):.0f} ms."


def main() -> None:
    print("| n | kernel | gesture | solutions a second | of the idle rate | lag, ms | 95% |")
    print("|---" * 7 + "|")
    with Server() as server, sync_playwright() as playwright:
        browser = launch(playwright, f"--remote-debugging-port={DEBUGGING_PORT}")
        for n, name, measure in product((200, 1_000), SETTINGS, (drag, scrub)):
            board, scene = opened(browser, server, n, name)
            print(f"| {n:,} | {name} | {measure.__name__} | {measure(board, scene)} |", flush=True)
            board.page.close()
        print(f"\n{clicks(browser, server)}\n{first_boundary(browser, server)}")


if __name__ == "__main__":
    main()

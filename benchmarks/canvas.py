"""How live the page is, in Chromium: python -m benchmarks.canvas [WORD that its rows must have]"""

import sys
from collections.abc import Callable, Iterator
from itertools import product
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.baselines import moons
from benchmarks.gestures import DEBUGGING_PORT, IDLE_RATE, Path, drag, follow, scrub
from playground.scene.model import Scene
from playground.scene.presets.catalogue import PRESETS
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import Source
from tests.support.board import DESKTOP, Board
from tests.support.server import Server, launch

SETTINGS = {
    "linear": Settings("linear", C=100.0),
    "(x·z)²": Settings("polynomial", C=100.0),
    "RBF": Settings("rbf", C=100.0),
}
VIEWS = [
    ("Lift", "Surface"),
    ("Solution", "Numbers"),
    ("Solution", "Probe"),
    ("Multipliers", "KKT"),
    ("Multipliers", "Bars"),
    ("Multipliers", "Table"),
    ("Kernel", "Gram matrix"),
]
CLICKS = 12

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


def scene_of(n: int, kernel: str) -> Scene:
    """A generated preset, so that 2,000 new points are scored in every frame."""
    preset = "rings" if kernel == "(x·z)²" else "moons"
    drawn = PRESETS[preset].scene(n, noise=0.3).under(SETTINGS[kernel])
    return drawn.viewed(source=Source(preset, n, 0.3), probe=(1.0, 1.0))


def cases() -> Iterator[tuple[int, str, str, str, Callable[[Board, Scene], Path]]]:
    for n in (200, 1_000):
        for kernel, gesture in product(SETTINGS, (drag, scrub)):
            yield n, kernel, "Lift", "Explicit map" if kernel == "(x·z)²" else "Space", gesture
        for tab, panel in VIEWS:
            yield n, "RBF", tab, panel, drag
    yield 60, "RBF", "Compare", "Grid", drag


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


def clicks(browser: Browser, board: Board) -> str:
    points, labels = moons(200)
    board.load(Scene(Problem.of(points.round(2), labels, Settings("polynomial", coef0=1, C=100))))
    box = board.canvas.bounding_box()
    ours = click_times(board.page, OUR_COUNT, box | {"y": box["y"] - 120}, board.drawn)
    command = (sys.executable, "-m", "streamlit", "run", "benchmarks/usual_recipe.py")
    with Server(command=command) as usual:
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


def main(words: list[str]) -> None:
    print("| n | kernel | view | gesture | canvas ÷ idle | view ÷ canvas | server, ms | page, ms |")
    print("|---" * 8 + "|")
    with Server() as server, sync_playwright() as playwright:
        browser = launch(playwright, f"--remote-debugging-port={DEBUGGING_PORT}")
        board = Board(browser.new_page(**DESKTOP)).open(server.url)
        for n, kernel, tab, panel, gesture in cases():
            name = f"| {n:,} | {kernel} | {tab}: {panel} | {gesture.__name__} |"
            if all(word in name for word in words):
                scene = scene_of(n, kernel).viewed(tab=tab, panel=panel)
                idle, canvas, view, *cpu = follow(
                    board.load(scene).drawn(), server, gesture(board, scene)
                )
                shares = f"{canvas / idle:.0%} | {view / canvas:.0%}"
                print(f"{name} {shares} | {cpu[0]:.1f} | {cpu[1]:.1f} |", flush=True)
        if not words:
            print(f"\n{clicks(browser, board)}\n{first_boundary(browser, server)}")


if __name__ == "__main__":
    main(sys.argv[1:])

"""A drag in a notebook and in a Streamlit script, beside the app: python -m benchmarks.hosts"""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.baselines import moons
from benchmarks.gestures import DEBUGGING_PORT, drag, follow
from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from tests.support.board import Board
from tests.support.jupyter import EmbeddedBoard, Notebook, jupyterlab
from tests.support.server import ROOT, Server, launch

ROUNDS = 3
SCREEN = {"viewport": {"width": 1280, "height": 900}}
POINTS, LABELS = moons(200)
ARGUMENTS = f"{POINTS.tolist()}, {LABELS.tolist()}, playground.RBF(1), 100"
CELL = f"import playground\nplayground.widget({ARGUMENTS})"
SCRIPT = f"""import streamlit as st
import playground.streamlit
st.set_page_config(layout="wide")
playground.streamlit.show({ARGUMENTS})"""


def boards(browser: Browser, app: Server, folder: Path, stack: ExitStack) -> Iterator[Board]:
    """The same scene in the app, in JupyterLab and in a script."""
    scene = Scene(Problem.of(POINTS, LABELS, Settings("rbf", C=100))).fitted()
    yield Board(browser.new_page(**SCREEN)).open(app.url).load(scene).drawn()

    address = stack.enter_context(jupyterlab(folder))
    notebook = Notebook(browser.new_page(**SCREEN), address, folder / "drag.ipynb", [CELL])
    notebook.run(0)
    yield notebook.playground(0).drawn()

    (script := folder / "script.py").write_text(SCRIPT)
    flags = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false")
    command = (sys.executable, "-m", "streamlit", "run", script, *flags)
    page = browser.new_page(**SCREEN)
    page.goto(stack.enter_context(Server(command=command, cwd=folder)).url)
    yield EmbeddedBoard(page.locator("body")).drawn()


def main() -> None:
    os.environ["PYTHONPATH"] = str(ROOT)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        app, playwright = stack.enter_context(Server()), stack.enter_context(sync_playwright())
        browser = launch(playwright, f"--remote-debugging-port={DEBUGGING_PORT}")
        hosts = list(boards(browser, app, folder, stack))
        rates: list[list[float]] = [[] for _ in hosts]
        for _ in range(ROUNDS):  # in turns, so that a drift in speed touches them all
            for board, own in zip(hosts, rates, strict=True):
                board.page.bring_to_front()
                own.append(follow(board.drawn(), app, drag(board, board.scene())).canvas)
        browser.close()
    print("| host | solutions painted a second | ÷ the app's |\n|---|---|---|")
    for name, own in zip(("app", "notebook", "script"), rates, strict=True):
        print(f"| {name} | {median(own):.0f} | {median(own) / median(rates[0]):.2f} |")


if __name__ == "__main__":
    main()

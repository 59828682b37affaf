"""`playground.streamlit.show` in somebody's own script, under a plain `streamlit run`."""

import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from playground import RBF, fit
from tests.support.jupyter import EmbeddedBoard
from tests.support.server import ROOT, Server

TALL = {"viewport": {"width": 1280, "height": 1000}}
TWO_PLAYGROUNDS = """
import time
import streamlit as st
from playground.streamlit import show

st.session_state.runs = st.session_state.get("runs", 0) + 1
points, labels = [(-2, -2), (-1, 1), (1, -1), (2, 2)], [0, 0, 1, 1]
st.text_input("Notes")
st.button("Again")
left, right = st.columns(2)
with left:
    first = show(points, labels, key="first")
with right.expander("More points", expanded=True), st.container(key="other"):
    second = show(points, labels, views=["Path"])
time.sleep(0.3)  # the rest of a slow script, during which clicks arrive
st.text(f"Sizes {len(first.points)} {len(second.points)}")
st.text(f"Runs {st.session_state.runs}")
"""


@contextmanager
def running(script, folder, monkeypatch, *flags):
    """From a folder that has none of our settings."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    quiet = ("--server.address=127.0.0.1", "--browser.gatherUsageStats=false", *flags)
    command = (sys.executable, "-m", "streamlit", "run", script, *quiet)
    with Server(command=command, cwd=folder) as server:
        yield server
        assert "Traceback" not in server.log()


def test_the_example_follows_its_widgets_and_the_canvas(new_board, tmp_path, monkeypatch):
    page = new_board(TALL).page
    script = ROOT / "examples" / "streamlit_script.py"
    with running(script, tmp_path, monkeypatch, "--theme.base=dark") as server:
        page.goto(server.url)
        board = EmbeddedBoard(page.locator(".st-key-rings")).settle()
        expect(board.root).to_have_attribute("data-svm-dark", "")
        board.click((1.5, 1.5))
        expect(page.get_by_role("heading", name="of the 8 points")).to_be_visible()

        page.get_by_test_id("stRadio").get_by_text("RBF").click()
        page.wait_for_function(
            "document.querySelector('.svm-root').store.confirmed.scene.problem.settings.kernel"
            " === 'rbf'"
        )
        problem = board.scene().problem
        count = (fit(problem.points, problem.labels, RBF(0.5), 10).multipliers > 0).sum()
        expect(page.get_by_role("heading", name=f"{count} of the 8 points")).to_be_visible()
        expect(page.get_by_test_id("stDataFrame")).to_be_visible()
        expect(page.get_by_test_id("stPlotlyChart")).to_be_visible()
        page.close()


def test_two_playgrounds_in_a_slow_script(new_board, tmp_path, monkeypatch):
    page = new_board(TALL).page
    (script := tmp_path / "script.py").write_text(TWO_PLAYGROUNDS)
    with running(script, tmp_path, monkeypatch) as server:
        page.goto(server.url)
        first, second = (EmbeddedBoard(page.locator(f".st-key-{k}")) for k in ("first", "other"))
        runs = page.get_by_text("Runs")
        expect(runs).to_have_text("Runs 1")
        first.settle(), second.settle()
        assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == "16px"

        # A drag shows solutions as it goes, and reruns the script once, when it ends.
        frames = first.frames()
        first.hold((2, 2), (1, 2))
        expect(first.canvas).not_to_have_attribute("data-frames", str(frames))
        expect(runs).to_have_text("Runs 1")
        page.mouse.up()
        expect(runs).to_have_text("Runs 2")

        # Clicks during a rerun all count, and edits outlive one.
        for x in (-1, -0.5, 0, 0.5, 1):
            first.click((x, -2))
        page.get_by_role("button", name="Again").click()
        second.click((0, 2))
        expect(page.get_by_text("Sizes")).to_have_text("Sizes 9 5")

        # Undo belongs to whatever has the focus, and Streamlit's own keys do not fire inside.
        page.get_by_label("Notes").press("Control+z")
        second.canvas.focus()
        page.keyboard.press("c")
        page.keyboard.press("Control+z")
        expect(page.get_by_text("Sizes")).to_have_text("Sizes 9 4")
        expect(page.get_by_role("dialog")).to_have_count(0)
        expect(second.drawn().view.locator(".js-plotly-plot").first).to_be_visible()
        page.close()

"""The widget in real JupyterLab. One walk covers it, since JupyterLab is slow to start."""

from playwright.sync_api import expect

from tests.support.jupyter import Notebook, jupyterlab

CELLS = [
    """import gc, threading, playground
from ipywidgets.widgets.widget import _instances
points, labels = [(-2, -2), (-1, 1), (1, -1), (2, 2)], ["cat", "cat", "dog", "dog"]""",
    """first = playground.widget(points, labels)
seen = []
first.observe(lambda change: seen.append(change.new and len(change.new.slacks)), "solution")
first""",
    """second = playground.widget(points, labels, playground.RBF(0.5), views=["Path", "Kernel"])
second""",
    "first",
]
COUNTS = "gc.collect(); print(len(_instances))"
NODES = "document.querySelectorAll('.svm-root, #svm-plotly, .svm-embedded style').length"


def test_a_lab_in_jupyterlab(new_board, tmp_path):
    page, hosts = new_board({"viewport": {"width": 1280, "height": 900}}).page, set()
    page.on("request", lambda request: hosts.add(request.url.removeprefix("blob:").split("/")[2]))
    with jupyterlab(tmp_path) as address:
        notebook = Notebook(page, address, tmp_path / "lab.ipynb", CELLS)
        for cell in range(3):
            notebook.run(cell)
        first, second = notebook.playground(1), notebook.playground(2)

        # The attributes follow a click, a drag, the kernel, C and Undo, in this widget alone.
        first.click((0, 2))
        expect(first.canvas).to_have_attribute("data-solved-points", "5")
        first.drag((0, 2), (1, 1))
        moved = list(first.scene().problem.points[4])
        assert abs(moved[0] - 1) < 0.05
        assert notebook.printed("print(first.points[4].tolist(), first.labels[4], seen)") == (
            f"{moved} dog [5, 5]"
        )
        first.press("RBF")
        first.type("C", "25")
        first.settle()
        same = "playground.fit(first.points, first.labels, playground.RBF(1), 25)"
        assert notebook.printed(f"print(abs({same}.bias - first.solution.bias) < 1e-6)") == "True"
        first.press("Undo")
        first.settle()
        assert notebook.printed("print(first.solution.C, len(second.points))") == "1.0 4"
        expect(first.tab("Multipliers").view).to_have_attribute("data-view", "Multipliers")
        expect(second.root.get_by_role("tab")).to_have_text(["Path", "Kernel"])
        expect(second.drawn().view.locator(".js-plotly-plot").first).to_be_visible()

        # These keys would insert, delete and convert cells. Control+Z is the playground's own.
        first.canvas.focus()
        for key in ("a", "b", "d", "d", "m", "x", "Control+z"):
            page.keyboard.press(key)
        assert first.scene().problem.settings.kernel == "linear"
        expect(page.locator(".jp-Notebook .jp-CodeCell")).to_have_count(len(CELLS))

        # Python redraws it, in both of its displays, and either display can edit it.
        notebook.run(3)
        again = notebook.playground(3)
        assert notebook.printed("first.points = points[1:]; first.labels = labels[1:]") == ""
        for board, point, count in ((again, (0, 1), "4"), (first, (0, -1), "5")):
            expect(board.canvas).to_have_attribute("data-solved-points", str(int(count) - 1))
            board.click(point)
            expect(board.canvas).to_have_attribute("data-solved-points", count)

        before = notebook.printed(COUNTS), page.evaluate(NODES)
        for _ in range(3):
            notebook.run(2)
            notebook.playground(2)
        assert (notebook.printed(COUNTS), page.evaluate(NODES)) == before

        notebook.command("docmanager:save")
        saved = (tmp_path / "lab.ipynb").read_text()
        assert "_esm" in saved and len(saved) < 50_000

        page.reload()
        notebook.wait_for_kernel()
        notebook.playground(1).click((0.5, 0))
        expect(first.canvas).to_have_attribute("data-solved-points", "6")
        assert hosts == {address.split("/")[2]}
        page.close()  # before its server goes

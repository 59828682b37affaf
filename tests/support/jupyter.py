"""JupyterLab on loopback, and a playground that is one of several on somebody else's page."""

import json
import os
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import nbformat
from playwright.sync_api import expect

from tests.support.board import TWO_FRAMES, Board
from tests.support.server import ROOT, free_port

SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false"},
    "@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True},
}
PANEL = "jupyterapp.shell.currentWidget"

# Runs code in the notebook's kernel, and gives what it printed, or its error.
EVALUATE = f"""async (code) => {{
  let printed = "";
  const future = {PANEL}.sessionContext.session.kernel.requestExecute({{ code }});
  future.onIOPub = ({{ content }}) => (printed += content.text ?? content.evalue ?? "");
  await future.done;
  return printed.trim();
}}"""


@contextmanager
def jupyterlab(folder):
    """Serves the folder, with no settings of the user's and no look-ups. Yields its address."""
    port, token = free_port(), os.urandom(12).hex()
    with tempfile.TemporaryDirectory() as home, Path(home, "log").open("w+") as log:
        for plugin, settings in SETTINGS.items():
            path = Path(home, "settings", f"{plugin}.jupyterlab-settings")
            path.parent.mkdir(parents=True)
            path.write_text(json.dumps(settings))
        own = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR")
        environment = os.environ | {name: f"{home}/{name}" for name in own}
        environment |= {"JUPYTERLAB_SETTINGS_DIR": f"{home}/settings", "PYTHONPATH": str(ROOT)}
        command = [
            *(sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"),
            *("--ip=127.0.0.1", f"--port={port}", f"--IdentityProvider.token={token}"),
            "--expose-app-in-browser",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--ServerApp.jpserver_extensions=jupyter_lsp=False",
        ]
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
        try:
            _wait_for(f"http://127.0.0.1:{port}/api", process, log)
            yield f"http://127.0.0.1:{port}/doc/tree/{{}}?token={token}"
        finally:
            process.terminate()  # which also ends its kernels
            process.wait()


def _wait_for(address, process, log):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError):
            return direct.open(address, timeout=1).close()
        time.sleep(0.1)  # between polls
    log.seek(0)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read()}")


class Notebook:
    """A new notebook with these cells, open in a browser's tab."""

    def __init__(self, page, address, path, cells):
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        cells = list(map(nbformat.v4.new_code_cell, cells))
        nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), path)
        self.page, self.cells = page, page.locator(".jp-Notebook .jp-Cell")
        page.goto(address.format(path.name))
        self.wait_for_kernel()

    def wait_for_kernel(self):
        status = f"window.{PANEL.replace('.', '?.')}?.sessionContext?.session?.kernel?.status"
        self.page.wait_for_function(f"{status} === 'idle'", timeout=120_000)

    def command(self, name, **arguments):
        run = "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(run, [name, arguments])

    def run(self, cell):
        self.page.evaluate(f"{PANEL}.content.activeCellIndex = {cell}")
        self.command("notebook:run-cell")

    def printed(self, code):
        return self.page.evaluate(EVALUATE, code)

    def playground(self, cell):
        return EmbeddedBoard(self.cells.nth(cell)).settle()


class EmbeddedBoard(Board):
    """The playground inside this part of a page."""

    def __init__(self, part):
        super().__init__(part.page)
        self.root = part.locator(".svm-root")
        self.canvas, self.status, self.view = map(
            self.root.get_by_test_id, ("canvas", "status", "view")
        )

    def settle(self, condition=".svm-page[data-settled=true]"):
        for _ in range(2):
            self.page.evaluate(TWO_FRAMES)
            expect(self.root.locator(condition)).to_be_attached(timeout=60_000)
        return self

    def drawn(self):
        return self.settle(".svm-page[data-settled=true]:not(:has(.svm-painted))")

    def saved(self):
        return self.root.evaluate("root => root.store.confirmed.scene")

    def pixel(self, point):
        self.canvas.scroll_into_view_if_needed()
        return super().pixel(point)

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def type(self, name, text):
        box = self.root.get_by_label(f"{name}, typed", exact=True)
        box.fill(text)
        box.press("Enter")

    def tab(self, name):
        self.root.get_by_role("tab", name=name).click()
        return self.settle()

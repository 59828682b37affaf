"""The built wheel, away from the checkout, is the same app."""

import os
import subprocess
import sys

from playground.scene.presets.loading import first_scene
from tests.support.server import ROOT, Server


def test_the_wheel_opens_the_same_page_with_the_same_theme(new_board, tmp_path, monkeypatch):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path / "site", ROOT], check=True)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    script = next((tmp_path / "site").glob("*/svm-playground" + ".exe" * (os.name == "nt")))
    with Server(command=(script,), cwd=tmp_path) as server:
        board = new_board().open(server.url)
        assert board.scene() == first_scene()
        assert board.view.evaluate("view => getComputedStyle(view).color") == "rgb(22, 25, 31)"
        board.open(server.url + "?lesson=gravity")
        assert board.scene().view.axis_names == ("mass m₁", "distance r")

"""The manual's recipes work as printed, and a feature can be deleted, in a scratch copy."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support.server import ROOT

TRY_THE_RECIPES = """
import contextlib, io, json, pathlib
import numpy as np
from sklearn.svm import SVC
from playground.cli.fit import run_fit
from playground.scene.edits import Configure, Pin, SetView
from playground.scene.files import from_json, to_json
from playground.scene.preferences import Prefer
from playground.scene.presets.loading import preset_scene
from playground.views.tabs import TABS
from tests.support.tab import Tab, text_of

tab = Tab(preset_scene("moons", 10)).send(Prefer({"menu": "more"}))
assert "'Cauchy'" in repr(tab.frame.controls)
tab.send(Configure({"kernel": "cauchy"}), Pin(), Configure({"sigma": 2})).settle()
assert "σ, typed" in text_of(tab.frame.controls) and tab.frame.solved == 10
assert "pinned: σ = 1" in text_of(tab.frame.canvas)
assert from_json(to_json(tab.scene)) == tab.scene
for name, view in TABS.items():
    for panel in view.panels:
        words = text_of(tab.send(SetView({"tab": name, "panel": panel})).settle().frame.pane)
        assert "went wrong" not in words
        assert (name, panel) != ("Compare", "Grid") or "σ =" in " ".join(words.split())

points, labels = tab.scene.problem.arrays()
gram = 1 / (1 + ((points[:, None] - points) ** 2).sum(axis=2) / 4)
total = np.abs(SVC(kernel="precomputed", C=10, tol=1e-9).fit(gram, labels).dual_coef_).sum()
tab.send(SetView({"tab": "Multipliers", "panel": "Total"}))
assert f"is {total:.2f}" in text_of(tab.frame.pane)
assert "is 0.00" in text_of(tab.send(SetView({"signed_total": True})).frame.pane)
assert np.array_equal(tab.press("Mirror").scene.problem.points, points * [-1, 1])

pathlib.Path("moons.json").write_bytes(to_json(preset_scene("moons", 10)))
with contextlib.redirect_stdout(io.StringIO()) as printed:
    run_fit(["moons.json", "--kernel", "cauchy", "--sigma", "2", "--json"])
assert abs(sum(json.loads(printed.getvalue())["multipliers"]) - total) < 1e-3
"""

TRY_WITHOUT_THE_EDITOR = """
import playground.hosts.server.page
from playground.features.lessons.commands import StartLesson
from playground.scene.preferences import Prefer
from tests.support.tab import Tab, text_of

tab = Tab().send(Prefer({"menu": "lessons"}))
assert "What C does" in text_of(tab.frame.header) and "Make a" not in text_of(tab.frame.header)
assert "Reveal" in text_of(tab.send(StartLesson("kkt")).settle().frame.card)
"""


@pytest.fixture
def package(tmp_path):
    shutil.copytree(ROOT / "tests" / "support", tmp_path / "tests" / "support")
    return shutil.copytree(ROOT / "playground", tmp_path / "playground")


def insert(path, after, addition):
    """On the line below the first match."""
    text = path.read_text("utf-8")
    end = text.index("\n", re.search(after, text, re.MULTILINE).end()) + 1
    path.write_text(text[:end] + addition + text[end:], "utf-8")


def run(package, script):
    result = subprocess.run([sys.executable, "-c", script], cwd=package.parent, capture_output=True)
    assert result.returncode == 0 and b"Traceback" not in result.stderr, result.stderr.decode()


def test_a_kernel_with_a_parameter_a_panel_with_a_control_and_a_feature(package):
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    kernel, spec, field, panel, line, feature = re.findall("```python\n(.*?)```", manual, re.DOTALL)
    with (package / "maths/kernels.py").open("a", encoding="utf-8") as file:
        file.write(f"\n\n{kernel}")
    specs, tab = package / "scene/specs/kernels.py", package / "views/multipliers/tab.py"
    insert(specs, "^from ", "from playground.maths.kernels import Cauchy\n")
    insert(specs, "^KERNELS = ", spec)

    insert(package / "scene/view.py", "^    first_row", field)
    (tab.parent / "total.py").write_text(panel, "utf-8")
    insert(tab, "^from .*[^(]$", "from playground.views.multipliers import total\n")
    insert(tab, r"^TAB = [^{]*\{", line)

    (package / "features/mirror").mkdir()
    (package / "features/mirror/feature.py").write_text(feature, "utf-8")
    insert(package / "features/installed.py", "^APP = ", '    "mirror",\n')
    run(package, TRY_THE_RECIPES)


def test_a_feature_is_its_folder_and_one_line(package):
    shutil.rmtree(package / "features/lesson_editor")
    listed = package / "features/installed.py"
    listed.write_text(listed.read_text("utf-8").replace('    "lesson_editor",\n', ""), "utf-8")
    run(package, TRY_WITHOUT_THE_EDITOR)


def test_a_parameter_cannot_take_another_kernels_field(package):
    specs = package / "scene/specs/kernels.py"
    specs.write_text(
        specs.read_text("utf-8").replace('saved_as="rbf_gamma"', 'saved_as=""'), "utf-8"
    )
    with pytest.raises(AssertionError, match="Two parameters are saved as gamma"):
        run(package, "import playground.scene.settings")

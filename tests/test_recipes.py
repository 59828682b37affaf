"""The manual's recipes for a kernel and a view work as printed, in a scratch copy."""

import re
import shutil
import subprocess
import sys

from tests.support.server import ROOT

TRY_OUT = """
import numpy as np
from sklearn.svm import SVC
from playground import views
from playground.scene.edits import Configure, Look
from playground.scene.outcome import solve
from playground.scene.preferences import Prefer
from playground.scene.sources import preset_scene
from tests.support.tab import Tab, text_of

tab = Tab(preset_scene("moons", 10)).send(Prefer({"menu": "more"}))
assert "'Cauchy'" in repr(tab.frame.controls)
tab.send(Configure({"kernel": "cauchy", "rbf_gamma": 2})).settle()
assert "1/(1 + 2 ‖x − z‖²)" in text_of(tab.frame.controls) and tab.frame.solved == 10
outcome = solve(tab.scene.problem)
for name, view in views.TABS.items():
    for panel in view.panels:
        assert text_of(views.show(outcome, tab.scene.viewed(tab=name, panel=panel).view))
gram = 1 / (1 + 2 * ((outcome.points[:, None] - outcome.points) ** 2).sum(axis=2))
total = np.abs(SVC(kernel="precomputed", C=10, tol=1e-9).fit(gram, outcome.labels).dual_coef_).sum()
assert f"{total:.3g}" in text_of(tab.send(Look({"tab": "Total"})).settle().frame.pane)
"""


def test_a_kernel_is_one_class_and_one_entry_and_a_view_one_module_and_one_line(tmp_path):
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    kernel, entry, view = re.findall("```python\n(.*?)```", manual, re.DOTALL)
    package = shutil.copytree(ROOT / "playground", tmp_path / "playground")
    shutil.copytree(ROOT / "tests" / "support", tmp_path / "tests" / "support")
    for name, addition in {
        "maths/kernels.py": kernel,
        "scene/kernels.py": f"from playground.maths.kernels import Cauchy\n{entry}",
        "views/total.py": view,
        "views/__init__.py": 'from playground.views import total\nTABS["Total"] = total.TAB',
    }.items():
        with (package / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{addition}\n")
    run = subprocess.run([sys.executable, "-c", TRY_OUT], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stderr.decode()

"""What `import playground` loads, and what it says when an extra is missing."""

import subprocess
import sys

SCRIPT = """
import sys
import playground

heavy = {"streamlit", "sklearn", "anywidget", "plotly", "pandas", "playground.figures"}
assert not heavy & set(sys.modules), heavy & set(sys.modules)
points, labels = [(0, 0), (1, 1)], [-1, 1]
playground.plot(playground.fit(points, labels), "lift")
playground.plot(playground.check(points, labels, [1, 1]))
assert not {"streamlit", "sklearn", "anywidget"} & set(sys.modules)

sys.modules["sklearn"] = sys.modules["anywidget"] = None  # as if they were not installed
try:
    import playground.sklearn
except ImportError as error:
    print(error)
try:
    playground.widget()
except ImportError as error:
    print(error)
"""


def test_nothing_heavy_is_loaded_and_a_missing_extra_is_named():
    run = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert 'pip install "svm-playground[sklearn]"' in run.stdout
    assert 'pip install "svm-playground[notebook]"' in run.stdout

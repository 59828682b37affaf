"""The lab's notebook runs, and its copy with gaps is up to date."""

import nbformat
from nbclient import NotebookClient

from scripts.lab_notebook import GAP, SOLVED, WITH_GAPS, with_gaps
from tests.support.server import ROOT

VERDICTS = """
assert dual_report and bias_report and kernel_report and svc_report
assert tutorial_report.mistake == "mean_over_support"
assert difference < 5e-3
"""


def test_the_solved_lab_runs_and_earns_its_ticks(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    notebook = nbformat.read(SOLVED, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(VERDICTS))
    NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("application/vnd.plotly.v1+json" in o.get("data", {}) for o in outputs) == 3
    assert not [output for output in outputs if output.get("name") == "stderr"]


def test_the_lab_with_gaps_is_made_from_the_solved_one():
    notebook = nbformat.read(WITH_GAPS, as_version=4)
    assert notebook.cells == with_gaps().cells
    code = "".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    assert code.count(GAP) == 5 and "np.outer" not in code

"""Write the lab's notebook with gaps from the solved one: python -m scripts.lab_notebook"""

import re
from pathlib import Path

import nbformat

EXAMPLES = Path(__file__).parents[1] / "examples"
SOLVED, WITH_GAPS = EXAMPLES / "lab_solved.ipynb", EXAMPLES / "lab.ipynb"
SOLUTION = re.compile(r"# BEGIN SOLUTION.*?# END SOLUTION", re.DOTALL)
GAP = 'raise NotImplementedError("Write your code in place of this line.")'


def with_gaps() -> nbformat.NotebookNode:
    """The solved notebook without its solutions, and without outputs that would give them away."""
    notebook = nbformat.read(SOLVED, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(source=SOLUTION.sub(GAP, cell.source), outputs=[], execution_count=None)
    notebook.metadata.pop("widgets", None)
    return notebook


if __name__ == "__main__":
    nbformat.write(with_gaps(), WITH_GAPS)

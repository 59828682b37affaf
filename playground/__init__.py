"""Support vector machines whose every answer is checked against the KKT conditions.

`fit` trains one, `check` judges your own λ and b, and `plot` draws either. These names,
`playground.sklearn` and `playground.streamlit` are the public interface. The rest is internal.
"""

from typing import TYPE_CHECKING

from playground.api.check import check
from playground.api.report import Report
from playground.errors import InputError, NotSeparableError, SolverLimitError
from playground.maths.kernels import RBF, Linear, Polynomial
from playground.maths.solution import Solution
from playground.solver.fit import fit

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

__all__ = [
    "RBF",
    "InputError",
    "Linear",
    "NotSeparableError",
    "Polynomial",
    "Report",
    "Solution",
    "SolverLimitError",
    "check",
    "fit",
    "plot",
]


def plot(solution: Solution | Report, view: str = "canvas") -> "Figure":
    """Draw a solution as the page does, or draw a checked answer beside the optimum.

    Args:
        solution: What `fit`, `check` or `playground.sklearn.from_svc` returned, or a fitted
            `playground.sklearn.SVM`. A DataFrame's column names and the classes' names are shown.
        view: One of the following. A report has only "canvas" and "multipliers".
            "canvas": the points, the boundary and the margins.
            "lift": this kernel's feature space, projected to 3-D, where height is y(x)/‖w‖.
            "surface": the decision function y(x) over the points.
            "map": the points at (x₁², √2 x₁x₂, x₂²), with the plane if the kernel is (γ x·z)².
                Points with one coordinate go to (x, x²).
            "multipliers": λ as bars.
            "gram": the Gram matrix, with the points sorted by class.
            The last two take any number of coordinates, and the others one or two.

    Returns:
        A Plotly figure. A notebook displays it, and in a script `figure.show()` does.

    Raises:
        InputError: There is no such view, or the points have too many coordinates for it.
    """
    from playground.api.plots import dispatch  # Plotly is slow to import

    return dispatch.plot(solution, view)

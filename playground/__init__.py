"""Support vector machines whose every answer is checked against the KKT conditions.

`fit` trains one, `check` judges your own λ and b, `plot` draws either, and `widget` puts the
playground in a notebook. These names, `playground.sklearn` and `playground.streamlit` are the
public interface. The rest is internal.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from playground.api.check import check
from playground.api.report import Report
from playground.errors import InputError, NotSeparableError, SolverLimitError
from playground.maths.kernels import RBF, Kernel, Linear, Polynomial
from playground.maths.solution import Solution
from playground.solver.fit import LINEAR, fit

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from playground.hosts.embedded.notebook import PlaygroundWidget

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
    "widget",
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


def widget(
    points: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    kernel: Kernel = LINEAR,
    C: float = 1.0,
    *,
    views: Sequence[str] | None = None,
) -> "PlaygroundWidget":
    """Make a playground for a notebook. It needs the extra `notebook`.

    Args:
        points: An n×2 table of numbers. Without points and labels, the canvas starts empty.
        labels: One label a point, with two different values, as for `fit`.
        kernel: `Linear()`, `Polynomial(...)` or `RBF(...)`.
        C: The price of slack, greater than 0. `math.inf` is the hard margin.
        views: The tabs to offer, from "Lift", "Compare", "Multipliers", "Solution", "Kernel",
            "Path" and "Perceptron". None is all of them, and [] leaves the canvas and its controls.

    Returns:
        An anywidget. Its three attributes follow each finished edit, and can be observed:
            `points`: an n×2 array. Assign to it to redraw the canvas.
            `labels`: an array of your own labels. Assign to it too if the number of points changes.
            `solution`: a `Solution`, or None where there is none, as with one class.

    Raises:
        InputError: An argument is not valid. The message says which, and why.
    """
    from playground.hosts.embedded.embedded_session import Arguments
    from playground.hosts.embedded.notebook import PlaygroundWidget

    return PlaygroundWidget(Arguments.of(points, labels, kernel, C, views))

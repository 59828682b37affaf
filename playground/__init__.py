"""Support vector machines whose every answer is checked against the KKT conditions.

These names are the public interface. Everything else in the package is internal.
"""

from typing import TYPE_CHECKING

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
    "Solution",
    "SolverLimitError",
    "fit",
    "plot",
]


def plot(solution: Solution, view: str = "canvas") -> "Figure":
    """A Plotly figure of a solution on 2-D points: the "canvas", or the "lift" to feature space.

    Raises InputError.
    """
    from playground.api import plot

    return plot.plot(solution, view)

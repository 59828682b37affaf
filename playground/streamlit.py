"""The playground in your own Streamlit script: `playground.streamlit.show`."""

import hashlib
import sys
from collections.abc import Sequence

from numpy.typing import ArrayLike

from playground.hosts.embedded.embedded_session import Arguments
from playground.hosts.embedded.script import draw
from playground.maths.kernels import Kernel
from playground.maths.solution import Solution
from playground.solver.fit import LINEAR

__all__ = ["show"]


def show(
    points: ArrayLike | None = None,
    labels: ArrayLike | None = None,
    kernel: Kernel = LINEAR,
    C: float = 1.0,
    *,
    key: str | int | None = None,
    views: Sequence[str] | None = None,
) -> Solution | None:
    """Draw a playground, and return the solution of what it shows.

    The script runs again after each finished edit of the problem, and never during a drag. Edits
    survive a rerun. An argument takes effect whenever it differs from the run before.

    Args:
        points: An n×2 table of numbers. Without points and labels, the canvas starts empty.
        labels: One label a point, with two different values, as for `fit`.
        kernel: `Linear()`, `Polynomial(...)` or `RBF(...)`.
        C: The price of slack, greater than 0. `math.inf` is the hard margin.
        key: Tells this playground from others. Without it, the line that draws it does.
        views: The tabs to offer, from "Lift", "Compare", "Multipliers", "Solution", "Kernel",
            "Path" and "Perceptron". None is all of them, and [] leaves the canvas and its controls.

    Returns:
        A `Solution`, whose `points` are those on the canvas and whose `predict` gives your own
        labels. None if there is no solution, as with only one class.

    Raises:
        InputError: An argument is not valid. The message says which, and why.
    """
    caller = sys._getframe(1)
    file = hashlib.sha256(caller.f_code.co_filename.encode()).hexdigest()[:8]  # a key is public
    return draw(
        Arguments.of(points, labels, kernel, C, views), key, f"svm-{file}-{caller.f_lineno}"
    )

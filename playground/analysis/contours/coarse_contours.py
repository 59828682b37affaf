"""Level curves of y(x) for a second picture, which must not slow the canvas down."""

from collections.abc import Callable

import numpy as np

from playground.analysis.contours.kernel_grids import bump_width, on_grid, splits_by_axis
from playground.analysis.contours.level_curves import Contours
from playground.analysis.contours.tracer import Tracer, distance_to_level
from playground.maths.arrays import Points
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution

__all__ = ["level_curves", "on_grid"]

LINES = 41
PIXELS = 400


def level_curves(solution: Solution, corners: Points, hurried: bool) -> Callable[[float], Points]:
    """A function from a level to its curve between the corners.

    In a hurry one coarse grid will do, if y is smooth at that scale and is not flat at a level.
    """
    kernel, (low, high) = solution.kernel, corners
    cell = (high - low).max() / LINES
    if hurried and splits_by_axis(kernel) and bump_width(kernel, corners) > 2 * cell:
        xs, ys = np.linspace(low, high, LINES).T
        with np.errstate(all="ignore"):
            values = on_grid(solution.function, xs, ys)
        if np.count_nonzero(distance_to_level(values) < TOLERANCE) < LINES:
            return Tracer(xs, ys, values).curve
    return Contours.of(solution, corners, PIXELS).curve

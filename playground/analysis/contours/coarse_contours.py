"""Level curves of y(x) for a second picture, which must not slow the canvas down."""

from collections.abc import Callable
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from playground.analysis.contours.level_curves import NOTHING, Contours
from playground.analysis.contours.sampler import Sampler
from playground.maths.arrays import Matrix, Points, Vector
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernels import Kernel
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution

LINES = 41
PIXELS = 400


def on_grid(function: Hyperplane | Expansion, xs: Vector, ys: Vector) -> Matrix:
    """y, with a column for each x₁ and a row for each x₂."""
    return Sampler(function, np.array([[0.0, 0.0], [1.0, 1.0]]), pixels=1).on_grid(xs, ys)


def level_curves(solution: Solution, corners: Points, hurried: bool) -> Callable[[float], Points]:
    """In a hurry one coarse grid will do, if y is smooth at its scale and lingers at no level."""
    kernel, (low, high) = solution.function.kernel, corners
    assert isinstance(kernel, Kernel)
    cell = (high - low).max() / LINES
    if hurried and kernel.splits_by_axis and kernel.length_scale(corners) > 2 * cell:
        xs, ys = np.linspace(low, high, LINES).T
        with np.errstate(all="ignore"):
            values = on_grid(solution.function, xs, ys)
        off_level = np.abs(np.abs(np.abs(values) - 0.5) - 0.5)  # from −1, 0 or 1
        if np.count_nonzero(off_level < TOLERANCE) < LINES:
            return _traced(xs, ys, values)
    return Contours.of(solution, corners, PIXELS).curve


def _traced(xs: Vector, ys: Vector, values: Matrix) -> Callable[[float], Points]:
    x, y = np.empty((2, *values.shape))
    x[:], y[:] = xs, ys[:, None]
    tracer: Any = SerialContourGenerator(
        x,
        y,
        values.astype(np.float64),
        np.isnan(values),
        corner_mask=True,
        line_type=LineType.ChunkCombinedNan,
        fill_type=FillType.ChunkCombinedOffset,
        quad_as_tri=False,
        z_interp=ZInterp.Linear,
    )

    def curve(level: float) -> Points:
        vertices = tracer.lines(level)[0][0]
        return NOTHING if vertices is None else vertices

    return curve

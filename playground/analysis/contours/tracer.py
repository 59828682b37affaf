"""contourpy's marching squares, on a grid whose lines need not be evenly spaced."""

from itertools import pairwise
from typing import Any

import numpy as np
from contourpy import FillType, LineType, SerialContourGenerator, ZInterp

from playground.deadline import checkpoint
from playground.maths.arrays import Matrix, Points, Vector

GAP = np.full((1, 2), np.nan)  # stands between two pieces of a curve
NOTHING: Points = np.empty((0, 2))


class Tracer:
    """`values` has a column for each of xs and a row for each of ys. A NaN in it is a hole."""

    def __init__(self, xs: Vector, ys: Vector, values: Matrix) -> None:
        x, y = np.empty((2, *values.shape))
        x[:], y[:] = xs, ys[:, None]
        # Made directly: `contour_generator` spends longer on masked arrays than on a whole curve.
        self._generator: Any = SerialContourGenerator(
            x,
            y,
            values.astype(np.float64, copy=False),
            np.isnan(values),
            corner_mask=True,
            line_type=LineType.ChunkCombinedNan,
            fill_type=FillType.ChunkCombinedOffset,
            quad_as_tri=False,
            z_interp=ZInterp.Linear,
        )

    def curve(self, level: float) -> Points:
        """The vertices of the level curve, with a `GAP` between its pieces."""
        checkpoint()
        vertices = self._generator.lines(level)[0][0]
        return NOTHING if vertices is None else vertices

    def rings(self, low: float, high: float) -> Points:
        """The closed outlines of the region between two levels, with a `GAP` after each of many."""
        checkpoint()
        (vertices,), (offsets,) = self._generator.filled(low, high)
        if vertices is None:
            return NOTHING
        if len(offsets) == 2:
            return vertices
        rings = (vertices[first:last] for first, last in pairwise(offsets.tolist()))
        return np.concatenate([part for ring in rings for part in (ring, GAP)])


def distance_to_level(values: Matrix) -> Matrix:
    """How far each y is from the nearest of −1, 0 and 1."""
    return np.abs(np.abs(np.abs(values) - 0.5) - 0.5)

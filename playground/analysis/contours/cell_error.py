"""Where straight lines between a grid's nodes may misplace a level. Lengths are in pixels."""

from typing import NamedTuple

import numpy as np

from playground.maths.arrays import Indices, Mask, Matrix, Vector

ACCURACY = 1.0  # how far a cell may move a curve
SMOOTH, CUSPED = 2, 5  # how many times further than a parabola y may stray inside a cell


class UncertainCells(NamedTuple):
    """Some cells, and how far each may move a curve."""

    rows: Indices
    columns: Indices
    shifts: Matrix  # two rows: what is due to its width, and what to its height


def uncertain_cells(
    values: Matrix, widths: Vector, heights: Vector, is_open: Mask, levels: Vector, is_smooth: bool
) -> UncertainCells:
    """The open cells that may misplace a level. A y that is not smooth may have cusps."""
    across, up = values[:, 1:] - values[:, :-1], values[1:] - values[:-1]
    slope_x, sag_x = _shape(across.T, widths, is_smooth)
    slope_y, sag_y = _shape(up, heights, is_smooth)
    slope_x, sag_x = slope_x.T, sag_x.T
    twist = np.abs(across[1:] - across[:-1]) / 4
    is_straight = sag_x + sag_y + twist <= ACCURACY * np.maximum(slope_x, slope_y)
    i, j = np.divmod(np.flatnonzero(is_open & ~is_straight), len(widths))

    corners = values[i + np.array([[0], [0], [1], [1]]), j + np.array([[0], [1], [0], [1]])]
    sags = np.array([sag_x[i, j], sag_y[i, j]]) + twist[i, j] / 2
    sag, slope = sags[0] + sags[1], np.hypot(slope_x[i, j], slope_y[i, j])
    stray = sag * (SMOOTH if is_smooth else CUSPED)
    low, high = corners.min(axis=0) - stray, corners.max(axis=0) + stray
    meets_level = levels.searchsorted(low) != levels.searchsorted(high)
    is_edge = np.isnan(sag) & ~np.isnan(corners).all(axis=0)  # of where y is defined
    kept = is_edge | (meets_level & (sag > ACCURACY * slope))
    return UncertainCells(i[kept], j[kept], np.where(is_edge, np.inf, sags / slope)[:, kept])


def _shape(steps: Matrix, gaps: Vector, is_smooth: bool) -> tuple[Matrix, Matrix]:
    """Down each cell: |y′|, and h²|y″|/8, which is how far y can sag from a straight line."""
    slopes = steps / (2 * gaps)[:, None]
    slopes = slopes[:, 1:] + slopes[:, :-1]
    bends = np.zeros_like(slopes, shape=(len(gaps) + 1, slopes.shape[1]))
    bends[1:-1] = (slopes[1:] - slopes[:-1]) / (gaps[1:] + gaps[:-1])[:, None]
    sizes = np.abs(bends)
    bend = np.maximum(sizes[1:], sizes[:-1])
    if not is_smooth:  # a step bends one way and then the other, and may lie anywhere between
        bend += 4 * np.minimum(sizes[1:], sizes[:-1]) * (bends[1:] * bends[:-1] < 0)
    return np.abs(slopes), bend * (gaps**2 / 4)[:, None]

"""What can hide between two neighbouring nodes of the finest grid: a sliver, or a pole."""

from dataclasses import replace

import numpy as np

from playground.analysis.contours.adaptive_grid import FINEST, AdaptiveGrid
from playground.analysis.contours.sampler import Sampler
from playground.maths.arrays import Indices, Mask, Matrix, Points, Vector

WIDEST = 4.0  # pixels: a wider cell with a turn in it would have been cut
PARABOLAS = 3
HALVINGS = 12


def with_slivers(grid: AdaptiveGrid, sampler: Sampler, levels: Vector) -> AdaptiveGrid:
    """Where y dips past a level and comes back between nodes, the nearest node takes the dip.

    A strip thinner than a pixel is then drawn from end to end, not only where it meets a node.
    """
    result, is_rough = grid.values.copy(), grid.is_rough
    for axis, lines, values, written in (
        (0, grid.columns, grid.values.T, result.T),
        (1, grid.rows, grid.values, result),
    ):
        gaps = np.diff(lines)
        is_fine = gaps <= WIDEST
        is_fine[[0, -1]] = gaps[[0, -1]] <= FINEST  # these two are always narrow
        fine = 1 + np.flatnonzero(is_fine[1:] | is_fine[:-1])
        if not len(fine):
            continue
        at, along, stencil = _turns(values, fine, gaps, levels)
        if not len(at):
            continue
        if 3 * PARABOLAS * len(at) > sampler.places_left:
            is_rough = True
            continue
        places = _places(grid, axis, lines[at], along)
        tips = _tips(sampler, places, axis, np.array([-gaps[at - 1], 0 * at, gaps[at]]), stencil)
        is_further = (tips - stencil[1]) * (stencil[1] - stencil[0]) > 0
        passes = is_further & (levels.searchsorted(tips) != levels.searchsorted(stencil[1]))
        written[at[passes], along[passes]] = tips[passes]
    return replace(grid, values=result, is_rough=is_rough)


def poles(grid: AdaptiveGrid, sampler: Sampler, levels: Vector) -> Points:
    """The middles of the edges on which y jumps over a level, through infinity."""
    found = [np.empty((0, 2))]
    for axis, lines, values in ((0, grid.columns, grid.values.T), (1, grid.rows, grid.values)):
        steps = np.diff(values, axis=0)
        at, along = np.nonzero((steps[1:-1] * steps[:-2] < 0) & (steps[1:-1] * steps[2:] < 0))
        start, end = values[at + 1, along], values[at + 2, along]
        passes = levels.searchsorted(start) != levels.searchsorted(end)
        at, along, start, end = at[passes] + 1, along[passes], start[passes], end[passes]
        if not 0 < HALVINGS * len(at) <= sampler.places_left:
            continue
        near, far = lines[at], lines[at + 1]
        for _ in range(HALVINGS):
            middle = (near + far) / 2
            excess = sampler.at(_places(grid, axis, middle, along)) - (start + end) / 2
            is_before = excess * (start - end) > 0
            near, far = np.where(is_before, middle, near), np.where(is_before, far, middle)
        is_pole = np.abs(excess) > np.abs(start - end)  # at a true crossing it has shrunk to 0
        found.append(_places(grid, axis, (lines[at] + lines[at + 1]) / 2, along)[is_pole])
    return np.vstack(found)


def _turns(
    values: Matrix, fine: Indices, gaps: Vector, levels: Vector
) -> tuple[Indices, Indices, Matrix]:
    """The nodes on the fine lines where y turns back just short of a level, and y around each."""
    before, middle, after = values[fine - 1], values[fine], values[fine + 1]
    is_turn: Mask = (middle > before) != (after > middle)
    at, along = np.nonzero(is_turn)
    stencil = np.array([before[at, along], middle[at, along], after[at, along]])
    at = fine[at]
    rise = (stencil[1] - stencil[0]) / gaps[at - 1] + (stencil[1] - stencil[2]) / gaps[at]
    reach = stencil[1] + rise * FINEST / 2
    is_near = (levels.searchsorted(reach) != levels.searchsorted(stencil[1])) & ~np.isnan(reach)
    return at[is_near], along[is_near], stencil[:, is_near]


def _tips(sampler: Sampler, places: Points, axis: int, offsets: Matrix, values: Matrix) -> Vector:
    """y at its turning point near each place, through ever narrower parabolas."""
    direction, spread = np.eye(2)[axis], FINEST
    for _ in range(PARABOLAS):
        left, right = np.diff(values, axis=0) / np.diff(offsets, axis=0)
        share = np.nan_to_num(left / (left - right))
        tip = (offsets[0] + offsets[1] + share * (offsets[2] - offsets[0])) / 2
        spread /= 8
        offsets = tip.clip(-FINEST, FINEST) + spread * np.array([[-1], [0], [1]])
        values = sampler.at((places + offsets[..., None] * direction).reshape(-1, 2)).reshape(3, -1)
    return values[1]


def _places(grid: AdaptiveGrid, axis: int, positions: Vector, along: Indices) -> Points:
    pair = (positions, grid.rows[along]) if axis == 0 else (grid.columns[along], positions)
    return np.column_stack(pair)

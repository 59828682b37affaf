"""A grid of y that is fine only where straight lines between its nodes would misplace a level.

All lengths are in pixels.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from playground.budget import checkpoint
from playground.maths.arrays import Indices, Mask, Matrix, Points, Vector
from playground.numerics.sampler import Sampler

COARSEST, FINEST = 8.5, 1.5  # the widths of a cell
FEWEST_CELLS = 24
ACCURACY = 0.35  # how far the cells' width, or their height, may move a curve
ROUGH = 3.0  # a cell this wide can move a curve visibly
CLOSEST = 1e-4  # differences between nearer lines are rounding
MOST_ANCHORS = 300
MOST_ROUNDS = 6
CUSP = 4  # a cusp sticks out of its cell this many times further than a parabola would


@dataclass(frozen=True, eq=False)
class Grid:
    columns: Vector
    rows: Vector
    values: Matrix  # NaN where y is not defined
    is_rough: bool = False


def first_grid(sampler: Sampler, anchors: Points, bump: float) -> Grid:
    """Lines through each anchor, and two to a bump around it. `bump` is the kernel's length."""
    side, kernel = sampler.pixels, sampler.kernel
    edges = sampler.to_pixels(np.full(2, kernel.lower_bound)) + CLOSEST
    if not (edges < side - CLOSEST).all():
        return Grid(np.array([0.0, side]), np.array([0.0, side]), np.full((2, 2), np.nan))
    if kernel.is_linear:
        ends = np.array([0.0, side])
        return Grid(ends, ends, sampler.on_grid(ends, ends))
    places, widths = sampler.to_pixels(anchors), bump / sampler.pixel
    places = places[(np.abs(places - side / 2) < side / 2 + 2 * np.minimum(widths, 9)).all(axis=1)]
    is_rough = len(places) > MOST_ANCHORS and widths.min() < FINEST
    through = places if len(places) <= MOST_ANCHORS else places[:0]
    extra = [np.append(through[:, k], _around(places[:, k], widths[k] / 2)) for k in (0, 1)]
    columns, rows = (_lines(edges[k], side, extra[k]) for k in (0, 1))
    if len(columns) * len(rows) > sampler.nodes_left / 2:
        count = max(FEWEST_CELLS, int(math.sqrt(sampler.nodes_left / 2)))
        count = min(count, int(side / FINEST))
        columns, rows = (np.linspace(max(edge, 0), side, count + 1) for edge in edges)
        is_rough = side / count > widths.min()
    return Grid(columns, rows, sampler.on_grid(columns, rows), bool(is_rough))


def refined(grid: Grid, sampler: Sampler, levels: Vector) -> Grid:
    """Cut the doubtful cells, until none is left or the sampler can afford no more."""
    is_exact = np.ones(grid.values.shape, bool)
    is_open = is_exact[1:, 1:]
    for _ in range(MOST_ROUNDS):
        checkpoint()
        doubtful, across, up = _doubtful_cells(grid, levels, is_open)
        if not doubtful.any():
            return grid
        most = COARSEST if sampler.kernel.splits_by_axis else 3
        (columns, j), (rows, i) = _cut(grid.columns, across, most), _cut(grid.rows, up, most)
        if sampler.kernel.splits_by_axis:
            if len(columns) * len(rows) > sampler.nodes_left:
                break
            values = sampler.on_grid(columns, rows)
            is_open = np.ones((len(i), len(j)), bool)
        else:
            # Each value is costly, so only the doubtful cells get new ones.
            is_open, was_exact = doubtful[i][:, j], is_exact
            is_exact = np.zeros((len(rows), len(columns)), bool)
            old = np.ix_(rows.searchsorted(grid.rows), columns.searchsorted(grid.columns))
            is_exact[old] = was_exact
            i, j = np.nonzero(_nodes_around(is_open) & ~is_exact)
            if len(i) > sampler.places_left:
                break
            values = _stretched(_stretched(grid.values.T, grid.columns, columns).T, grid.rows, rows)
            values[old] = grid.values
            values[i, j], is_exact[i, j] = sampler.at(np.column_stack((columns[j], rows[i]))), True
        grid = replace(grid, columns=columns, rows=rows, values=values)
    pairs = ((grid.columns, across), (grid.rows, up))
    if len(across) != len(grid.columns) - 1 or len(up) != len(grid.rows) - 1:
        return grid
    is_rough = any(((np.diff(lines) > ROUGH) & (by > 1.5)).any() for lines, by in pairs)
    return replace(grid, is_rough=grid.is_rough or is_rough)


def _doubtful_cells(grid: Grid, levels: Vector, is_open: Mask) -> tuple[Mask, Vector, Vector]:
    """Which open cells may misplace a level, and by how much in each column and each row."""
    values, widths, heights = grid.values, np.diff(grid.columns), np.diff(grid.rows)
    (slope_x, sag_x), (slope_y, sag_y) = _shape(values.T, widths), _shape(values, heights)
    sag_x, slope = sag_x.T, np.maximum(slope_x.T, slope_y)
    steps = values[1:] - values[:-1]
    twist = np.abs(steps[:, 1:] - steps[:, :-1]) / 8
    i, j = np.nonzero(is_open & ~(np.maximum(sag_x, sag_y) + twist <= ACCURACY * slope))

    corners = np.array([values[i, j], values[i + 1, j], values[i, j + 1], values[i + 1, j + 1]])
    sags = np.array([sag_x[i, j], sag_y[i, j]]) + twist[i, j]
    reach = CUSP * sags.sum(axis=0)
    low, high = corners.min(axis=0) - reach, corners.max(axis=0) + reach
    is_edge = np.isnan(reach) & ~np.isnan(corners).all(axis=0)  # of where y is defined
    matters = (levels.searchsorted(low) != levels.searchsorted(high)) | is_edge
    shifts = np.where(is_edge, np.inf, sags / slope[i, j])
    to_cut = matters & (shifts > ACCURACY) & (np.array([widths[j], heights[i]]) > FINEST)

    doubtful, across, up = (
        np.zeros(slope.shape, bool),
        np.zeros(len(widths)),
        np.zeros(len(heights)),
    )
    doubtful[i, j] = to_cut.any(axis=0)
    np.maximum.at(across, j[to_cut[0]], shifts[0, to_cut[0]])
    np.maximum.at(up, i[to_cut[1]], shifts[1, to_cut[1]])
    return doubtful, across, up


def _shape(values: Matrix, gaps: Vector) -> tuple[Matrix, Matrix]:
    """Down each cell: |y′|, and h²|y″|/8, which is how far y can sag from a straight line."""
    slopes = (values[1:] - values[:-1]) / gaps[:, None]
    bends = np.zeros_like(values)
    bends[1:-1] = np.abs(slopes[1:] - slopes[:-1]) * (2 / (gaps[1:] + gaps[:-1]))[:, None]
    bends = np.maximum(bends[1:], bends[:-1])
    sags = np.maximum(bends[:, 1:], bends[:, :-1]) * (gaps**2 / 8)[:, None]
    return np.abs(slopes[:, 1:] + slopes[:, :-1]) / 2, sags


def _cut(lines: Vector, shifts: Vector, most: float) -> tuple[Vector, Indices]:
    """More lines, and which old gap each new one lies in. Half the gap is a quarter the shift."""
    wanted = np.minimum(np.sqrt(2 * shifts / ACCURACY), np.diff(lines) / FINEST)
    pieces = np.ceil(wanted.clip(1, most)).astype(np.intp)
    starts = np.concatenate(([0], pieces.cumsum()))
    return np.interp(np.arange(starts[-1] + 1), starts, lines), np.arange(len(pieces)).repeat(
        pieces
    )


def _stretched(values: Matrix, old: Vector, new: Vector) -> Matrix:
    """Rows at the new lines, in a straight line between those at the old ones."""
    below = old[1:-1].searchsorted(new, "right")
    share = (new - old[below]) / np.diff(old)[below]
    return values[below] + share[:, None] * np.diff(values, axis=0)[below]


def _nodes_around(cells: Mask) -> Mask:
    """The corners of these cells, and the neighbours that their y″ needs."""
    padded = np.pad(cells, 1)
    corners = padded[1:] | padded[:-1]
    corners = corners[:, 1:] | corners[:, :-1]
    padded = np.pad(corners, 1)
    return padded[2:, 1:-1] | padded[:-2, 1:-1] | padded[1:-1, 2:] | padded[1:-1, :-2]


def _around(centers: Vector, step: float) -> Vector:
    if step >= COARSEST:
        return np.empty(0)
    step = max(step, FINEST)
    return np.unique(np.round(centers / step)[:, None] + np.arange(-4, 5)) * step


def _lines(edge: float, side: int, extra: Vector) -> Vector:
    """From the picture's side, or the edge of the kernel's domain, to its other side."""
    first = max(edge, 0)
    inner = np.sort(np.concatenate((_uneven(side), extra, [first])))
    inner = inner[(inner >= first) & (inner < side - CLOSEST)]
    return np.concatenate(([first], inner[1:][np.diff(inner) > CLOSEST], [side]))


@lru_cache(maxsize=16)
def _uneven(side: int) -> Vector:
    """Evenly spaced lines could all meet a periodic kernel in the same phase."""
    cells = max(FEWEST_CELLS, math.ceil(side / COARSEST))
    counts = np.arange(1, cells)
    return (counts + 0.15 * np.sin(counts**2)) * side / cells

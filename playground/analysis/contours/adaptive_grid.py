"""A grid of y that is fine only where a level needs it. Lengths are in pixels."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from playground.analysis.contours.cell_error import ACCURACY, UncertainCells, uncertain_cells
from playground.analysis.contours.kernel_grids import bump_width, splits_by_axis
from playground.analysis.contours.sampler import Sampler
from playground.deadline import checkpoint
from playground.maths.arrays import Indices, Mask, Matrix, Points, Vector
from playground.maths.kkt import TOLERANCE

COARSEST, FINEST = 8.5, 1.5  # the widths of a cell
VISIBLE = 2.0  # the largest error in a curve that goes unreported
CLOSEST = 1e-4  # differences between nearer lines are rounding
MIN_CELLS = 24
CELL_PER_BUMP = 0.6
MAX_ANCHORS, FEW_ANCHORS = 300, 30
SMALL_DATA = 100  # points that span less than this can hide a whole island in a cell
RIPPLING = 0.15  # the share of nodes at which y turns back


@dataclass(frozen=True, eq=False)
class AdaptiveGrid:
    """The grid's lines, and y where they cross."""

    columns: Vector
    rows: Vector
    values: Matrix  # NaN where y is not defined
    is_rough: bool = False  # y has detail that is too fine for it


def first_grid(sampler: Sampler, anchors: Points) -> AdaptiveGrid:
    """Fine enough to notice each of the kernel's bumps, which stand at the anchors."""
    side, kernel = sampler.pixels, sampler.kernel
    edges = np.maximum(sampler.to_pixels(np.full(2, kernel.lower_bound)) + CLOSEST, 0)
    ends = np.array([0.0, side])
    if not (edges < side - CLOSEST).all():
        return AdaptiveGrid(ends, ends, np.full((2, 2), np.nan))
    if kernel.is_linear:
        return AdaptiveGrid(ends, ends, sampler.on_grid(ends, ends))
    places = sampler.to_pixels(anchors)
    cell = min(COARSEST, CELL_PER_BUMP * bump_width(kernel, anchors) / float(sampler.pixel.max()))
    if cell > 2 * FINEST:
        is_small = len(places) and (places.max(axis=0) - places.min(axis=0)).max() < SMALL_DATA
        return _sampled(
            sampler, edges, cell, cell, list(places[: FEW_ANCHORS if is_small else 0].T)
        )

    # Narrow bumps need close lines only around the anchors. Narrow waves need them everywhere.
    places = places[(np.abs(places - side / 2) < side / 2 + COARSEST).all(axis=1)]
    through = places if len(places) <= MAX_ANCHORS else places[:0]
    extra = [np.append(through[:, k], _around(places[:, k], cell)) for k in (0, 1)]
    grid = _sampled(sampler, edges, cell, COARSEST, extra)
    if grid.is_rough or kernel.is_radial or not _ripples(grid, _uneven(side, COARSEST)):
        is_crowded = len(through) < len(places) and cell < FINEST / 2
        return replace(grid, is_rough=True) if is_crowded else grid
    if cell < FINEST:
        return replace(grid, is_rough=True)
    return _sampled(sampler, edges, cell, cell, list(places[:0].T))


def _sampled(
    sampler: Sampler, edges: Vector, cell: float, gap: float, extra: list[Vector]
) -> AdaptiveGrid:
    """Lines a `gap` apart and the extra ones, or as many as can be afforded. Bumps need `cell`."""
    side, affordable, is_rough = sampler.pixels, 0.6 * sampler.nodes_left, False
    base = _uneven(side, gap)
    columns, rows = (_lines(edges[k], side, np.append(base, extra[k])) for k in (0, 1))
    if len(columns) * len(rows) > affordable:
        count = max(MIN_CELLS, int(min(math.sqrt(max(affordable, 0)), side / FINEST)))
        columns, rows = (np.linspace(edge, side, count + 1) for edge in edges)
        is_rough = bool(cell < COARSEST and side / count > 2 * cell)
    return AdaptiveGrid(columns, rows, sampler.on_grid(columns, rows), is_rough)


def _ripples(grid: AdaptiveGrid, spaced: Vector) -> bool:
    """Whether y goes up and down all over, not only where lines crowd around the anchors."""
    values = grid.values[grid.rows.searchsorted(spaced)][:, grid.columns.searchsorted(spaced)]
    for steps in (np.diff(values, axis=0), np.diff(values.T, axis=0)):
        if np.mean(steps[1:] * steps[:-1] < -(TOLERANCE**2)) > RIPPLING:
            return True
    return False


def refined(grid: AdaptiveGrid, sampler: Sampler, levels: Vector) -> AdaptiveGrid:
    """Cut the uncertain cells, until none is left or the sampler can afford no more."""
    is_cheap = splits_by_axis(sampler.kernel)
    is_exact = np.ones(grid.values.shape, bool)
    is_open = is_exact[1:, 1:]  # the cells that have not yet been found accurate
    while True:
        checkpoint()
        i, j, shifts = _uncertain_among(grid, is_open, levels, is_smooth=is_cheap)
        if not len(i):
            return grid
        most = 6 if is_cheap else 3
        columns, old_column = _cut(grid.columns, j, shifts[0], most)
        rows, old_row = _cut(grid.rows, i, shifts[1], most)
        if (len(rows), len(columns)) == grid.values.shape:
            return grid
        was_uncertain = np.zeros_like(is_open)
        was_uncertain[i, j] = True
        is_open = was_uncertain[old_row][:, old_column]
        if is_cheap:
            if len(columns) * len(rows) > sampler.nodes_left:
                break
            values = sampler.on_grid(columns, rows)
        else:
            # Each value is costly, so only the uncertain cells get new ones.
            old = np.ix_(rows.searchsorted(grid.rows), columns.searchsorted(grid.columns))
            was_exact, is_exact = is_exact, np.zeros((len(rows), len(columns)), bool)
            is_exact[old] = was_exact
            new = np.nonzero(_nodes_around(is_open) & ~is_exact)
            if len(new[0]) > sampler.places_left:
                break
            values = _stretched(_stretched(grid.values.T, grid.columns, columns).T, grid.rows, rows)
            values[old], is_exact[new] = grid.values, True
            values[new] = sampler.at(np.column_stack((columns[new[1]], rows[new[0]])))
        grid = replace(grid, columns=columns, rows=rows, values=values)
    sizes = np.array([np.diff(grid.columns)[j], np.diff(grid.rows)[i]])
    return replace(grid, is_rough=grid.is_rough or bool(np.minimum(sizes, shifts).max() > VISIBLE))


def _uncertain_among(
    grid: AdaptiveGrid, is_open: Mask, levels: Vector, is_smooth: bool
) -> UncertainCells:
    """Which of the open cells are uncertain. It looks only at the lines around them."""
    if is_open.all():
        return uncertain_cells(
            grid.values, np.diff(grid.columns), np.diff(grid.rows), is_open, levels, is_smooth
        )
    columns, rows = (
        np.convolve(is_open.any(axis=k), np.ones(4))[1:-1].nonzero()[0] for k in (0, 1)
    )
    values, is_open = grid.values[rows][:, columns], is_open[rows[:-1]][:, columns[:-1]]
    widths, heights = np.diff(grid.columns[columns]), np.diff(grid.rows[rows])
    i, j, shifts = uncertain_cells(values, widths, heights, is_open, levels, is_smooth)
    return UncertainCells(rows[i], columns[j], shifts)


def _cut(lines: Vector, gaps: Indices, shifts: Vector, most: int) -> tuple[Vector, Indices]:
    """More lines, and which old gap each new one lies in. Half the gap is a quarter the shift."""
    worst = np.zeros(len(lines) - 1)
    np.fmax.at(worst, gaps, shifts)
    wanted = np.minimum(np.sqrt(3 * worst / ACCURACY), np.diff(lines) / FINEST)
    pieces = np.ceil(wanted.clip(1, most)).astype(np.intp)
    starts = np.concatenate(([0], pieces.cumsum()))
    finer = np.interp(np.arange(starts[-1] + 1), starts, lines)
    return finer, np.arange(len(pieces)).repeat(pieces)


def _stretched(values: Matrix, old: Vector, new: Vector) -> Matrix:
    """Rows at the new lines, in a straight line between those at the old ones."""
    below = old[1:-1].searchsorted(new, "right")
    share = (new - old[below]) / np.diff(old)[below]
    return values[below] + share[:, None] * np.diff(values, axis=0)[below]


def _nodes_around(cells: Mask) -> Mask:
    """The corners of these cells, and the neighbours that their y″ needs."""
    padded = np.pad(cells, 2)
    corners = padded[1:] | padded[:-1]
    corners = corners[:, 1:] | corners[:, :-1]
    return corners[2:, 1:-1] | corners[:-2, 1:-1] | corners[1:-1, 2:] | corners[1:-1, :-2]


def _around(centers: Vector, cell: float) -> Vector:
    """Three close lines on either side of each centre."""
    step = max(cell, FINEST)
    return np.unique(np.round(centers / step)[:, None] + np.arange(-3, 4)) * step


def _lines(first: float, last: float, wanted: Vector) -> Vector:
    """The wanted lines between the first and the last, in order and without repeats."""
    # y″ cannot be estimated at the side of the grid, so add a line close to each side.
    wanted = np.append(wanted, (first + VISIBLE, last - VISIBLE))
    inner = np.sort(wanted[(wanted > first) & (wanted < last - CLOSEST)])
    lines = np.concatenate(([first], inner, [last]))
    return lines[np.concatenate(([True], lines[1:] - lines[:-1] > CLOSEST))]


@lru_cache(maxsize=16)
def _uneven(side: int, cell: float) -> Vector:
    """Lines about a cell apart. Even ones could all meet a periodic kernel in the same phase."""
    cells = max(MIN_CELLS, math.ceil(side / cell))
    counts = np.arange(1, cells)
    return (counts + 0.1 * np.sin(counts**2)) * side / cells

"""The level curves of y(x), and the regions between them, to within two pixels."""

import math
from functools import cached_property

import numpy as np
from contourpy import contour_generator
from scipy.interpolate import RegularGridInterpolator

from playground.budget import checkpoint
from playground.maths.arrays import Mask, Points
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution
from playground.numerics.grid import COARSEST, first_grid, refined
from playground.numerics.sampler import Sampler
from playground.numerics.slivers import with_slivers, without_poles

GAP = np.full((1, 2), np.nan)  # lifts the pen between two curves
NOTHING = np.empty((0, 2))
STRAIGHT = 0.12  # pixels
LEAST_AREA = 16  # square pixels
MOST_PINS = 40
NEIGHBOURS = np.array([(1, 0), (-1, 0), (0, 1), (0, -1)])[:, None]


class Field:
    """y between two corners, for a picture with this many pixels a side.

    y is exact at the `anchors`, and looked at closely around them, so that a narrow bump is found.
    Curves have a row of NaN between their pieces. Outlines are filled even-odd.
    """

    def __init__(
        self, function: Hyperplane | Expansion, corners: Points, anchors: Points, pixels: int = 600
    ) -> None:
        self._sampler = sampler = Sampler(function, corners, pixels)
        self._tolerances = _tolerances(corners, anchors)
        bands = self._tolerances.items()
        levels = np.array([level + side * within for level, within in bands for side in (-1, 1)])
        kernel = sampler.kernel
        with np.errstate(all="ignore"):
            bump = math.inf if kernel.is_linear else kernel.length_scale(anchors)
            if bump > 2 * COARSEST * sampler.pixel.max():
                anchors = _on_margin(function, anchors[:MOST_PINS])
            grid = first_grid(sampler, anchors, bump)
            if len(grid.rows) > 2:
                grid = refined(grid, sampler, levels)
                grid = grid if kernel.is_proven else without_poles(grid, sampler)
                grid = with_slivers(grid, sampler, levels)
        self._grid, self.is_rough = grid, grid.is_rough
        self._generator = contour_generator(
            grid.columns,
            grid.rows,
            grid.values,
            line_type="ChunkCombinedNan",
            fill_type="ChunkCombinedOffset",
        )

    @classmethod
    def of(cls, solution: Solution, corners: Points, pixels: int = 600) -> "Field":
        support = solution.multipliers > 0
        order = np.argsort(solution.slacks[support], kind="stable")
        return cls(solution.function, corners, solution.points[support][order], pixels)

    def curve(self, level: float) -> Points:
        """Where y crosses this level: 0 or ±1. Where y only lingers at it there is no curve."""
        checkpoint()
        vertices = self._generator.lines(level)[0][0]
        if vertices is None:
            return NOTHING
        if level in self._plateaus:
            vertices = _only(vertices, self._is_crossing(vertices, level))
        return self._sampler.to_model(_thinned(vertices))

    def region(self, sign: int) -> Points:
        """Where y has this sign, and is not undecided."""
        return self._between(sign * self._plateaus.get(0, 0), sign * np.inf)

    def beyond(self, sign: int) -> Points:
        """Where sign·y ≥ 1."""
        return self._between(sign * (1 - self._plateaus.get(sign, 0)), sign * np.inf)

    def undecided(self) -> Points:
        """Where |y| is within the tolerance, unless that is only a hairline along the boundary."""
        return self._between(-TOLERANCE, TOLERANCE) if 0 in self._plateaus else NOTHING

    @cached_property
    def _plateaus(self) -> dict[float, float]:
        """The levels that y stays at over an area, each with its tolerance."""
        values, widths, heights = self._grid.values, *map(np.diff, self._lines)
        is_level = np.abs(values[:-1, 1:] - values[:-1, :-1]) < TOLERANCE * widths
        i, j = np.nonzero(is_level)
        if not len(i):
            return {}
        corners = np.array([values[i, j], values[i, j + 1], values[i + 1, j], values[i + 1, j + 1]])
        low, high = corners.min(axis=0), corners.max(axis=0)
        across = np.abs(corners[1::2] - corners[::2]).max(axis=0) / widths[j]
        slopes = np.hypot(across, np.abs(corners[2:] - corners[:2]).max(axis=0) / heights[i])
        return {
            level: within
            for level, within in self._tolerances.items()
            for is_flat in [(low <= level + within) & (high >= level - within) & (slopes < within)]
            if widths[j[is_flat]] @ heights[i[is_flat]] >= LEAST_AREA
        }

    @property
    def _lines(self) -> tuple[Points, Points]:
        return self._grid.columns, self._grid.rows

    def _is_crossing(self, vertices: Points, level: float) -> Mask:
        """Whether y is clearly above the level a pixel to one side, and below it to another."""
        y = RegularGridInterpolator(self._lines, self._grid.values.T, "linear", False, None)
        around, within = y(vertices + NEIGHBOURS) - level, self._tolerances[level]
        return (around > within).any(axis=0) & (around < -within).any(axis=0)

    def _between(self, *levels: float) -> Points:
        """One outline, which returns to its start after each ring."""
        checkpoint()
        (points,), (offsets,) = self._generator.filled(*sorted(levels))
        if points is None:
            return NOTHING
        if len(offsets) > 2:
            points = np.insert(points, offsets[1:].astype(np.intp), np.nan, axis=0)
        outline = _thinned(points)
        outline[np.isnan(outline[:, 0])] = outline[0]
        return self._sampler.to_model(outline)


def _tolerances(corners: Points, anchors: Points) -> dict[float, float]:
    """How near to each level counts as at it. A margin stays a line at any zoom."""
    spread = np.ptp(anchors, axis=0).max() if len(anchors) else 0
    zoom = float(spread / (corners[1] - corners[0]).max())
    margin = TOLERANCE / min(max(zoom / 100, 1), 1e6)
    return {-1: margin, 0: TOLERANCE, 1: margin}


def _on_margin(function: Hyperplane | Expansion, points: Points) -> Points:
    return points[np.abs(np.abs(function(points)) - 1) <= TOLERANCE]


def _only(vertices: Points, kept: Mask) -> Points:
    """The runs of two or more kept vertices, with one gap between each and the next."""
    padded = np.pad(kept, 1)
    kept = kept & (padded[2:] | padded[:-2])
    follows_kept = np.pad(kept, (1, 0))
    pieces = np.vstack((np.where(kept[:, None], vertices, np.nan), GAP))
    return pieces[np.append(kept, False) | follows_kept][:-1]


def _thinned(vertices: Points) -> Points:
    """Leave out vertices that lie between their neighbours, which is most of them."""
    z = np.ascontiguousarray(vertices).view(complex)[:, 0]
    for _ in range(4 if len(z) > 8 else 0):
        middle = z[1:-1:2]
        arriving, leaving = middle - z[:-2:2], z[2::2] - middle
        turn = leaving * arriving.conj()  # real and positive if straight
        is_straight = (turn.real >= 0) & (
            np.abs(turn.imag) <= STRAIGHT * np.abs(arriving + leaving)
        )
        keep = np.ones(len(z), bool)
        keep[1:-1:2] = ~is_straight
        z = z[keep]
    return z.view(float).reshape(-1, 2)

"""The level curves of y(x), and the regions between them, to within two pixels."""

import numpy as np
from scipy.interpolate import RegularGridInterpolator
from scipy.spatial import KDTree

from playground.analysis.contours.adaptive_grid import FINEST, AdaptiveGrid, first_grid, refined
from playground.analysis.contours.kernel_grids import splits_by_axis
from playground.analysis.contours.sampler import Sampler
from playground.analysis.contours.thin_features import poles, with_slivers
from playground.analysis.contours.tracer import GAP, NOTHING, Tracer, distance_to_level
from playground.maths.arrays import Mask, Points
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution

__all__ = ["GAP", "NOTHING", "Contours"]

STRAIGHT = 0.2  # pixels: a vertex this near the line between its neighbours is left out
THINNINGS = 3
MIN_AREA = 4  # square pixels, of a region in which y is flat at a level
NEIGHBOURS = np.kron([[1], [-1], [0.1], [-0.1]], np.eye(2))[:, None]  # a bump may be under a pixel


class Contours:
    """y between two corners, for a picture with this many pixels a side.

    y is looked at closely around the `anchors`, so that an island smaller than a cell is found.
    A sketch, for a small picture in motion, stops at the first grid.
    Curves have a row of NaN between their pieces. Outlines are filled even-odd.
    """

    def __init__(
        self,
        function: Hyperplane | Expansion,
        corners: Points,
        anchors: Points,
        pixels: int = 600,
        is_sketch: bool = False,
    ) -> None:
        self._sampler = sampler = Sampler(function, corners, pixels)
        self._tolerances = _tolerances(corners, anchors)
        bands = self._tolerances.items()
        levels = np.array([level + side * within for level, within in bands for side in (-1, 1)])
        self._poles = NOTHING
        with np.errstate(all="ignore"):
            grid = first_grid(sampler, anchors)
            if len(grid.rows) > 2 and not (grid.is_rough or is_sketch):
                grid = refined(grid, sampler, levels)
                if not splits_by_axis(sampler.kernel):
                    self._poles = poles(grid, sampler, levels)
                grid = with_slivers(grid, sampler, levels)
        self._grid, self.is_rough = grid, grid.is_rough
        self._plateaus = _plateaus(grid, self._tolerances)
        self._tracer = Tracer(grid.columns, grid.rows, grid.values)

    @classmethod
    def of(
        cls, solution: Solution, corners: Points, pixels: int = 600, is_sketch: bool = False
    ) -> "Contours":
        """The contours of a solution, anchored at its support vectors."""
        function, support = solution.function, solution.multipliers > 0
        if isinstance(function, Expansion) and not len(function.support):
            # w = 0. A term of weight 0 still shows where the kernel is not defined.
            function = Expansion(function.kernel, solution.points[:1], np.zeros(1), function.bias)
        order = np.argsort(solution.slacks[support], kind="stable")
        return cls(function, corners, solution.points[support][order], pixels, is_sketch)

    def curve(self, level: float) -> Points:
        """Where y crosses this level: 0 or ±1. Where y is flat at it there is no curve."""
        if not len(vertices := self._tracer.curve(level)):
            return NOTHING
        if level in self._plateaus:
            vertices = _only(vertices, self._is_crossing(vertices, level))
        if len(self._poles) and len(vertices):
            distances = KDTree(self._poles).query(np.nan_to_num(vertices))[0]
            vertices = _only(vertices, (distances > FINEST) & ~np.isnan(vertices[:, 0]))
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

    def _is_crossing(self, vertices: Points, level: float) -> Mask:
        """Whether y is both clearly above the level and clearly below it within a pixel."""
        grid = self._grid
        y = RegularGridInterpolator((grid.columns, grid.rows), grid.values.T, "linear", False, None)
        around, within = y(vertices + NEIGHBOURS) - level, self._tolerances[level]
        return (around > within).any(axis=0) & (around < -within).any(axis=0)

    def _between(self, *levels: float) -> Points:
        """One outline, which returns to its start after each ring."""
        if not len(outline := _thinned(self._tracer.rings(*sorted(levels)))):
            return NOTHING
        return self._sampler.to_model(np.where(np.isnan(outline), outline[0], outline))


def _tolerances(corners: Points, anchors: Points) -> dict[float, float]:
    """How near to each level counts as at it. A margin stays a line at any zoom."""
    spread = np.ptp(anchors, axis=0).max() if len(anchors) else 0
    zoom = float(spread / (corners[1] - corners[0]).max())
    margin = TOLERANCE / min(max(zoom / 100, 1), 1e6)
    return {-1: margin, 0: TOLERANCE, 1: margin}


def _plateaus(grid: AdaptiveGrid, tolerances: dict[float, float]) -> dict[float, float]:
    """The levels that y stays at over an area, each with its tolerance."""
    values, widths, heights = grid.values, np.diff(grid.columns), np.diff(grid.rows)
    is_near = distance_to_level(values[:-1, :-1]) < TOLERANCE * (1 + widths.max() + heights.max())
    if not is_near.any():
        return {}
    i, j = np.nonzero(is_near)
    widths, heights = widths[j], heights[i]
    corners = np.array([values[i, j], values[i, j + 1], values[i + 1, j], values[i + 1, j + 1]])
    low, high = corners.min(axis=0), corners.max(axis=0)
    across = np.abs(corners[1::2] - corners[::2]).max(axis=0) / widths
    slopes = np.maximum(across, np.abs(corners[2:] - corners[:2]).max(axis=0) / heights)
    return {
        level: within
        for level, within in tolerances.items()
        for is_flat in [(low <= level + within) & (high >= level - within) & (slopes < within)]
        if widths[is_flat] @ heights[is_flat] >= MIN_AREA
    }


def _only(vertices: Points, kept: Mask) -> Points:
    """The runs of kept vertices, with one gap between each and the next."""
    padded = np.pad(kept, 1)
    is_alone = kept & ~padded[2:] & ~padded[:-2]  # twice over, it is drawn as a dot
    copies = (kept | padded[:-2]).astype(np.intp) + is_alone
    pieces = np.where(kept[:, None], vertices, np.nan).repeat(copies, axis=0)
    return pieces if kept[-1] else pieces[:-1]


def _thinned(vertices: Points) -> Points:
    """Leave out vertices that lie between their neighbours, which is most of them."""
    z = np.ascontiguousarray(vertices).view(complex)[:, 0]
    for _ in range(THINNINGS if len(z) > 8 else 0):
        moves = z[1:] - z[:-1]
        arriving, leaving = moves[:-1:2], moves[1::2]
        turn = leaving * arriving.conj()  # real and positive if straight
        is_straight = np.abs(turn.imag) <= STRAIGHT * np.abs(arriving + leaving)
        keep = np.ones(len(z), bool)
        keep[1:-1:2] = ~(is_straight & (turn.real >= 0))
        z = z[keep]
    return z.view(float).reshape(-1, 2)

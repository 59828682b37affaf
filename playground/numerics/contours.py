"""The level curves of y(x), and the regions on each side of y = 0."""

import math
from typing import Any

import numpy as np
from contourpy import contour_generator

from playground.maths.arrays import Matrix, Points, Vector
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernels import RBF, Linear, Log, Polynomial
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Solution

CELLS = 100
MOST_CELLS = 360
FORMULA_CELLS = 70  # a typed formula has no short cut to its values on a grid
MOST_ANCHORS = 240
STRAIGHT = 1.5e-4  # of the extent: under a tenth of a pixel
GAP = np.full((1, 2), np.nan)  # lifts the pen between two curves


class Field:
    """y on a grid between two corners.

    The grid has lines through each of the `anchors`, where y is therefore exact: a margin passes
    through its support vectors at any zoom, and an island smaller than a cell is still found.
    """

    is_rough = False

    def __init__(
        self, function: Hyperplane | Expansion, corners: Points, anchors: Points, pixels: int = 600
    ) -> None:
        low, high = corners
        if isinstance(function.kernel, Log):
            low = np.maximum(low, 1e-9 * np.abs(high))
        anchors = anchors[((anchors > low) & (anchors < high)).all(axis=1)][:MOST_ANCHORS]
        xs, ys = (_grid_lines(function, low[k], high[k], anchors[:, k]) for k in (0, 1))
        self._extent = np.ptp(corners, axis=0)
        self._generator: Any = None
        self._is_flat = False
        if (low < high).all():
            with np.errstate(all="ignore"):
                values = _on_grid(function, xs, ys)
            self._is_flat = (np.abs(values) <= TOLERANCE).mean() > 0.05
            self._generator = contour_generator(
                xs, ys, values, line_type="ChunkCombinedNan", fill_type="ChunkCombinedOffset"
            )

    @classmethod
    def of(cls, solution: Solution, corners: Points, pixels: int = 600) -> "Field":
        support = solution.multipliers > 0
        on_margin = solution.points[support & (solution.slacks == 0)]
        if _cells_wanted(solution.function, np.ptp(corners, axis=0).max()) <= CELLS:
            return cls(solution.function, corners, on_margin)
        others = solution.points[support & (solution.slacks > 0)]
        return cls(solution.function, corners, np.vstack((on_margin, others)))

    def curve(self, level: float) -> Points:
        """Where y = level, with a row of NaN between its pieces."""
        pieces = self._generator.lines(level)[0][0] if self._generator else None
        return np.empty((0, 2)) if pieces is None else self._thinned(pieces)

    def region(self, sign: int) -> Points:
        """Where y has this sign, beyond the tolerance."""
        return self._between(*sorted((sign * TOLERANCE, sign * np.inf)))

    def beyond(self, sign: int) -> Points:
        """Where sign·y ≥ 1."""
        return self._between(*sorted((sign * (1 - TOLERANCE), sign * np.inf)))

    def undecided(self) -> Points:
        """Any area where |y| is within the tolerance."""
        return self._between(-TOLERANCE, TOLERANCE) if self._is_flat else np.empty((0, 2))

    def _between(self, *levels: float) -> Points:
        """One outline that returns to its start after each ring."""
        if self._generator:
            (points,), (offsets,) = self._generator.filled(*levels)
            if points is not None:
                return self._thinned(np.insert(points, offsets[1:].astype(int), points[0], axis=0))
        return np.empty((0, 2))

    def _thinned(self, vertices: Points) -> Points:
        """Leave out vertices that lie between their neighbours, which is most of them."""
        z = (vertices[:, 0] / self._extent[0]) + 1j * (vertices[:, 1] / self._extent[1])
        kept = np.arange(len(z))
        for _ in range(3 if len(z) > 16 else 0):
            before, middle, after = z[kept[:-2:2]], z[kept[1:-1:2]], z[kept[2::2]]
            turn = (after - middle) * (middle - before).conj()  # real and positive if straight
            straight = (turn.real > 0) & (np.abs(turn.imag) <= STRAIGHT * np.abs(after - before))
            keep = np.ones(len(kept), bool)
            keep[1:-1:2] = ~straight
            kept = kept[keep]
        return vertices[kept]


def _cells_wanted(function: Hyperplane | Expansion, length: float) -> float:
    """An RBF bump is about 1/√γ wide, and needs three cells."""
    kernel = function.kernel
    return 3 * length * math.sqrt(kernel.gamma) if isinstance(kernel, RBF) else 0


def _grid_lines(function: Hyperplane | Expansion, low: float, high: float, extra: Vector) -> Vector:
    kernel = function.kernel
    if isinstance(kernel, Linear):
        return np.array([low, high])
    if isinstance(kernel, Log) and low < high:
        extra = np.concatenate((extra, np.geomspace(low, high, CELLS // 2)))
    cells = int(np.clip(_cells_wanted(function, high - low), CELLS, MOST_CELLS))
    if not isinstance(kernel, RBF | Polynomial | Log):
        cells, extra = FORMULA_CELLS, extra[:FORMULA_CELLS]
    return np.unique(np.concatenate((np.linspace(low, high, cells + 1), extra)))


def _on_grid(function: Hyperplane | Expansion, xs: Vector, ys: Vector) -> Matrix:
    """y at (xs[j], ys[i]). Each built-in kernel splits into a part in x₁ and a part in x₂."""
    kernel = function.kernel
    if isinstance(function, Expansion) and isinstance(kernel, RBF):
        across, up = (
            _bumps(kernel.gamma, lines, centers)
            for lines, centers in zip((xs, ys), function.support.T, strict=True)
        )
        return (up * function.coefficients) @ across.T + function.bias
    if isinstance(function, Hyperplane) and isinstance(kernel, Polynomial):
        terms = (function.weights * kernel.features(np.ones((1, 2)))[0]).astype(float)
        p, q = np.array([[m.factors.count(k) for m in kernel.monomials(2)] for k in (0, 1)])
        return (ys[:, None] ** q * terms) @ (xs[:, None] ** p).T + function.bias
    if isinstance(function, Hyperplane) and isinstance(kernel, Log):
        w1, w2 = function.weights.astype(float)
        return np.add.outer(w2 * np.log(ys), w1 * np.log(xs)) + function.bias
    grid = np.stack(np.meshgrid(xs, ys), axis=-1)
    return function(grid.reshape(-1, 2)).reshape(len(ys), len(xs))


def _bumps(gamma: float, lines: Vector, centers: Vector) -> Matrix:
    # Stopping at e⁻³⁰⁰ keeps their products clear of subnormal numbers, which are slow.
    return np.exp(np.maximum(-gamma * np.subtract.outer(lines, centers) ** 2, -300))

"""The canvas's grid around the points, as lines that a feature map can bend."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from playground.analysis.contours.coarse_contours import level_curves, on_grid
from playground.analysis.scaling import Scaler
from playground.figures import axes, marks, palette, scene3d
from playground.figures.marks import Trace
from playground.maths.arrays import Points, Vector
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.solution import Solution
from playground.scene.outcome import Outcome

NODES = 29  # on each wire


@dataclass(frozen=True, eq=False)
class Wireframe:
    """Grid lines at round numbers in the user's units. Its methods return the SVM's units."""

    xs: Vector
    ys: Vector
    units: Scaler
    hurried: bool = False  # during a drag, contours are traced coarsely

    @classmethod
    def under(cls, outcome: Outcome) -> Self:
        """A grid that reaches a little beyond the points."""
        (low, high), units = scene3d.bounds(outcome.placed), outcome.units
        middle, halves = (low + high) / 2, (high - low) / 2 / units.scale
        largest = max(halves.max() or 1, 1e-9 * np.abs(middle / units.scale).max(), 1e-100)
        halves = 1.05 * np.maximum(halves, 0.4 * largest) * units.scale
        steps = np.array([axes.grid_step(largest * scale, lines=7) for scale in units.scale])
        first, last = np.floor((middle - halves) / steps), np.ceil((middle + halves) / steps)
        xs, ys = (steps[k] * np.arange(first[k], last[k] + 1) for k in (0, 1))
        return cls(xs, ys, units)

    @cached_property
    def _lines(self) -> tuple[Vector, Vector]:
        center, scale = self.units.center, self.units.scale
        return (self.xs - center[0]) / scale[0], (self.ys - center[1]) / scale[1]

    @cached_property
    def corners(self) -> Points:
        return np.array([lines[[0, -1]] for lines in self._lines]).T

    @cached_property
    def nodes(self) -> Points:
        """The points on each line in turn: first those along x₁, then those along x₂."""
        (xs, ys), (across, up) = self._lines, np.linspace(self.corners[0], self.corners[1], NODES).T
        first = np.concatenate((np.tile(across, len(ys)), np.repeat(xs, NODES)))
        return np.column_stack((first, np.append(np.repeat(ys, NODES), np.tile(up, len(xs)))))

    def values(self, function: Hyperplane | Expansion) -> Vector:
        """The function at the nodes. Many kernels are far quicker on a grid than node by node."""
        (xs, ys), (across, up) = self._lines, np.linspace(self.corners[0], self.corners[1], NODES).T
        return np.append(on_grid(function, across, ys), on_grid(function, xs, up).T)

    def curves(self, solution: Solution) -> Callable[[float], Points]:
        """A function from a level of y to its contour."""
        return level_curves(solution, self.corners, self.hurried)

    def square(self, x: Points) -> Points:
        """The points, in coordinates in which the grid's longer side runs from −1 to 1."""
        return (x - self.corners.mean(axis=0)) / np.ptp(self.corners, axis=0).max() * 2


def wires(nodes: Points, color: str = palette.AXIS, width: float = 0.7) -> Trace:
    """The grid's lines, drawn through the images of its nodes."""
    lines = np.full((len(nodes) // NODES, NODES + 1, nodes.shape[1]), np.nan)
    lines[:, :-1] = scene3d.rounded(nodes).reshape(len(lines), NODES, -1)
    return marks.line(lines.reshape(-1, nodes.shape[1]), color, width, meta={"role": "sheet"})

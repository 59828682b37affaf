"""Plane geometry of the linear kernel: the street, the slacks and the convex hulls."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from playground.maths.arrays import Points, Vector
from playground.maths.solution import Solution


@dataclass(frozen=True)
class Street:
    """The band |w·x + b| ≤ 1."""

    weights: Vector
    bias: float

    @property
    def normal(self) -> Vector:
        return self.weights / np.linalg.norm(self.weights)

    @property
    def along(self) -> Vector:
        return np.array([-self.normal[1], self.normal[0]])

    def projected(self, points: Points, level: Vector | float) -> Points:
        """The nearest point with y = level is x + (level − y(x))·w/‖w‖²."""
        shortfall = level - (points @ self.weights + self.bias)
        return points + np.multiply.outer(shortfall, self.weights / (self.weights @ self.weights))

    def slack_segments(self, solution: Solution) -> Points:
        """From each point with ξ > 0 to its own margin, a distance of ξ/‖w‖; NaN between them."""
        violating = solution.slacks > 0
        starts = solution.points[violating]
        ends = self.projected(starts, solution.labels[violating])
        return np.stack((starts, ends, np.full_like(starts, np.nan)), axis=1).reshape(-1, 2)


def convex_hull(points: Points) -> Points:
    """Its corners in order, with the first repeated at the end."""
    try:
        corners = ConvexHull(points).vertices
    except QhullError:  # a point or a segment
        corners = np.lexsort(points.T)[[0, -1]]
    return points[[*corners, corners[0]]]


def common_point(points: Points, labels: Vector, witness: Vector) -> Vector:
    """The point of both hulls that a witness describes."""
    return (witness * (labels > 0)) @ points

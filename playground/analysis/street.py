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

    @classmethod
    def through(cls, start: Vector, end: Vector, edge: Vector) -> "Street | None":
        """y = 0 at `start` and `end`, and y = 1 at `edge`. None if the three are in one line."""
        across = np.array([start[1] - end[1], end[0] - start[0]])
        height = (edge - start) @ across
        if abs(height) <= 1e-9 * (np.abs(edge - start) @ np.abs(across)) + 1e-300:
            return None
        weights = across / height
        is_in_range = 1e-100 < np.abs(weights).max() < 1e100  # so that ‖w‖² is a float
        return cls(weights, -float(weights @ start)) if is_in_range else None

    def __call__(self, points: Points) -> Vector:
        return points @ self.weights + self.bias

    def __neg__(self) -> "Street":
        return Street(-self.weights, -self.bias)

    @property
    def width(self) -> float:
        return 2 / float(np.linalg.norm(self.weights))

    @property
    def normal(self) -> Vector:
        return self.weights / np.linalg.norm(self.weights)

    @property
    def along(self) -> Vector:
        return np.array([-self.normal[1], self.normal[0]])

    def projected(self, points: Points, level: Vector | float) -> Points:
        """The nearest point with y = level is x + (level − y(x))·w/‖w‖²."""
        shortfall = level - self(points)
        return points + np.multiply.outer(shortfall, self.weights / (self.weights @ self.weights))

    def slack_segments(self, solution: Solution) -> Points:
        """From each point with ξ > 0 to its own margin, a distance of ξ/‖w‖; NaN between them."""
        violating = solution.slacks > 0
        return self.to_margins(solution.points[violating], solution.labels[violating])

    def to_margins(self, points: Points, labels: Vector) -> Points:
        ends = self.projected(points, labels)
        return np.stack((points, ends, np.full_like(points, np.nan)), axis=1).reshape(-1, 2)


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

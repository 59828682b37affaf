"""The degree-2 feature map φ(x) = (x₁², √2x₁x₂, x₂²), which lays the plane on a half-cone."""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np

from playground.maths.arrays import Points, Vector
from playground.maths.kernels import Kernel, Polynomial
from playground.maths.solution import Solution

SQUARE = Polynomial(degree=2, gamma=1.0, coef0=0.0)


# Two level directions, then the cone's axis. In this frame the cone stands upright on its tip.
UPRIGHT = np.array([[1, 0, -1], [0, np.sqrt(2), 0], [1, 0, 1]]) / np.sqrt(2)


@dataclass(frozen=True)
class Lift:
    """The disc ‖x‖ ≤ radius, flat at bend = 0 and on the cone at bend = 1."""

    radius: float
    bend: float = 1.0

    @property
    def height(self) -> float:
        """Of the cone along its axis, which is also the radius of its rim."""
        return self.radius**2 / np.sqrt(2)

    def __call__(self, points: Points) -> Points:
        flat = self.height / self.radius * points @ UPRIGHT[:2]
        return (1 - self.bend) * flat + self.bend * SQUARE.features(points)

    def plane(self, normal: Vector, offset: float) -> Points:
        """The corners, in order, of the part of n·u + offset = 0 that is around the cone."""
        box = self.height * np.array([[-0.75, -0.75, -0.1], [0.75, 0.75, 1]])
        return _plane_in_box(UPRIGHT @ normal, offset, box) @ UPRIGHT

    def disc(self, rings: int, spokes: int) -> Points:
        """A rings×spokes×3 mesh. On the cone half a turn covers it all, as φ(x) = φ(−x)."""
        angles = np.linspace(0, np.pi if self.bend == 1 else 2 * np.pi, spokes)
        circle = np.column_stack((np.cos(angles), np.sin(angles)))
        return np.array([self(r * circle) for r in np.linspace(0, self.radius, rings)])

    def curve(self, curve: Points) -> Points:
        """The part of a curve that lies within the disc."""
        within = np.linalg.norm(curve, axis=1, keepdims=True) <= self.radius
        return self(np.where(within, curve, np.nan))


def radius_for(points: Points) -> float:
    """Of a disc that holds the points. It grows in coarse steps, so that the cone rarely moves."""
    furthest = np.linalg.norm(points, axis=1).max(initial=0) or 3
    return 3 * 1.15 ** np.ceil(np.log(furthest / 3) / np.log(1.15))


def lives_on_the_cone(kernel: Kernel | None) -> bool:
    return isinstance(kernel, Polynomial) and (kernel.degree, kernel.coef0) == (2, 0)


def plane_normal(kernel: Kernel | None, solution: Solution | None) -> Vector | None:
    """The n with y(x) = n·φ(x) + b, if there is one. (γ x·z)² has the features γφ, so n = γw."""
    if not (isinstance(kernel, Polynomial) and lives_on_the_cone(kernel)):
        return None
    if solution is None or solution.weights is None or not solution.weights.any():
        return None
    return kernel.gamma * solution.weights


def _plane_in_box(normal: Vector, offset: float, box: Points) -> Points:
    corners = np.array(list(product(*box.T)))
    heights = corners @ normal + offset
    cuts = np.array(
        [
            corners[i] + (corners[j] - corners[i]) * heights[i] / (heights[i] - heights[j])
            for i, j in combinations(range(8), 2)
            if (i ^ j).bit_count() == 1 and (heights[i] < 0) != (heights[j] < 0)  # an edge is cut
        ]
    ).reshape(-1, 3)
    if len(cuts) < 3:
        return cuts[:0]
    spokes = cuts - cuts.mean(axis=0)
    first, second = np.linalg.svd(normal[None, :])[2][1:]
    return cuts[np.argsort(np.arctan2(spokes @ second, spokes @ first))]


def edge_on(normal: Vector) -> Vector:
    """A level unit direction within the plane. Seen along it, the plane is a line."""
    direction = np.cross(normal / np.abs(normal).max(), UPRIGHT[2])
    length = np.linalg.norm(direction)
    return direction / length if length > 1e-9 else -UPRIGHT[1]

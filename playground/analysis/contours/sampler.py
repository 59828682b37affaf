"""y(x) as a function of a picture's pixels, and how much of it one picture may ask for."""

from typing import cast

from playground.analysis.contours.kernel_grids import HUGE, on_grid, splits_by_axis
from playground.maths.arrays import Matrix, Points, Vector
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernels import Kernel

MAX_TERMS = 12_000_000  # values of κ in one picture: a few tenths of a second
SPLIT_SAVING = 400  # how much cheaper a term is on a grid, if the kernel splits by axis


class Sampler:
    """Pixel (0, 0) is the first of the corners, and (pixels, pixels) is the second."""

    def __init__(self, function: Hyperplane | Expansion, corners: Points, pixels: int) -> None:
        self._function, self.kernel = function, cast(Kernel, function.kernel)
        self._origin, self.pixels = corners[0], pixels
        self.pixel: Vector = (corners[1] - corners[0]) / pixels
        terms = function.weights if isinstance(function, Hyperplane) else function.coefficients
        self._terms = max(1, len(terms))
        self._saving = SPLIT_SAVING if splits_by_axis(self.kernel) else 1
        self._left = float(MAX_TERMS)

    def to_pixels(self, points: Points) -> Points:
        return (points - self._origin) / self.pixel

    def to_model(self, places: Points) -> Points:
        return places * self.pixel + self._origin

    @property
    def places_left(self) -> float:
        """How many more values `at` can afford."""
        return self._left / self._terms

    @property
    def nodes_left(self) -> float:
        """How many more values `on_grid` can afford."""
        return self.places_left * self._saving

    def at(self, places: Points) -> Vector:
        """y at these pixels."""
        self._left -= len(places) * self._terms
        return self._function(self.to_model(places)).clip(-HUGE, HUGE)

    def on_grid(self, columns: Vector, rows: Vector) -> Matrix:
        """y where these columns and rows of pixels cross."""
        self._left -= len(columns) * len(rows) * self._terms / self._saving
        xs, ys = (
            lines * self.pixel[k] + self._origin[k] for k, lines in enumerate((columns, rows))
        )
        return on_grid(self._function, xs, ys)

"""y(x) as a function of a picture's pixels, and how much of it one picture may ask for."""

from typing import cast

import numpy as np

from playground.deadline import checkpoint
from playground.maths.arrays import Matrix, Points, Vector
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernel_sampling import in_bands
from playground.maths.kernels import Kernel

MAX_TERMS = 12_000_000  # values of κ in one picture: a few tenths of a second
SPLIT_SAVING = 400  # how much cheaper a term is on a grid, if the kernel splits by axis
TERMS_AT_ONCE = 512
HUGE = 1e150  # differences of y must not overflow


class Sampler:
    """Pixel (0, 0) is the first of the corners, and (pixels, pixels) is the second."""

    def __init__(self, function: Hyperplane | Expansion, corners: Points, pixels: int) -> None:
        self._function, self.kernel = function, cast(Kernel, function.kernel)
        self._origin, self.pixels = corners[0], pixels
        self.pixel: Vector = (corners[1] - corners[0]) / pixels
        terms = function.weights if isinstance(function, Hyperplane) else function.coefficients
        self._terms = max(1, len(terms))
        self._saving = SPLIT_SAVING if self.kernel.splits_by_axis else 1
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
        self._left -= len(places) * self._terms
        return in_bands(self._function, self.to_model(places), self._terms).clip(-HUGE, HUGE)

    def on_grid(self, columns: Vector, rows: Vector) -> Matrix:
        self._left -= len(columns) * len(rows) * self._terms / self._saving
        xs, ys = (
            lines * self.pixel[k] + self._origin[k] for k, lines in enumerate((columns, rows))
        )
        function = self._function
        if isinstance(function, Hyperplane):
            w, xs, ys = (part.astype(np.longdouble) for part in (function.weights, xs, ys))
            plane = function.kernel.plane_on_grid(w, xs, ys)
            values = (plane + (function.offset - w @ function.center)).astype(float)
        else:
            values = np.full((len(ys), len(xs)), function.bias)
            for first in range(0, len(function.support), TERMS_AT_ONCE):
                checkpoint()
                part = slice(first, first + TERMS_AT_ONCE)
                a, z = function.coefficients[part], function.support[part]
                values += self.kernel.sum_on_grid(a, z, xs, ys)
        return values.clip(-HUGE, HUGE, out=values)

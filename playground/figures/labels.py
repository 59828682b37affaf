"""Puts text where it covers no point, no ring, no other text and no edge of the canvas."""

from collections.abc import Sequence

import numpy as np

from playground.figures import axes, marks, palette
from playground.figures.marks import Trace
from playground.maths.arrays import Points, Vector
from playground.scene.view import Window

# The sides of a point where its text may stand, the preferred one first.
SIDES = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1)])
DIRECTIONS = SIDES / np.linalg.norm(SIDES, axis=1, keepdims=True)
ENOUGH_ROOM = 4  # pixels
# On a phone the browser shrinks the distances more than the marks and the text, which stay legible.
# So each is given the room that it takes there, on a canvas of 340 pixels.
ON_A_PHONE = 0.8 * axes.PIXELS / 340


class Labels:
    """Places text on a canvas, one piece after another. `radii` are those of the points' marks.

    Sizes are in the pixels of a canvas `axes.PIXELS` wide.
    """

    def __init__(self, window: Window, points: Points, radii: Vector | float = 7.0) -> None:
        self._low, self._pixel = window.corners[0], axes.pixel(window)
        # What is taken is a list of boxes, each grown by a radius: a mark's box is a point.
        self._centers, self._halves = self._in_pixels(points), np.zeros((len(points), 2))
        self._radii = ON_A_PHONE * np.broadcast_to(radii, len(points))

    def clearest(self, places: Points, text: str = "", size: float = 17) -> int:
        """The first of these places with room for the text, or else the one with the most."""
        pixels, half = self._in_pixels(places), _half_size(text, size)
        (x, y), (left, right) = self._centers.T, (pixels[:, 0].min(), pixels[:, 0].max())
        reach = half[0] + self._halves[:, 0] + self._radii + ENOUGH_ROOM
        near = np.flatnonzero((x > left - reach) & (x < right + reach))  # the others cannot matter
        across = np.abs(pixels[:, :1] - x[near]) - half[0] - self._halves[near, 0]
        up = np.abs(pixels[:, 1:] - y[near]) - half[1] - self._halves[near, 1]
        apart = np.hypot(across.clip(0), up.clip(0)) + np.maximum(across, up).clip(max=0)
        spare, is_text = apart - self._radii[near], self._radii[near] == 0
        spare[is_text & (spare < 0)] -= axes.PIXELS  # text on text cannot be read at all
        room = spare.min(axis=1, initial=ENOUGH_ROOM)
        overhang = np.maximum(half - pixels, pixels + half - axes.PIXELS).max(axis=1)
        best = int(np.argmax(room.round(3) - 100 * overhang.clip(0)))
        self._centers = np.vstack((self._centers, pixels[best]))
        self._halves, self._radii = np.vstack((self._halves, half)), np.append(self._radii, 0)
        return best

    def beside(
        self, points: Points, texts: Sequence[str], reach: Vector | float, size: float = 17
    ) -> Trace:
        """Each text just outside a mark of radius `reach`. A point out of view gets none."""
        pixels, radii = self._in_pixels(points), ON_A_PHONE * np.broadcast_to(reach, len(points))
        in_view = np.flatnonzero(((pixels >= 0) & (pixels <= axes.PIXELS)).all(axis=1)).tolist()
        places = np.empty((len(in_view), 2))
        for row, i in enumerate(in_view):
            offsets = DIRECTIONS * radii[i] + SIDES * _half_size(texts[i], size)
            around = points[i] + offsets * self._pixel
            places[row] = around[self.clearest(around, texts[i], size)]
        return marks.text(places, [texts[i] for i in in_view], palette.INK, size)

    def _in_pixels(self, points: Points) -> Points:
        return (points - self._low) / self._pixel


def _half_size(text: str, size: float) -> Vector:
    return ON_A_PHONE * size * np.array([0.25 * len(text), 0.36])

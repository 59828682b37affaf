"""Puts labels where they cover no point, no other label, and no edge of the canvas."""

from collections.abc import Sequence

import numpy as np

from playground.figures import axes, marks, palette
from playground.figures.marks import Trace
from playground.maths.arrays import Points
from playground.scene.view import Window

# The places around a point, the preferred one first.
AROUND = np.array([(1, 1), (-1, 1), (1, -1), (-1, -1), (1.4, 0), (-1.4, 0), (0, 1.4), (0, -1.4)])
AROUND = AROUND / np.sqrt(2)
ENOUGH_ROOM = 16  # pixels


class Labels:
    """Works in the canvas's own pixels, from its lower left corner."""

    def __init__(self, window: Window, points: Points) -> None:
        self._low, self._pixel = window.corners[0], axes.pixel(window)
        self._taken = self._in_pixels(points)

    def clearest(self, places: Points, text: str = "", size: float = 17) -> int:
        """The first of these places with room for the text, or else the one with the most."""
        pixels, half = self._in_pixels(places), self._half(text, size)
        gaps = np.abs(pixels[:, None] - self._taken) - half
        room = gaps.max(axis=2).min(axis=1, initial=ENOUGH_ROOM)
        overhang = np.maximum(half + 2 - pixels, pixels + half + 2 - axes.PIXELS).max(axis=1)
        best = int(np.argmax(room - 100 * overhang.clip(0)))
        self._taken = np.vstack((self._taken, pixels[best]))
        return best

    def beside(self, points: Points, texts: Sequence[str], reach: float, size: float = 17) -> Trace:
        """Each text about `reach` pixels from its point. A point out of view gets none."""
        pixels = self._in_pixels(points)
        in_view = np.flatnonzero(((pixels >= 0) & (pixels <= axes.PIXELS)).all(axis=1)).tolist()
        places = np.empty((len(in_view), 2))
        for row, i in enumerate(in_view):
            around = points[i] + AROUND * (reach + self._half(texts[i], size)) * self._pixel
            places[row] = around[self.clearest(around, texts[i], size)]
        return marks.text(places, [texts[i] for i in in_view], palette.INK, size)

    def _in_pixels(self, points: Points) -> Points:
        return (points - self._low) / self._pixel

    @staticmethod
    def _half(text: str, size: float) -> Points:
        return size * np.array([0.28 * len(text), 0.4])

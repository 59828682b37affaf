"""The areas and curves of a solution on the canvas, in the user's own coordinates."""

import math
from dataclasses import dataclass

import numpy as np

from playground.analysis.contours.level_curves import GAP, NOTHING, Contours
from playground.maths.arrays import Points
from playground.scene.outcome import Outcome
from playground.scene.view import Window

LABELS = (-1, 1)


@dataclass(frozen=True, eq=False)
class Regions:
    """Outlines are filled even-odd. Curves have a row of NaN between their pieces."""

    sides: dict[int, Points]  # by label t: the outline of t·y > 0
    beyond: dict[int, Points]  # by label t: the outline of t·y ≥ 1
    undecided: Points  # the outline of any area where y = 0 within the tolerance
    boundary: Points  # the curve y = 0
    margins: Points  # the curves y = ±1
    is_rough: bool  # there is detail that could not be resolved

    def rounded(self, window: Window, pixels: int = 600) -> "Regions":
        """The same, rounded to a twentieth of a pixel, which halves what is sent."""
        pixel = 2 * min(window.half_width, window.half_height) / pixels
        digits = min(math.ceil(-math.log10(pixel / 20)), 300)
        return Regions(
            {label: outline.round(digits) for label, outline in self.sides.items()},
            {label: outline.round(digits) for label, outline in self.beyond.items()},
            self.undecided.round(digits),
            self.boundary.round(digits),
            self.margins.round(digits),
            self.is_rough,
        )


def regions(
    outcome: Outcome, window: Window, pixels: int = 600, is_sketch: bool = False
) -> Regions:
    """Traces a window that is `pixels` wide. Without a solution, every part is empty."""
    if outcome.solution is None:
        blank = dict.fromkeys(LABELS, NOTHING)
        return Regions(blank, blank, NOTHING, NOTHING, NOTHING, is_rough=False)
    field = Contours.of(outcome.solution, outcome.units.to_model(window.corners), pixels, is_sketch)
    to_user = outcome.units.to_user
    margins = [curve for label in LABELS if len(curve := field.curve(label))]
    return Regions(
        sides={label: to_user(field.region(label)) for label in LABELS},
        beyond={label: to_user(field.beyond(label)) for label in LABELS},
        undecided=to_user(field.undecided()),
        boundary=to_user(field.curve(0)),
        margins=to_user(np.vstack([NOTHING, *(p for curve in margins for p in (GAP, curve))])[1:]),
        is_rough=field.is_rough,
    )

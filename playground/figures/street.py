"""The linear kernel's marks: w as an arrow off the boundary, and the width across the street.

They are laid out in the canvas's pixels, so that they stand at right angles to the boundary on the
screen. Under Standardise, edits can leave the SVM's own units far from equal on the two axes.
"""

import numpy as np

from playground.analysis.scaling import Scaler
from playground.analysis.street import Street
from playground.figures import axes, marks, palette
from playground.figures.labels import Labels
from playground.figures.marks import Trace
from playground.maths.arrays import Points, Vector
from playground.scene.view import Window

ARROW = 58  # pixels
# Where along the boundary each may stand, in pixels from its middle, the preferred place first.
ARROW_PLACES = np.array([170, 200, 140, 230, 110, 260, 80, 50])
WIDTH_PLACES = -np.array([170, 200, 140, 230, 110, 260, 80, 50, 20])
WIDEST_MEASURED = 0.75 * axes.PIXELS  # a longer line could be taken for a second boundary


def on_screen(street: Street, units: Scaler, window: Window) -> tuple[Street, Scaler]:
    """The same street in pixels from the canvas's middle, and the map from those to user units."""
    pixels = Scaler(np.array([window.x, window.y]), axes.pixel(window))
    bias = float(street(units.to_model(pixels.center)))
    return Street(street.weights * pixels.scale / units.scale, bias), pixels


def normal_and_width(
    street: Street, pixels: Scaler, labels: Labels
) -> tuple[list[Trace], list[Trace]]:
    """The lines and their names, for a street in pixels. What would not fit is left out."""
    normal, along = street.normal, street.along
    middle, half = street.projected(np.zeros(2), 0), normal * street.width / 2
    strokes, names = list[Points]([np.empty((0, 2))]), dict[str, Vector]()

    def fitting(places: Vector, *offsets: Vector) -> Points:
        feet = middle + np.outer(places, along)
        ends = feet[:, None] + np.array(offsets)
        return feet[(np.abs(ends) < axes.PIXELS / 2 - 8).all(axis=(1, 2))]

    def arrow(foot: Vector, tip: Vector, direction: Vector) -> Points:
        barbs = tip - 9 * direction + np.outer((5, -5), along)
        return np.array([foot, tip, foot * np.nan, barbs[0], tip, barbs[1], foot * np.nan])

    if len(feet := fitting(ARROW_PLACES, 0 * normal, (ARROW + 28) * normal)):
        places = pixels.to_user(feet + (ARROW + 17) * normal)
        best = labels.clearest(places, "w", 30)
        strokes.append(arrow(feet[best], feet[best] + ARROW * normal, normal))
        names["w"] = places[best]
    width = street.width
    beside = half / 2 - 40 * along if width > 130 else half + 46 * normal
    if width < WIDEST_MEASURED and len(feet := fitting(WIDTH_PLACES, half, -half, 1.4 * beside)):
        places = pixels.to_user(feet + beside)
        best = labels.clearest(places, "2/‖w‖", 19)
        head = min(1, width / 30) * normal
        strokes += [arrow(feet[best], feet[best] + side * half, side * head) for side in (-1, 1)]
        names["2/‖w‖"] = places[best]
    at = np.array(list(names.values())).reshape(-1, 2)
    return (
        [marks.line(pixels.to_user(np.vstack(strokes)), palette.MUTED, 1.6)],
        [marks.text(at, list(names), palette.INK, 19)],
    )

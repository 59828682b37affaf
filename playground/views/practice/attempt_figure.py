"""A student's attempt on the canvas. It is drawn in the accent colour, and the solution in ink."""

import numpy as np
from msgspec.structs import astuple

from playground.analysis.contours.level_curves import Contours
from playground.figures import axes, marks, palette
from playground.figures.marks import Trace
from playground.maths.arrays import Mask
from playground.maths.decision import Expansion, Hyperplane
from playground.scene.attempt import StreetHandles
from playground.scene.attempt_values import Drawn
from playground.scene.outcome import Outcome
from playground.scene.view import Window
from playground.text.numbers import signed

OWN = palette.color("attempt")
LINE = {"color": OWN, "width": 3, "dash": "solid"}
MAX_SLACKS = 200
HANDLE = {"size": 20, "color": palette.PAPER, "line": {"color": OWN, "width": 3.5}}


def frame(color: str, size: float, dash: str = "solid") -> Trace:
    """Square, so that it cannot be taken for a category's ring."""
    outline = {"color": color, "width": 2.2, "dash": dash}
    return {"symbol": "square-open", "size": size, "color": color, "line": outline}


def framed(outcome: Outcome, which: Mask, color: str, dash: str = "solid") -> Trace:
    """A square around each of these points."""
    marker = frame(color, round(1.8 * marks.point_size(len(which)) + 6), dash)
    meta = {"role": "mark", "indices": np.flatnonzero(which).tolist()}
    return marks.scatter(outcome.placed[which], "markers", marker=marker, meta=meta)


def street(drawn: Drawn, outcome: Outcome, window: Window) -> list[Trace]:
    """Each margin has its class's colour and name. A stroke leads each violator to its margin."""
    own, to_user = drawn.street, outcome.units.to_user
    corners = outcome.units.to_model(window.corners)
    side, middle = np.ptp(corners, axis=0), corners.mean(axis=0)
    reach = np.outer((-1, 1), own.along) * np.linalg.norm(side)
    lines = {level: to_user(own.projected(middle, level) + reach) for level in (-1, 0, 1)}
    px = side.min() / axes.PIXELS
    names = [
        own.projected(middle, t) + px * (24 * t * own.normal + 150 * own.along) for t in (-1, 1)
    ]
    worst = np.argsort(-drawn.slacks)[: min(np.count_nonzero(drawn.slacks), MAX_SLACKS)]
    strokes = own.to_margins(outcome.points[worst], outcome.labels[worst])
    return [
        marks.area(np.vstack((lines[-1], lines[1][::-1])), OWN, opacity=0.1),
        *(marks.line(lines[t], palette.CLASS[t], 2, marks.DOTTED) for t in (-1, 1)),
        *(
            marks.text(to_user(place[None]), [signed(t)], palette.CLASS[t], 18)
            for t, place in zip((-1, 1), names, strict=True)
        ),
        marks.line(to_user(strokes), palette.color("misclassified"), 2, name="own slacks"),
        marks.scatter(lines[0], "lines", line=LINE, name="own boundary"),
    ]


def handles(street: StreetHandles) -> list[Trace]:
    places = np.array(astuple(street))
    return [
        marks.scatter(places[:2], "markers", marker=HANDLE | {"symbol": "circle"}),
        marks.scatter(places[2:], "markers", marker=HANDLE | {"symbol": "diamond", "size": 16}),
    ]


def curves(y: Hyperplane | Expansion, outcome: Outcome, window: Window) -> list[Trace]:
    """The boundary and the margins of the student's own decision function."""
    to_user, corners = outcome.units.to_user, outcome.units.to_model(window.corners)
    field = Contours(y, corners, y.support if isinstance(y, Expansion) else outcome.points[:0])
    return [
        *(marks.line(to_user(field.curve(t)), palette.CLASS[t], 2, marks.DOTTED) for t in (-1, 1)),
        marks.scatter(to_user(field.curve(0)), "lines", line=LINE, name="own boundary"),
    ]

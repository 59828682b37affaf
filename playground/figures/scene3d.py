"""Figures in 3-D. The page projects them itself, through the scene's `Camera`."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np

from playground.analysis import terms
from playground.figures import marks, palette
from playground.figures.marks import Figure, Trace
from playground.maths.arrays import Indices, Matrix, Points, Vector
from playground.scene.outcome import Outcome
from playground.scene.view import Camera, View

# From the bounds of the data to the bounds to show. The page holds them still during a drag.
Steady: TypeAlias = Callable[[Points], Points]

MAX_SHOWN_POINTS = 1_000
LONGEST_NAME = 20
ROOM = np.array([0.66, 0.66, 0.52])  # half the sides of the box that a picture has room for
BOX = np.array([-ROOM, ROOM]) * 1.05
FACING = 100.0  # degrees: from the first camera, the first axis runs to the right and a little out
WITH_AXES = 0.8  # the height of a picture that has axes along its floor
UP = np.array([0.0, 0.0, 1.0])
UNIT_BOX = np.array(list(product((0.0, 1.0), repeat=3)))
EDGES = [(i, j) for i, j in combinations(range(8), 2) if (i ^ j).bit_count() == 1]


class Lifted(NamedTuple):
    """A figure of the Lift tab, with what its controls and its caption need."""

    figure: Figure
    edge_on: Camera | None = None  # from where the SVM's plane is a line
    stretch: float = 1.0  # the largest of the axes' scales, over the smallest


@dataclass(frozen=True, eq=False)
class Stage:
    """The map from a figure's own coordinates to the box that the camera looks at.

    The rows of `frame` are two level directions and "up", scaled to bring the figure into `ROOM`.
    """

    center: Vector
    frame: Matrix
    facing: float = FACING

    @classmethod
    def around(cls, corners: Points, equal: bool) -> Self:
        """For what lies between these corners. `equal` keeps one scale on all three axes."""
        sizes = (corners[1] - corners[0]) / 2 / ROOM
        largest = sizes.max() or 1
        sizes = np.where(equal | (sizes == 0), largest, sizes)
        return cls(corners.mean(axis=0), np.diag(1 / sizes))

    @cached_property
    def _inverse(self) -> Matrix:
        return np.linalg.inv(self.frame).T

    def at(self, places: Points) -> Points:
        """From places in the box to the figure's own coordinates."""
        return places @ self._inverse + self.center

    def floor(self, square: Points) -> Points:
        """Points of the square from −1 to 1, laid level through the middle of the box."""
        return square @ (ROOM[0] * self._inverse[:2]) + self.center

    def within(self, curve: Points) -> Points:
        """The curve, without the parts that run far out of the box."""
        is_near = np.abs((curve - self.center) @ self.frame.T) <= 1.25 * ROOM
        return np.where(is_near.all(axis=1, keepdims=True), curve, np.nan)

    def street(self, normal: Vector, bias: float, box: Points = BOX) -> list[Trace]:
        """The plane n·u + b = 0 between the outlines of its margins, cut off by a box."""
        vertices = self.at(np.array(list(product(*box.T.tolist()))))
        heights = (vertices @ normal + bias).tolist()
        traces = []
        for level in (-1, 1, 0):
            corners = _cut(vertices, [height - level for height in heights])
            outline, meta = np.vstack((corners, corners[:1])), {"role": "plane", "level": level}
            if level:
                color = palette.CLASS[level]
                traces.append(marks.line(outline, color, 1, "5px,5px", opacity=0.55, meta=meta))
            else:
                fan = [(0, k, k + 1) for k in range(1, len(corners) - 1)]
                traces.append(mesh(corners, fan, palette.MUTED, 0.11))
                traces.append(marks.line(outline, palette.MUTED, 1, meta=meta))
        return traces

    def floor_axes(self, corners: Points, names: Sequence[str]) -> list[Trace]:
        """The two near edges of a rectangle under the figure, with the level axes' names."""
        (left, front), (right, back) = corners[:, :2].tolist()
        floor = BOX[0, 2]
        edges = np.array([[left, front, floor], [right, front, floor], [right, back, floor]])
        middles = self.at((edges[:2] + edges[1:]) / 2 + [[0, 0, -0.08], [0.06, 0, -0.03]])
        short = [n if len(n) <= LONGEST_NAME else f"{n[: LONGEST_NAME - 1]}…" for n in names]
        traces = [
            marks.line(self.at(edges), palette.AXIS, 1.2),
            marks.text(middles[:1], short[:1], palette.MUTED, 15),
            marks.text(middles[1:], short[1:2], palette.MUTED, 15, "middle right"),
        ]
        return [trace | marks.AXIS_ROLE for trace in traces]

    def edge_on(self, normal: Vector, camera: Camera) -> Camera:
        """The nearest level camera from which a plane with this normal is a line."""
        x, y, z = (self._inverse @ normal).tolist()
        if math.hypot(x, y) <= 1e-9 * abs(z):
            return Camera(camera.azimuth, 0.0, camera.zoom)
        turn = (math.degrees(math.atan2(y, x)) + self.facing - camera.azimuth) % 180 - 90
        return Camera((camera.azimuth + turn) % 360, 0.0, camera.zoom)

    def figure(self, traces: list[Trace], height: float = 0.7) -> Figure:
        """The figure of these traces. It shows `height` of the box above and below its middle."""
        cos, sin = math.cos(math.radians(self.facing)), math.sin(math.radians(self.facing))
        frame = np.array([[cos, -sin, 0], [sin, cos, 0], UP]) @ self.frame
        stage = {"center": self.center.tolist(), "frame": frame.tolist(), "height": height}
        return marks.figure(traces, meta={"stage": stage})


def _cut(vertices: Points, heights: list[float]) -> Points:
    """Where a linear function, with these values at a box's vertices, is 0: a polygon, in order."""
    edges = [(i, j) for i, j in EDGES if (heights[i] < 0) != (heights[j] < 0)]
    weights = np.zeros((len(edges), 8))
    for k, (i, j) in enumerate(edges):
        share = heights[i] / (heights[i] - heights[j])
        weights[k, i], weights[k, j] = 1 - share, share
    if not edges:
        return vertices[:0]
    steepest = max(range(3), key=lambda axis: abs(heights[4 >> axis] - heights[0]))
    across = weights @ UNIT_BOX[:, [axis for axis in range(3) if axis != steepest]]
    spokes = across - across.sum(axis=0) / len(edges)
    return weights[np.arctan2(*spokes.T).argsort()] @ vertices


def bounds(*parts: Points) -> Points:
    """The two corners of the box around every finite row."""
    rows = np.vstack(parts)
    rows = rows[np.isfinite(rows).all(axis=1)] if not np.isfinite(rows).all() else rows
    return (
        np.array([rows.min(axis=0), rows.max(axis=0)])
        if len(rows)
        else np.zeros((2, rows.shape[1]))
    )


def rounded(places: Points) -> Points:
    """Rounds to far less than a pixel, so that less is sent. Infinity becomes a gap."""
    columns = np.where(np.isfinite(places), places, np.nan).T.copy()
    for column in columns if len(places) else ():
        if 1e-15 < (spread := np.fmax.reduce(column) - np.fmin.reduce(column)) < 1e15:
            column.round(4 - math.floor(math.log10(spread)), out=column)
    return columns.T


def mesh(vertices: Points, triangles: Any, color: str, opacity: float) -> Trace:
    """A translucent surface. From no side may two triangles that face the same way overlap."""
    return {
        "type": "mesh3d",
        **dict(zip("xyz", vertices.T.tolist(), strict=True)),
        **dict(zip("ijk", np.reshape(triangles, (-1, 3)).T.tolist(), strict=True)),
        "color": color,
        "opacity": opacity,
    }


def spokes(origin: Vector, ends: Points, names: list[str]) -> list[Trace]:
    """Axes, each with its name just past its end."""
    lines = np.stack((0 * ends + origin, ends, np.nan * ends), axis=1).reshape(-1, 3)
    labels = marks.text(origin + 1.12 * (ends - origin), names, palette.MUTED, 15)
    return [marks.line(lines, palette.AXIS, 1.2), labels]


def boundary(curve: Points) -> Trace:
    return marks.line(rounded(curve), palette.INK, 2.6, name="boundary")


def subset(outcome: Outcome, view: View) -> Indices:
    """The points to draw: a sample if there are many, and always the selected one."""
    return terms.subset(len(outcome.points), MAX_SHOWN_POINTS, view.selection)


def points(places: Points, shown: Indices, outcome: Outcome, view: View) -> list[Trace]:
    """The marks of the points that are shown, each at its row of `places`."""
    everywhere = np.empty((len(outcome.points), places.shape[1]))
    everywhere[shown] = places
    size = (0.72 if places.shape[1] == 3 else 0.85) * marks.point_size(len(shown))
    return marks.points_at(everywhere, outcome, view, round(size, 1), shown)

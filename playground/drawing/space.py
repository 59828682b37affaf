"""Figures in 3-D. The page projects them itself, through the scene's `Camera`."""

import math
from typing import Any

import numpy as np

from playground.drawing import marks
from playground.drawing.marks import Figure, Trace
from playground.maths.arrays import Matrix, Points, Vector
from playground.scene.model import Camera


def staged(traces: list[Trace], center: Vector, frame: Matrix, height: float = 0.85) -> Figure:
    """The rows of `frame` are two level directions and "up", scaled so that what is to be seen
    lies within 1 of the `center` across, and within `height` of it upwards.
    """
    stage = {"center": center.tolist(), "frame": frame.tolist(), "height": height}
    return marks.figure(traces, meta={"stage": stage})


def mesh(vertices: Points, triangles: Any, color: str, opacity: float, **style: Any) -> Trace:
    """Seen from any side, no two triangles that face the same way may overlap."""
    return {
        "type": "mesh3d",
        **dict(zip("xyz", vertices.T.tolist(), strict=True)),
        **dict(zip("ijk", np.reshape(triangles, (-1, 3)).T.tolist(), strict=True)),
        "color": color,
        "opacity": opacity,
        **style,
    }


def looking_along(direction: Vector, camera: Camera) -> Camera:
    """A level camera on this line of the stage, at the end that is nearer to where it is now."""
    azimuth = math.degrees(math.atan2(direction[1], direction[0]))
    turn = (azimuth - camera.azimuth + 90) % 180 - 90
    return Camera((camera.azimuth + turn) % 360, 0.0, camera.zoom)

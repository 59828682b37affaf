"""The points in feature space: on the cone of (x·z)², or in the log kernel's plane."""

from typing import Any

import numpy as np

from playground.drawing import axes, marks, palette
from playground.drawing.marks import Figure, Trace
from playground.maths import lift
from playground.maths.arrays import Points, Vector
from playground.maths.decision import Hyperplane
from playground.maths.kernels import Linear, Log
from playground.numerics import terms
from playground.numerics.contours import Field
from playground.scene.model import View
from playground.scene.outcome import Outcome
from playground.text import numbers

MOST_POINTS = 1_000
AXIS_NAMES = ["x₁²", "√2 x₁x₂", "x₂²"]
EYE = np.array([1.5, 1.3, 0.3]) @ lift.UPRIGHT
MAGNIFICATION = 3.6


def lift_figure(outcome: Outcome, view: View) -> Figure:
    if isinstance(outcome.kernel, Log):
        return _log_plane(outcome, view)
    least = float(np.abs(outcome.units.to_model(view.window.corners)).max())
    surface = lift.Lift(lift.radius_for(outcome.points, least), view.bend)
    traces = [_sheet(surface), _wires(surface), *_axes(surface)]
    normal, solution = lift.plane_normal(outcome.kernel, outcome.solution), outcome.solution
    if normal is not None and solution:
        field = Field.of(solution, surface.radius * np.array([[-1, -1], [1, 1]]))
        traces.append(marks.line(surface.curve(field.curve(0)), palette.INK, 8, name="boundary"))
        for level in (0, -1, 1) if view.bend == 1 else ():
            traces += _plane(surface.plane(normal, solution.bias - level), level)
    shown = terms.subset(len(outcome.points), MOST_POINTS, view.selection)
    size = 0.46 * marks.point_size(len(shown))
    traces += map(_in_3d, marks.points_at(surface(outcome.points), outcome, view, size, shown))
    cameras = {"home": _camera(EYE)}
    if normal is not None and view.bend == 1:
        cameras["edge"] = _camera(np.linalg.norm(EYE) * lift.edge_on(normal))
    margin = {"l": 0, "r": 0, "t": 0, "b": 0}
    return marks.figure(traces, scene=_scene(surface), margin=margin) | {"cameras": cameras}


def _scene(surface: lift.Lift) -> dict[str, Any]:
    """A cube about the cone, so that angles are true. Plotly's own axes would stand askew."""
    middle, half = 0.5 * surface.height * lift.UPRIGHT[2], 1.4 * surface.height
    return {
        f"{letter}axis": {"range": [center - half, center + half], "visible": False}
        for letter, center in zip("xyz", middle.tolist(), strict=True)
    } | {
        "aspectmode": "manual",
        "aspectratio": dict.fromkeys("xyz", MAGNIFICATION),
        "camera": _camera(EYE),
        "dragmode": "orbit",
        "hovermode": False,
    }


def _axes(surface: lift.Lift) -> list[Trace]:
    """Each axis with its name and one number. Halfway through the bend they have no meaning."""
    if 0 < surface.bend < 1:
        return []
    if surface.bend == 0:
        ends, names, ticks = surface(1.08 * surface.radius * np.eye(2)), ["x₁", "x₂"], list[Trace]()
    else:
        size = surface.radius**2
        ends, names = size * np.diag([1.04, 0.6, 1.04]), AXIS_NAMES
        step = axes.grid_step(1.1 * size)
        ticks = [marks.text(step * np.eye(3), [numbers.number(step)] * 3, palette.MUTED, 13)]
    spokes = np.stack((0 * ends, ends, np.nan * ends), axis=1).reshape(-1, 3)
    labels = marks.text(ends, names, palette.INK, 17, "top center")
    return [marks.line(spokes, palette.MUTED, 3), labels, *ticks]


def _camera(eye: Vector) -> dict[str, Any]:
    return {
        "eye": dict(zip("xyz", eye.tolist(), strict=True)),
        "center": {"x": 0, "y": 0, "z": 0},
        "up": dict(zip("xyz", lift.UPRIGHT[2].tolist(), strict=True)),
        "projection": {"type": "orthographic"},  # parallel planes stay parallel
    }


def _mesh(vertices: Points, triangles: Any, color: str, opacity: float, name: str) -> Trace:
    return {
        "type": "mesh3d",
        **dict(zip("xyz", vertices.T.tolist(), strict=True)),
        **dict(zip("ijk", np.reshape(triangles, (-1, 3)).T.tolist(), strict=True)),
        "color": color,
        "opacity": opacity,
        "name": name,
        "hoverinfo": "skip",
        "lighting": {"ambient": 1, "diffuse": 0, "specular": 0},
    }


def _sheet(surface: lift.Lift) -> Trace:
    disc = surface.disc(rings=2 if surface.bend == 1 else 9, spokes=49)
    index = np.arange(disc[..., 0].size).reshape(disc.shape[:2])
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    triangles = np.stack((a, b, c, a, c, d), axis=-1)
    return _mesh(disc.reshape(-1, 3), triangles, palette.MUTED, 0.09, "cone")


def _wires(surface: lift.Lift) -> Trace:
    """The images of circles about the origin, and of rays from it."""
    rings, rays = surface.disc(4, 49)[1:], surface.disc(9, 9).swapaxes(0, 1)
    wires = [np.vstack((wire, np.full(3, np.nan))) for wire in (*rings, *rays)]
    return marks.line(np.vstack(wires), palette.MUTED, 1.5, opacity=0.5)


def _plane(polygon: Points, level: int) -> list[Trace]:
    if len(polygon) == 0:
        return []
    fan = [(0, k, k + 1) for k in range(1, len(polygon) - 1)]
    color = palette.CLASS[level] if level else palette.INK
    outline = np.vstack((polygon, polygon[:1]))
    return [
        _mesh(polygon, fan, color, 0.04 if level else 0.11, f"y = {level}"),
        marks.line(outline, color, 3, "dash" if level else "solid"),
    ]


def _in_3d(trace: Trace) -> Trace:
    """Plotly's 3-D symbols are glyphs, with other sizes and weights than its 2-D ones."""
    marker = trace["marker"]
    if marker["symbol"] == "x":  # its glyph is an emoji, which many fonts lack
        font = {"color": marker["color"], "size": 5 * marker["size"], "weight": "bold"}
        crosses = {"text": ["×"] * len(trace["x"]), "textposition": "middle center"}
        return trace | crosses | {"mode": "text", "textfont": font}
    marker["size"] *= 1.15
    marker["line"] = {"color": marker["color"], "width": 3 * (trace["meta"]["role"] == "halo")}
    return trace


def _log_plane(outcome: Outcome, view: View) -> Figure:
    with np.errstate(all="ignore"):
        features = Log().features(outcome.points)
    traces, solution = [], outcome.solution
    if solution and solution.weights is not None and outcome.has_boundary:
        corners = np.array([features.min(axis=0) - 0.3, features.max(axis=0) + 0.3])
        plane = Hyperplane(Linear(), solution.weights, np.zeros(2), solution.bias)
        field = Field(plane, corners, anchors=features[:0])
        traces += [marks.area(field.region(t), palette.TINT[t]) for t in (-1, 1)]
        traces += [marks.line(field.curve(t), palette.INK, 2, marks.DASHED) for t in (-1, 1)]
        traces.append(marks.line(field.curve(0), palette.INK, 3.5, name="boundary"))
    traces += marks.points_at(features, outcome, view, 0.85 * marks.point_size(len(features)))
    first, second = (f"ln {marks.plain(name)}" for name in view.axis_names)
    return marks.figure(
        traces,
        xaxis=marks.axis(first, constrain="domain"),
        yaxis=marks.axis(second, scaleanchor="x", constrain="domain"),
    )

"""The canvas: the street, the boundary and the points, in the user's own coordinates."""

from collections.abc import Sequence

import numpy as np

from playground.analysis.street import Street, common_point, convex_hull
from playground.figures import axes, marks, palette
from playground.figures.labels import Labels
from playground.figures.marks import Figure, Trace
from playground.figures.regions import Regions
from playground.figures.street import normal_and_width, on_screen
from playground.maths.arrays import Points, Vector
from playground.scene.model import Scene
from playground.scene.outcome import Outcome
from playground.scene.view import View, Window
from playground.text.language import _, notated

SOLUTION = {"role": "solution"}  # the browser fades these while they are out of date
COMMON_MARKER = {"symbol": "circle-open", "size": 30, "color": palette.INK, "line": {"width": 3}}
PROBE_MARKER = {"symbol": "cross", "size": 18, "color": palette.INK}
MAX_COUNTS = 30


def canvas_figure(
    outcome: Outcome,
    view: View,
    regions: Regions | None,
    under: Sequence[Trace] = (),
    over: Sequence[Trace] = (),
) -> Figure:
    """`under` and `over` are further traces, below and above the points."""
    size = marks.point_size(len(outcome.placed))
    radii = marks.radii(outcome, size)
    labels = Labels(view.window, outcome.placed, radii)
    names = _point_labels(outcome.placed, labels, radii)
    fills, lines, notes = list[Trace](), list[Trace](), list[Trace]()
    if regions:
        fills, lines = tints(regions), curves(regions, outcome)
        strokes, notes = _street(outcome, view, labels)
        lines += strokes
    elif has_hulls(outcome):
        fills, lines = _hulls(outcome)
    for trace in (*fills, *lines, *notes):
        trace["meta"] = SOLUTION
    probe = np.array([view.probe] if view.probe else []).reshape(-1, 2)
    traces = [
        *fills,
        marks.area(outside_domain(outcome, view.window), palette.UNDECIDED),
        *axes.grid(view.window, view.axis_names),
        *under,
        *lines,
        *marks.points_at(outcome.placed, outcome, view, size),
        marks.scatter(probe, "markers", marker=PROBE_MARKER),
        *names,
        *notes,
        *over,
    ]
    return axes.framed(traces, view.window)


def thumbnail(scene: Scene) -> Figure:
    """The points alone, small enough for a menu."""
    points, labels = scene.problem.arrays()
    size = 4.5 if len(points) > marks.NUMBERED_UP_TO else 8
    traces = [
        marks.scatter(points[labels == t], "markers", marker=marks.class_marker(t, size))
        for t in (-1, 1)
    ]
    return axes.framed(traces, scene.view.window, pixels=90)


def tints(regions: Regions) -> list[Trace]:
    """Each class's side is pale inside the street, and deeper beyond the margin."""
    return [
        *(marks.area(regions.sides[t], palette.ROAD[t]) for t in (-1, 1)),
        *(marks.area(regions.beyond[t], palette.TINT[t]) for t in (-1, 1)),
        marks.area(regions.undecided, palette.UNDECIDED),
    ]


def curves(regions: Regions, outcome: Outcome, weight: float = 1.0) -> list[Trace]:
    """The margins and the boundary, which is grey unless it is certified."""
    is_uncertified = outcome.solution and not outcome.solution.certified
    ink = palette.MUTED if is_uncertified else palette.INK
    margins, boundary = notated("{y} = ±1"), notated("{y} = 0")
    return [
        marks.line(regions.margins, palette.MUTED, 1.4 * weight, marks.DASHED, name=margins),
        marks.line(regions.boundary, ink, 2.8 * weight, name=boundary),
    ]


def outside_domain(outcome: Outcome, window: Window) -> Points:
    """The outline of the part of the window where the kernel has no value."""
    low, high = window.corners
    bound = outcome.kernel.lower_bound if outcome.kernel else -np.inf
    if outcome.settings.standardize or (low >= bound).all():
        return np.empty((0, 2))
    x, y = np.clip(bound, low, high)
    return np.array([low, (high[0], low[1]), (high[0], y), (x, y), (x, high[1]), (low[0], high[1])])


def has_hulls(outcome: Outcome) -> bool:
    """Whether overlapping convex hulls can show why there is no hard margin."""
    return outcome.witness is not None and outcome.kernel is not None and outcome.kernel.is_linear


def _hulls(outcome: Outcome) -> tuple[list[Trace], list[Trace]]:
    points, labels, witness = outcome.placed, outcome.labels, outcome.witness
    assert witness is not None
    hulls = {label: convex_hull(points[labels == label]) for label in (-1, 1)}
    common = common_point(points, labels, witness)[None, :]
    return [marks.area(hull, palette.TINT[t], opacity=0.6) for t, hull in hulls.items()], [
        *(marks.line(hull, palette.CLASS[label], 2) for label, hull in hulls.items()),
        marks.scatter(common, "markers", marker=COMMON_MARKER, name=_("a point in both hulls")),
    ]


def _street(outcome: Outcome, view: View, labels: Labels) -> tuple[list[Trace], list[Trace]]:
    solution, kernel = outcome.solution, outcome.kernel
    if not (solution and kernel and kernel.is_linear and outcome.has_boundary):
        return [], []
    assert solution.weights is not None
    street, pixels = on_screen(Street(solution.weights, solution.bias), outcome.units, view.window)
    lines, notes = normal_and_width(street, pixels, labels)
    if view.slack_segments:
        short = solution.slacks > 0
        starts = pixels.to_model(outcome.placed[short])
        segments = pixels.to_user(street.to_margins(starts, outcome.labels[short]))
        lines.append(marks.line(segments, palette.MUTED, 2, name="ξ/‖w‖"))
    return lines, notes


def _point_labels(points: Points, labels: Labels, radii: Vector) -> list[Trace]:
    """The points' numbers in a small scene. In a larger one, how many share a place."""
    places, first, counts = np.unique(points @ (1, 1j), return_index=True, return_counts=True)
    if len(points) <= marks.NUMBERED_UP_TO:
        shared = [np.flatnonzero(points @ (1, 1j) == place) + 1 for place in places]
        texts = [", ".join(map(str, row)) + f" (×{len(row)})" * (len(row) > 1) for row in shared]
        return [
            labels.beside(points[first], texts, np.array([radii[row - 1].max() for row in shared]))
        ]
    crowded = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts > 1), MAX_COUNTS)]
    texts = [f"×{count}" for count in counts[crowded]]
    return [labels.beside(points[first[crowded]], texts, radii[first[crowded]], size=13)]

"""The canvas: regions, boundary, margins and points, in the user's own coordinates."""

from collections import Counter
from functools import lru_cache
from typing import Any

import numpy as np

from playground.drawing import axes, marks, palette
from playground.drawing.marks import Figure, Trace
from playground.maths.arrays import Points
from playground.maths.kkt import TOLERANCE
from playground.maths.solution import Category, Solution
from playground.maths.street import Street, common_point, convex_hull
from playground.numerics.contours import GAP, Field
from playground.scene import words
from playground.scene.model import Problem, View, Window
from playground.scene.outcome import Outcome, State, solve_pinned

SOLUTION = {"role": "solution"}  # the browser fades these while they are out of date
COMMON_POINT = "a point in both hulls"
COMMON_MARKER = {"symbol": "circle-open", "size": 30, "color": palette.INK, "line": {"width": 3}}
PROBE_MARKER = {"symbol": "cross", "size": 18, "color": palette.INK, "line": {"width": 0}}


def canvas_figure(outcome: Outcome, view: View) -> Figure:
    tints, lines = list[Trace](), list[Trace]()
    if outcome.solution:
        tints, lines = _decision(outcome, outcome.solution, view)
    elif outcome.witness is not None and _has_hulls(outcome):
        tints, lines = _hulls(outcome, outcome.witness)
    for trace in (*tints, *lines):
        trace["meta"] = SOLUTION
    labels = [trace for trace in lines if trace["mode"] == "text"]  # points must not hide them
    lines = [trace for trace in lines if trace["mode"] != "text"]
    ghost = [_ghost(view.pinned, view.window)] if view.pinned else []
    return axes.framed(
        [
            *tints,
            *axes.grid(view.window, view.axis_names),
            *ghost,
            *lines,
            *_points(outcome, view),
            *labels,
        ],
        view.window,
    )


def legend(outcome: Outcome, view: View) -> list[dict[str, Any]]:
    """Each category's mark, condition and count, then the lines."""
    if outcome.solution is None:
        return (
            [{"name": COMMON_POINT, "marker": COMMON_MARKER | {"size": 14}}]
            if _has_hulls(outcome)
            else []
        )
    counts = Counter(outcome.solution.categories)
    entries: list[dict[str, Any]] = [
        {
            "name": words.CATEGORY_NAMES[category],
            "condition": words.CATEGORY_CONDITIONS[category],
            "count": counts[category],
            "category": category,
            "marker": marks.halo_marker(category, 8) if category in marks.HALOS else None,
        }
        for category in (*marks.HALOS, Category.NOT_SUPPORT)
    ]
    if outcome.has_boundary:
        entries += [{"name": "y = 0", "dash": "solid"}, {"name": "y = ±1", "dash": "dashed"}]
    if view.pinned:
        entries.append({"name": _ghost_name(view.pinned), "dash": "dotted"})
    return entries


def boundary(outcome: Outcome, window: Window) -> Points:
    if outcome.solution is None or not outcome.has_boundary:
        return np.empty((0, 2))
    field = Field.of(outcome.solution, outcome.units.to_model(window.corners))
    return outcome.units.to_user(field.curve(0))


def _decision(outcome: Outcome, solution: Solution, view: View) -> tuple[list[Trace], list[Trace]]:
    units, corners = outcome.units, view.window.corners
    if not outcome.has_boundary:
        (left, bottom), (right, top) = corners
        everything = np.array([(left, bottom), (right, bottom), (right, top), (left, top)])
        tint = palette.TINT[1 if solution.bias > 0 else -1]
        return [marks.area(everything, tint)] if abs(solution.bias) > TOLERANCE else [], []
    field = Field.of(solution, units.to_model(corners))
    tints = [marks.area(units.to_user(field.region(t)), palette.TINT[t]) for t in (-1, 1)]
    margins = np.vstack((field.curve(-1), GAP, field.curve(1)))
    ink = palette.INK if solution.certified else palette.MUTED
    lines = [
        marks.line(units.to_user(margins), ink, 2, marks.DASHED, name="margins: y = ±1"),
        marks.line(units.to_user(field.curve(0)), ink, 3.5, name="boundary: y = 0"),
    ]
    if outcome.settings.kernel == "linear" and solution.weights is not None:
        street = Street(solution.weights, solution.bias)
        lines += _normal_and_bracket(street, outcome, view.window)
        if view.slack_segments:
            segments = units.to_user(street.slack_segments(solution))
            lines.append(marks.line(segments, palette.MUTED, 2, name="slack: ξ/‖w‖"))
    return tints, lines


def _normal_and_bracket(street: Street, outcome: Outcome, window: Window) -> list[Trace]:
    """w's direction as an arrow off the boundary, and a bracket across the street."""
    to_user, corners = outcome.units.to_user, outcome.units.to_model(window.corners)
    px = np.ptp(corners, axis=0).min() / axes.PIXELS
    normal, along = px * street.normal, px * street.along
    middle = street.projected(corners.mean(axis=0), 0)

    foot = middle + 150 * along
    tip = foot + 62 * normal
    arrow = [foot, tip, GAP[0], tip - 12 * normal + 7 * along, tip, tip - 12 * normal - 7 * along]
    near, far = (street.projected(middle - 90 * along, level) for level in (-1, 1))
    bracket = [near, far, GAP[0], near - 7 * along, near + 7 * along]
    bracket += [GAP[0], far - 7 * along, far + 7 * along]
    beside = far + 12 * normal
    side = "middle right" if normal[0] >= 0 else "middle left"
    beside = (
        beside.clip(corners[0] + 60 * px, corners[1] - 60 * px)
        if _is_within(middle, corners)
        else beside
    )
    return [
        marks.line(to_user(np.array([*arrow, GAP[0], *bracket])), palette.INK, 2.5),
        marks.text(to_user(np.array([tip + 13 * normal])), ["w"], palette.INK, 20),
        marks.text(to_user(np.array([beside])), ["2/‖w‖"], palette.INK, 18, side),
    ]


def _is_within(point: Points, corners: Points) -> bool:
    return bool(((corners[0] <= point) & (point <= corners[1])).all())


def _has_hulls(outcome: Outcome) -> bool:
    return outcome.state is State.NOT_SEPARABLE and outcome.settings.kernel == "linear"


def _hulls(outcome: Outcome, witness: Points) -> tuple[list[Trace], list[Trace]]:
    points = outcome.placed
    hulls = {label: convex_hull(points[outcome.labels == label]) for label in (-1, 1)}
    common = common_point(points, outcome.labels, witness)[None, :]
    return [marks.area(hull, palette.TINT[label]) for label, hull in hulls.items()], [
        *(marks.line(hull, palette.CLASS[label], 3) for label, hull in hulls.items()),
        marks.scatter(common, "markers", marker=COMMON_MARKER, name=COMMON_POINT),
    ]


def _points(outcome: Outcome, view: View) -> list[Trace]:
    points, px = outcome.placed, axes.pixel(view.window)
    traces = marks.points_at(points, outcome, view, marks.point_size(len(points)))
    if len(points) <= marks.NUMBERED_UP_TO:
        indices = list(range(len(points)))
        numbers = marks.text(points + 19 * px, [str(i + 1) for i in indices], palette.INK, 16)
        traces.append(numbers | {"meta": {"role": "numbers", "indices": indices}})
    if view.probe:
        probe = np.array([view.probe])
        traces.append(marks.scatter(probe, "markers", marker=PROBE_MARKER, name="probe"))
    return traces


@lru_cache(maxsize=32)
def _ghost(pinned: Problem, window: Window) -> Trace:
    curve = boundary(solve_pinned(pinned), window)
    return marks.line(curve, palette.MUTED, 4, marks.DOTTED, name=_ghost_name(pinned))


def _ghost_name(pinned: Problem) -> str:
    solution = solve_pinned(pinned).solution
    doubt = "" if solution and solution.certified else " (no certified solution)"
    return f"pinned: {words.margin_name(pinned.settings)}{doubt}"

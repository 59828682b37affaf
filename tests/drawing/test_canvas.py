"""What is drawn agrees with the decision function."""

import numpy as np
import plotly.graph_objects as go
import pytest
from pytest import approx

from playground.drawing.axes import PIXELS
from playground.drawing.canvas import canvas_figure
from playground.drawing.lift import lift_figure
from playground.scene.edits import Configure, Pin
from playground.scene.model import Problem, Scene, Settings, Window
from playground.scene.outcome import solve
from playground.scene.presets import PRESETS
from tests.support.board import coordinates, named


def drawn(scene):
    outcome = solve(scene.problem)
    return outcome, canvas_figure(outcome, scene.view)["data"]


def distance_to(trace, point):
    line = np.array([trace["x"], trace["y"]]).T
    starts, steps = line[:-1], np.diff(line, axis=0)
    along = ((point - starts) * steps).sum(axis=1) / np.maximum((steps**2).sum(axis=1), 1e-300)
    return np.nanmin(np.linalg.norm(starts + along.clip(0, 1)[:, None] * steps - point, axis=1))


def is_inside(trace, point):
    """By the even-odd rule, as both renderers fill."""
    (x0, y0), (x1, y1) = coordinates(trace).T, np.roll(coordinates(trace), 1, axis=0).T
    crossing = (y0 > point[1]) != (y1 > point[1])
    at = x0[crossing] + ((point[1] - y0) * (x1 - x0))[crossing] / (y1 - y0)[crossing]
    return np.count_nonzero(at > point[0]) % 2 == 1


SCENES = {name: PRESETS[name].scene() for name in ("by-hand", "rings", "moons", "gravity", "iris")}
SCENES["degree 6"] = Configure({"kernel": "polynomial", "degree": 6, "coef0": 1})(SCENES["moons"])
SCENES["typed"] = Configure({"kernel": "formula", "formula": "(x·z + 1)^3"})(SCENES["moons"])
SCENES["standardised"] = Configure({"kernel": "rbf", "standardize": True})(SCENES["iris"])


@pytest.mark.parametrize("half", [30, 3, 0.01, 1e-5])
@pytest.mark.parametrize("name", SCENES)
def test_margins_pass_within_a_pixel_of_their_support_vectors(name, half):
    scene = SCENES[name]
    solution = solve(scene.problem).solution
    on_margin = [
        p
        for p, c in zip(scene.problem.points, solution.categories, strict=True)
        if c == "on_margin"
    ]
    assert on_margin
    for x, y in on_margin:
        _, traces = drawn(scene.viewed(window=Window(x + 0.37 * half, y - 0.21 * half, half, half)))
        assert distance_to(named(traces, "margins"), np.array([x, y])) <= 2 * half / PIXELS


@pytest.mark.parametrize("name", SCENES)
def test_the_boundary_is_at_zero_and_the_tints_have_the_sign_of_y(name):
    outcome, traces = drawn(SCENES[name])

    def decision(points):
        return outcome.solution.decision(outcome.units.to_model(points))

    window = SCENES[name].view.window
    boundary = coordinates(named(traces, "boundary"))
    boundary = boundary[(boundary > 0.1).all(axis=1)] if name == "gravity" else boundary
    pixel = 2 * np.array([window.half_width, window.half_height]) / PIXELS
    around = np.array(
        [decision(boundary + pixel * step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    )
    assert (around.min(axis=0) < 0).all() and (around.max(axis=0) > 0).all()
    for point, y in zip(outcome.placed, outcome.solution.values, strict=True):
        if abs(y) > 0.5:
            assert [is_inside(tint, point) for tint in traces[:2]] == [y < 0, y > 0]


@pytest.mark.parametrize("half", [5, 50])
def test_a_narrow_rbf_keeps_its_islands(half):
    points = (
        (-4.0, -4.0),
        (-3.0, 4.0),
        (4.0, -3.0),
        (4.0, 4.0),
        (-1.5, -2.5),
        (0.13, 0.11),
        (2.1, -1.3),
    )
    problem = Problem(points, (-1,) * 5 + (1, 1), Settings("rbf", rbf_gamma=400, C=10))
    _, traces = drawn(Scene(problem).viewed(window=Window(0, 0, half, half)))
    radius = (np.log(10 / 3) / 400) ** 0.5  # where (10/7)·exp(−400r²) = 3/7
    for island in points[5:]:
        distance = distance_to(named(traces, "boundary"), np.array(island))
        assert distance == approx(radius, abs=2 * half / PIXELS)
        assert is_inside(traces[1], island)


def test_a_vertical_boundary_and_one_outside_the_view():
    scene = Scene(Problem(((0.0, 0.0), (2.0, 0.0)), (-1, 1)))
    assert coordinates(named(drawn(scene)[1], "boundary"))[:, 0] == approx([1, 1])
    _, traces = drawn(scene.viewed(window=Window(x=50)))
    assert named(traces, "boundary")["x"] == []
    assert is_inside(traces[1], (50, 0))


def test_with_w_zero_there_is_no_boundary():
    xor = Problem(((1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0)), (1, 1, -1, -1))
    assert not any(
        trace.get("meta", {}).get("role") == "solution" for trace in drawn(Scene(xor))[1]
    )


def test_not_separable_draws_both_hulls_around_a_common_point():
    _, traces = drawn(Configure({"margin": "hard"})(PRESETS["overlapping"].scene()))
    common = coordinates(named(traces, "a point in both hulls"))[0]
    assert all(is_inside(t, common) or distance_to(t, common) < 1e-9 for t in traces[:2])


def test_a_pinned_boundary_stays_where_it_was():
    scene = PRESETS["outlier"].scene()
    _, later = drawn(Configure({"C": 1000})(Pin()(scene)))
    before = coordinates(named(drawn(scene)[1], "boundary"))
    assert coordinates(named(later, "pinned")) == approx(before)
    assert coordinates(named(later, "boundary")) != approx(before)


@pytest.mark.parametrize("name", SCENES)
def test_plotly_accepts_the_plain_dicts(name):
    outcome, view = solve(SCENES[name].problem), SCENES[name].viewed(selection=0, probe=(1, 1)).view
    for figure in (canvas_figure(outcome, view), lift_figure(outcome, view)):
        assert len(go.Figure(figure["data"], figure["layout"]).data) == len(figure["data"])

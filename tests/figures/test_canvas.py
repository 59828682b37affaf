"""What is drawn agrees with the decision function."""

import numpy as np
import pytest
from pytest import approx

from playground.figures.axes import PIXELS
from playground.scene.edits import Configure
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.presets.catalogue import PRESETS
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.scene.view import Window
from playground.views.canvas.canvas_frame import canvas_frame
from tests.support.board import coordinates, named


def drawn(scene):
    outcome = solve(scene.problem)
    return outcome, canvas_frame(outcome, scene.view).figure["data"]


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
        assert distance_to(named(traces, "y = ±1"), np.array([x, y])) <= 2 * half / PIXELS


@pytest.mark.parametrize("name", SCENES)
def test_the_boundary_is_at_zero_and_the_tints_have_the_sign_of_y(name):
    outcome, traces = drawn(SCENES[name])

    def decision(points):
        return outcome.solution.decision(outcome.units.to_model(points))

    window = SCENES[name].view.window
    boundary = coordinates(named(traces, "y = 0"))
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
        distance = distance_to(named(traces, "y = 0"), np.array(island))
        assert distance == approx(radius, abs=2 * half / PIXELS)
        assert is_inside(traces[1], island)


def test_a_vertical_boundary_and_one_outside_the_view():
    scene = Scene(Problem(((0.0, 0.0), (2.0, 0.0)), (-1, 1)))
    assert coordinates(named(drawn(scene)[1], "y = 0"))[:, 0] == approx([1, 1])
    _, traces = drawn(scene.viewed(window=Window(x=50)))
    assert named(traces, "y = 0")["x"] == []
    assert is_inside(traces[1], (50, 0))


def test_with_w_zero_there_is_no_boundary():
    xor = Problem(((1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0)), (1, 1, -1, -1))
    outcome, traces = drawn(Scene(xor))
    assert named(traces, "y = 0")["x"] == named(traces, "y = ±1")["x"] == []
    assert "undecided" in [key.name for key in canvas_frame(outcome, Scene().view).legend]


def test_not_separable_draws_both_hulls_around_a_common_point():
    _, traces = drawn(Configure({"margin": "hard"})(PRESETS["overlapping"].scene()))
    common = coordinates(named(traces, "a point in both hulls"))[0]
    assert all(is_inside(t, common) or distance_to(t, common) < 1e-9 for t in traces[:2])


def test_a_ring_grows_with_its_multiplier_and_leaves_its_point_clear():
    outcome, traces = drawn(SCENES["moons"])
    rings = named(traces, "on the margin")
    sizes = np.array(rings["marker"]["size"])[
        outcome.solution.multipliers[rings["meta"]["indices"]].argsort()
    ]
    assert (np.diff(sizes) >= 0).all() and sizes[-1] > sizes[0]
    assert sizes.min() > 1.5 * named(traces, "+1")["marker"]["size"]
    assert traces.index(rings) < traces.index(named(traces, "+1"))


@pytest.mark.parametrize("seed", range(20))
def test_labels_stay_on_the_canvas_and_off_the_points(seed):
    random = np.random.default_rng(seed)
    points = np.unique(random.integers(-6, 7, (12, 2)) / 2, axis=0)
    _, traces = drawn(Scene(Problem.of(points, points @ (1, 0.6) + 0.05, Settings(C=10))))
    labels = np.vstack([coordinates(t) for t in traces[-2:]])
    assert len(labels) >= len(points)
    pixels = PIXELS / 6
    assert np.abs(labels).max() * pixels < PIXELS / 2 - 5
    assert np.abs(labels[:, None] - points).max(axis=2).min() * pixels > 13


def test_points_in_one_place_show_their_count():
    for others, text in ((0, "1, 2 (×2)"), (20, "×2")):
        points = ((1.0, 1.0), (1.0, 1.0), *((-1.0, k / 10) for k in range(others + 1)))
        _, traces = drawn(Scene(Problem(points, (1, 1, *[-1] * (others + 1)))))
        assert any(text in trace.get("text", ()) for trace in traces)


def test_a_street_wider_than_the_canvas_gets_no_line_across_it():
    def names(C):
        scene = Scene(Problem(((-1.0, 0.0), (1.0, 0.0)), (-1, 1), Settings(C=C)))
        return drawn(scene)[1][-1]["text"]

    assert (names(1), names(0.01)) == (["w", "2/‖w‖"], ["w"])


def test_the_log_kernel_shades_what_lies_outside_its_domain():
    _, traces = drawn(Configure({"kernel": "log"})(SCENES["rings"]))
    inside = [is_inside(traces[0], point) for point in ((-1, 1), (1, -1), (-1, -1), (1, 1))]
    assert inside == [True, True, True, False]


@pytest.mark.parametrize("seed", range(20))
def test_on_a_phone_no_number_touches_a_ring(seed):
    """There the marks and the text keep 80% of their size, on a canvas of 340 pixels."""
    random = np.random.default_rng(seed)
    points = np.unique(random.integers(-2, 3, (9, 2)), axis=0).astype(float)
    labels = np.append([-1, 1], random.choice([-1, 1], len(points) - 2))
    _, traces = drawn(Scene(Problem.of(points, labels, Settings())))
    numbers = next(
        trace for trace in traces if "1" in trace.get("text", ()) and "meta" not in trace
    )
    digit = 0.8 * numbers["textfont"]["size"] * np.array([0.25, 0.36])
    rings = [trace for trace in traces if trace.get("meta", {}).get("role") == "ring"]
    assert sum(len(ring["x"]) for ring in rings) >= 2
    for ring in rings:
        offsets = np.abs(coordinates(numbers)[:, None] - coordinates(ring)) * 340 / 6
        gaps = np.linalg.norm((offsets - digit).clip(0), axis=2)
        assert (gaps >= 0.8 * np.array(ring["marker"]["size"]) / 2).all()


@pytest.mark.parametrize("squeeze", [1, 0.02, 50])
def test_under_standardise_w_stands_at_right_angles_to_the_boundary_on_the_screen(squeeze):
    """Edits change the columns' spreads, and the window stays as it was."""
    points = np.array([(-1, -2), (-2, -0.5), (1, 1.5), (2, 1)]) * (1, min(squeeze, 1))
    problem = Problem.of(points, (-1, -1, 1, 1), Settings(C=10, standardize=True))
    window = Window(0, 0, 3, 3 * max(squeeze, 1))
    outcome, traces = drawn(Scene(problem).viewed(window=window))
    on_screen = np.array([1 / window.half_width, 1 / window.half_height])
    boundary = coordinates(named(traces, "y = 0")) * on_screen
    foot, tip = coordinates(traces[traces.index(named(traces, "y = 0")) + 1])[:2]
    assert (tip - foot) * on_screen @ (boundary[-1] - boundary[0]) == approx(0, abs=1e-3)
    assert np.linalg.norm((tip - foot) * on_screen) * PIXELS / 2 == approx(58)
    assert outcome.solution.decision(outcome.units.to_model(tip[None])) > 0

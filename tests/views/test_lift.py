"""The Lift tab, as a function from a scene to blocks."""

import numpy as np
import pytest
from pytest import approx

from playground.scene.edits import Configure, SetView
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.presets.catalogue import PRESETS
from playground.scene.presets.loading import preset_scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.session.frames.jobs import Jobs
from playground.ui.blocks import Button, Group, Picture, Text
from playground.views import tabs as views
from playground.views.lift.tab import TAB

BOWL = "φ(x) = (x1, x2, x1^2 + x2^2)"


class Pane:
    def __init__(self, scene, context=None):
        self.outcome = solve(scene.problem)
        blocks = views.show(self.outcome, scene.view, context)
        self.text = " ".join(block.html for block in blocks if isinstance(block, Text))
        self.figure = next((block.figure for block in blocks if isinstance(block, Picture)), None)
        rows = [part for block in blocks if isinstance(block, Group) for part in block.blocks]
        self.buttons = {part.label: part.command for part in rows if isinstance(part, Button)}

    def vertices(self, name=None, **meta):
        traces = [
            trace
            for trace in self.figure["data"]
            if meta.items() <= trace.get("meta", {}).items() and name in (None, trace.get("name"))
        ]
        rows = [np.column_stack([t[axis] for axis in "xyz" if axis in t]) for t in traces]
        return np.array([row for part in rows for row in part if np.isfinite(row).all()])

    @property
    def points(self):
        order = np.argsort(self.outcome.labels, kind="stable")
        return self.vertices(role="class")[np.argsort(order)]


def under(name, **settings):
    return Configure(settings)(preset_scene(name))


def typed(name, formula):
    return under(name, kernel="formula", formula=formula)


def open_part(scene):
    return TAB.open_panel(solve(scene.problem), scene.view)


def test_each_preset_opens_on_the_part_of_its_own_kernel():
    explicit = {name for name in PRESETS if open_part(preset_scene(name)) == "Explicit map"}
    assert explicit == {"rings", "xor", "gravity", "parabola"}


@pytest.mark.parametrize(
    ("scene", "part"),
    [
        (under("rings", kernel="linear").viewed(bend=0, panel="Explicit map"), "Explicit map"),
        (preset_scene("rings"), "Explicit map"),
        (preset_scene("moons"), "Space"),
    ],
)
def test_bend_never_changes_the_open_part(scene, part):
    for bend in (0.5, 1, 0, 1):
        scene = SetView({"bend": bend})(scene)
        assert (open_part(scene), scene.view.bend) == (part, bend)


def test_after_bending_the_cone_another_kernel_still_opens_its_own_part():
    scene = SetView({"bend": 0})(preset_scene("rings"))
    assert open_part(Configure({"kernel": "rbf"})(scene)) == "Space"


def cone(x1, x2):
    return x1**2, 2**0.5 * x1 * x2, x2**2


@pytest.mark.parametrize(
    ("scene", "phi"),
    [
        (under("rings", gamma=0.5), cone),
        (typed("xor", "(x·z)^2"), cone),
        (typed("off-centre-rings", BOWL), lambda x1, x2: (x1, x2, x1**2 + x2**2)),
    ],
)
def test_the_explicit_planes_are_the_levels_of_y_and_edge_on_they_are_lines(scene, phi):
    pane = Pane(scene)
    features = np.column_stack(phi(*pane.outcome.points.T))
    assert pane.points == approx(features, abs=1e-3)
    *w, b = np.linalg.lstsq(np.c_[features, np.ones(len(features))], pane.outcome.solution.values)[
        0
    ]
    for level in (-1, 0, 1):
        corners = pane.vertices(role="plane", level=level)
        assert len(corners) > 3
        assert corners @ w + b == approx(level, abs=1e-6)
    assert pane.vertices("boundary") @ w + b == approx(0, abs=0.02)

    camera = pane.buttons["Edge-on"](scene).view.camera
    sight = np.cos(np.radians(camera.azimuth)), np.sin(np.radians(camera.azimuth)), 0
    assert camera.elevation == 0
    frame = pane.figure["layout"]["meta"]["stage"]["frame"]
    assert np.linalg.solve(frame, sight) @ w == approx(0, abs=1e-6)


def test_points_on_a_line_are_lifted_onto_the_parabola():
    pane = Pane(preset_scene("parabola"))
    assert pane.points.tolist() == [[-3, 9], [-2, 4], [0, 0], [1, 1], [2, 4], [3, 9]]
    assert pane.vertices("boundary")[:, 1] == approx(2.5)


def test_a_single_feature_has_a_threshold():
    pane = Pane(typed("parabola", "φ(x) = (x1^2)"))
    assert pane.points.tolist() == [[9, 0], [4, 0], [0, 0], [1, 0], [4, 0], [9, 0]]
    assert pane.vertices("boundary")[:, 0] == approx(2.5)


def test_the_log_plane_names_its_axes_after_the_users():
    pane = Pane(preset_scene("gravity"))
    assert pane.points == approx(np.log(pane.outcome.points), abs=1e-3)
    titles = {title["text"] for title in pane.figure["layout"]["annotations"]}
    assert titles == {"ln mass m₁", "ln distance r"}


def test_support_vectors_lie_on_the_drawn_margins_and_a_stretch_is_stated():
    scene = under("moons", margin="hard")
    pane = Pane(scene)
    for t in (-1, 1):
        support = (pane.outcome.solution.multipliers > 0) & (pane.outcome.labels == t)
        height = pane.vertices(role="plane", level=t)[0, 2]
        assert pane.points[support, 2] == approx(height, abs=1e-4)
    assert "true distance" in pane.text
    stretched = Pane(scene.viewed(stretch=True))
    scales = np.linalg.norm(stretched.figure["layout"]["meta"]["stage"]["frame"], axis=1)
    assert f"stretched ×{scales[2] / scales[0]:.0f}" in stretched.text


def test_the_surface_is_y_and_a_selected_support_vector_shows_its_term():
    scene = under("moons", C=1).viewed(panel="Surface")
    solution = solve(scene.problem).solution
    j = int(solution.multipliers.argmax())
    surface = Pane(scene).vertices(role="sheet")
    assert surface[:, 2] == approx(solution.decision(surface[:, :2]), abs=1e-3)
    term = Pane(scene.viewed(selection=j)).vertices("term")
    bump = np.exp(-np.sum((term[:, :2] - solution.points[j]) ** 2, axis=1))
    assert term[:, 2] == approx(solution.multipliers[j] * solution.labels[j] * bump, abs=1e-3)


@pytest.mark.parametrize("panel", TAB.panels)
def test_the_stage_keeps_its_scale_during_a_drag_and_the_boundary_stays_true(panel):
    scene, context = preset_scene("rings").viewed(panel=panel), Jobs(lambda: None)
    before = Pane(scene, context)
    context.begin(in_gesture=True)
    during = Pane(
        scene.with_points([(4.0, 4.0), *scene.problem.points[1:]], scene.problem.labels), context
    )
    stages = [pane.figure["layout"]["meta"]["stage"] for pane in (before, during)]
    assert np.array(stages[0]["frame"]) == approx(np.array(stages[1]["frame"]))
    if panel == "Surface":
        curve = during.vertices("boundary")[:, :2]
        assert during.outcome.solution.decision(curve) == approx(0, abs=0.02)


XOR = ((1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0)), (1, 1, -1, -1)


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (Scene(Problem(*XOR)), "w = 0"),
        (Scene(Problem(*XOR, Settings(margin="hard"))), "No plane separates"),
        (preset_scene("moons").viewed(hidden=True), "hidden"),
        (preset_scene("rings").viewed(hidden=True), "hidden"),
        (preset_scene("moons").viewed(panel="Explicit map"), "belongs to (x·z)²"),
        (under("rings", kernel="log"), "left out"),
    ],
)
def test_with_no_plane_none_is_drawn_and_the_caption_says_why(scene, words):
    pane = Pane(scene)
    assert words in pane.text
    assert len(pane.vertices(role="class")) > 0
    assert len(pane.vertices(role="plane")) == len(pane.vertices("boundary")) == 0


@pytest.mark.parametrize("panel", TAB.panels)
def test_a_large_scene_states_its_subset(panel):
    pane = Pane(preset_scene("separable", 10_000).viewed(panel=panel))
    assert len(pane.vertices(role="class")) == 1_000
    assert "1,000 of the 10,000" in pane.text

"""The line under the canvas says only what is true of the scene on it."""

import pytest

from playground.scene.edits import Add, Configure, Regenerate
from playground.scene.model import Scene
from playground.scene.presets.loading import first_scene, preset_scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from tests.support.tab import Tab, text_of

XOR = Problem(((1, 1), (-1, -1), (1, -1), (-1, 1)), (1, 1, -1, -1))
CLUSTERS = ((-2, -1), (-2, 1), (2, -1), (2, 1)), (-1, -1, 1, 1)


def status(tab):
    return text_of(tab.settle().frame.canvas.status).replace("\u00a0", " ")


def test_a_point_on_the_boundary_is_an_error():
    words = status(Tab(Scene(XOR)))
    assert "errors 100%" in words and "no point is classified" in words


def test_new_points_are_named_and_apply_only_while_the_scene_is_their_presets():
    assert "new points (Rings)" in status(Tab().send(Add((0, 0), 1)))
    typed = Tab(first_scene().with_points(*CLUSTERS, origins=[None] * 4))
    assert "new points" not in status(typed)
    assert typed.send(Regenerate({"noise": 0.5})).scene.problem.points == CLUSTERS[0]


@pytest.mark.parametrize("points", [2, 4])
def test_a_tiny_scene_announces_no_leave_one_out(points):
    step = 4 // points
    words = status(Tab(Scene(Problem(CLUSTERS[0][::step], CLUSTERS[1][::step]))))
    assert "errors 0%" in words and "leave-one-out" not in words
    assert "leave-one-out" in status(Tab(preset_scene("iris")))


def test_a_polynomial_that_lacks_its_constant_is_offered_one():
    tab = Tab(preset_scene("moons").under(Settings("polynomial")))
    assert "With c = 0" in status(tab)
    assert tab.press("Set c = 1").scene.problem.settings.coef0 == 1
    assert "With c = 0" not in status(tab)


@pytest.mark.parametrize("preset", ["rings", "noisy"])
def test_no_constant_is_offered_where_it_would_not_help(preset):
    scene = preset_scene(preset).under(Settings("polynomial", degree=2 + (preset == "noisy")))
    assert "With c = 0" not in status(Tab(scene))


def test_a_class_that_is_wholly_missed_is_named_and_can_be_balanced():
    tab = Tab(preset_scene("unbalanced"))
    assert "Class +1 is missed" in status(tab) and "+1: 100%" in status(tab)
    assert "Try another kernel" not in status(tab)
    assert "is missed" not in status(tab.press("Balance the classes"))
    assert "is missed" in status(tab.send(Configure({"weighting": "equal"})))

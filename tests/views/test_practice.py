"""The panels "Try" and "Working", as functions of a scene."""

import re
from dataclasses import replace

import msgspec
import pytest

from playground.scene.edits import Add, Configure, Erase, SetMultiplier, SetView, Target, ToggleMark
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.ui.blocks import Picture
from playground.views import tabs as views
from playground.views.canvas.canvas_frame import board

TWO = Problem(((-1, 0), (1, 0)), (-1, 1), Settings(margin="hard"))
THREE = Problem(((-1, 0), (1, 0), (2, 1.5)), (-1, 1, 1))  # λ = (½, ½, 0)
TOUCHING = Problem(((-1, 0), (1, 0), (1, 1), (3, 0)), (-1, 1, 1, 1), Settings(C=10.0))


def trying(problem, hidden=False, **attempt):
    changes = {"tab": "Solution", "panel": "Try", "hidden": hidden, "attempt": attempt}
    return SetView(changes)(Scene(problem))


def shown(scene):
    return views.show(solve(scene.problem), scene.view)


def words(scene):
    texts = re.findall(r'"html":"(.*?)","', msgspec.json.encode(shown(scene)).decode())
    return re.sub("<.*?>", "", " ".join(texts)).replace("\u00a0", " ")


def trace(scene, picture, name):
    figure = next(b.figure for b in shown(scene) if isinstance(b, Picture) and b.name == picture)
    return next((t for t in figure["data"] if t.get("name") == name), None)


def target(scene, index):
    return Target(index, scene.problem.points[index])


def test_reveal_says_how_close_a_street_came():
    def street(edge, **more):
        return trying(TWO, street={"start": (0, 0), "end": (0, 1), "edge": edge}, **more)

    assert "Yours costs 300% more" in words(street((0.5, 0)))  # 2 against ½
    assert "You found the optimum" in words(street((1, 0)))
    assert "not feasible" in words(street((2, 0)))
    assert "found" not in words(street((1, 0), hidden=True))


def test_the_parabola_of_two_points_is_the_lectures():
    scene = trying(TWO, task="dual", multipliers=(0.25, 0.25))
    curve, top = trace(scene, "dual", "dual"), trace(scene, "dual", "optimum")
    assert curve["y"] == pytest.approx([2 * x - 2 * x * x for x in curve["x"]])
    assert top["x"] + top["y"] == pytest.approx([0.5, 0.5])
    assert "25% below" in words(scene)
    boxed = Configure({"margin": "soft", "C": 0.3})(scene)
    assert max(trace(boxed, "dual", "dual")["x"]) == 0.3
    assert "λ₁ ≤ C, λ₂ ≤ C" in words(boxed)


def test_three_points_show_the_bound_that_binds():
    scene = trying(THREE, task="dual", multipliers=(0.2, 0.1, 0.1))
    assert "Active there: λ₃ ≥ 0." in words(scene)
    assert {y for y in trace(scene, "dual", "binding")["y"] if y == y} == {0}
    assert trace(scene, "dual", "optimum")["x"] == pytest.approx([0.5])


@pytest.mark.parametrize("task", ["street", "marks", "dual"])
@pytest.mark.parametrize("problem", [TWO, THREE, TOUCHING])
def test_while_hidden_nothing_depends_on_the_solution(problem, task):
    scene = trying(problem, hidden=True, task=task, marks=(0,), multipliers=(0.1, 0.1))
    outcome = solve(problem)
    swapped = replace(outcome, solution=solve(Problem(((0, 0), (0, 9)), (1, -1))).solution)
    real, other = (
        msgspec.json.encode([views.show(o, scene.view), board(o, scene.view)])
        for o in (outcome, swapped)
    )
    assert real == other and b'"name":"optimum"' not in real


def test_a_marked_point_on_the_margin_need_not_be_a_support_vector():
    scene = trying(TOUCHING)
    for index in (0, 1, 2, 3, 1):  # the second click takes a mark off
        scene = ToggleMark(target(scene, index))(scene)
    said = words(scene)
    assert "found 1 of the 2" in said and "missed point 2" in said
    assert "Point 3 lies on its margin" in said and "Point 4 lies beyond" in said
    assert "Right:" in words(trying(TOUCHING, task="marks", marks=(0, 1)))


def test_marks_and_multipliers_stay_with_their_points():
    scene = trying(TOUCHING, task="dual", marks=(1, 3, 4), multipliers=(0.2, 0, 0.2), partner=2)
    attempt = Add((5, 5), 1)(Erase(target(scene, 1))(Add((4, 4), 1)(scene))).view.attempt
    assert (attempt.marks, attempt.multipliers, attempt.partner) == ((2,), (0.2, 0.2), 1)


def test_multipliers_that_leave_the_box_start_again():
    scene = SetMultiplier({"multiplier": 7})(trying(THREE, task="dual"))
    assert "λ = (1, 1, 0)" in words(scene)
    said = words(Configure({"C": 0.5})(scene))
    assert "λ = (0, 0, 0)" in said and "start again" in said


@pytest.mark.parametrize(
    "attempt",
    [
        {"task": "dual", "multipliers": (-1, -1)},
        {"task": "dual", "multipliers": (1, 2, 3, 4, 5), "moved": 99, "partner": 99},
        {"task": "dual", "multipliers": (1e100, 1e100), "moved": 1, "partner": 1},
        {"task": "marks", "marks": (0, 0, 9999)},
        {"street": {"start": (1, 1), "end": (1, 1), "edge": (1, 1)}},
        {"street": {"start": (-1e100, 0), "end": (1e100, 0), "edge": (0, 1e-300)}},
    ],
)
def test_a_senseless_trial_is_not_praised_and_does_not_raise(attempt):
    for problem in (TWO, THREE, Problem(), Problem(((0, 0), (0, 0)), (-1, 1), TWO.settings)):
        scene = SetMultiplier({"multiplier": 1e100})(trying(problem, **attempt))
        board(solve(problem), scene.view)
        assert not re.search(r"\bnan\b|You (found the|reached)|Right", words(scene))


def test_the_working_is_shown_unless_the_solution_is_hidden():
    scene = Scene(THREE).viewed(tab="Solution", panel="Working")
    assert "The KKT check" in words(scene)
    assert "KKT" not in words(scene.viewed(hidden=True))

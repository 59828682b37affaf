"""Which of the app's solves go through the lectures' dense dual."""

import cvxopt.solvers
import pytest
from pytest import approx

from playground import fit
from playground.scene.edits import Add, Configure, Move, SetPenalty, Target
from playground.scene.model import Scene
from playground.scene.problem import Problem
from playground.scene.settings import Settings
from playground.solver.initial_guess import MAX_DENSE_POINTS
from tests.solver.test_fit import moons
from tests.support.tab import Tab


@pytest.fixture
def sizes(monkeypatch):
    """The number of multipliers in each call of `cvxopt.solvers.qp`."""
    found, qp = [], cvxopt.solvers.qp
    monkeypatch.setattr(
        cvxopt.solvers, "qp", lambda P, *a, **k: found.append(P.size[0]) or qp(P, *a, **k)
    )
    return found


def shown(tab):
    return tab.settle().connection._frames.committed


def test_on_the_first_screen_cvxopt_solves_each_click_typed_c_and_kernel(sizes):
    tab = Tab().settle()
    count = len(tab.scene.problem.labels)
    for click in range(1, 11):
        sizes.clear()
        assert shown(tab.send(Add((0.1 * click, 2.5), 1))).solution.certified
        assert count + click in sizes
    for changes in ({"C": 7}, {"C": 0.02}, {"kernel": "rbf"}, {"kernel": "linear"}):
        sizes.clear()
        assert shown(tab.send(Configure(changes))).solution.certified
        assert count + 10 in sizes


def test_a_gesture_is_solved_warm_and_ends_at_the_same_answer(sizes):
    tab = Tab(Scene(Problem.of(*moons(40), Settings("rbf")))).settle()
    sizes.clear()
    for C in (1.2, 1.5, 2):
        tab.send(preview=SetPenalty({"C": C}))
    target = Target(0, tab.scene.problem.points[0])
    for x in (0.1, 0.2, 0.3):
        tab.send(preview=Move(target, (x, 0)))
    assert sizes == []
    outcome = shown(tab.send(Move(target, (0.3, 0))))
    cold = fit(outcome.points, outcome.labels, outcome.kernel)
    assert outcome.solution.multipliers == approx(cold.multipliers, abs=1e-9)
    assert outcome.solution.categories == cold.categories


def test_a_click_on_a_large_scene_is_solved_warm(sizes):
    tab = Tab(Scene(Problem.of(*moons(MAX_DENSE_POINTS), Settings("rbf")))).settle()
    assert sizes == [MAX_DENSE_POINTS]
    assert shown(tab.send(Add((0, 0), 1))).solution.certified
    assert sizes == [MAX_DENSE_POINTS]

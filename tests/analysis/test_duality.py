"""Attempts are judged against scikit-learn, brute force, and weak duality itself."""

import math

import numpy as np
import pytest
from sklearn.svm import SVC

from playground.analysis.duality import Objectives
from playground.scene.attempt import Attempt, StreetHandles
from playground.scene.attempt_values import Ascent, Drawn
from playground.scene.edits import (
    Add,
    Configure,
    Erase,
    Flip,
    Move,
    MoveHandle,
    SetMultiplier,
    SetView,
    Target,
)
from playground.scene.model import Scene
from playground.scene.outcome import solve
from playground.scene.problem import Problem
from playground.scene.settings import Settings

TWO = Problem(((-1, 0), (1, 0)), (-1, 1), Settings(margin="hard"))


def random_scene(rng, **settings):
    labels = [-1, 1, *rng.choice([-1, 1], rng.integers(0, 6))]
    points = rng.normal(size=(len(labels), 2)) + np.outer(labels, (0.8, 0))
    return Scene(Problem.of(points, labels, Settings(**settings)))


def drawn(problem, start, end, edge):
    return Drawn.of(
        solve(problem), Scene().viewed(attempt=Attempt(street=StreetHandles(start, end, edge))).view
    )


def test_a_street_of_half_width_h_has_a_norm_of_one_over_h():
    problem = Problem(((-1, 0), (3, 0), (0.5, 1)), (-1, 1, 1), Settings(C=2.0))
    for edge in ((3, 7), (-1, 0)):  # either margin
        own = drawn(problem, (1, -1), (1, 1), edge)
        assert (*own.street.weights, own.street.bias) == (0.5, 0, -0.5)
        assert own.slacks.tolist() == [0, 0, 1.25]
        assert own.cost == 0.125 + 2 * 1.25


def test_under_the_hard_margin_a_street_must_be_empty():
    assert drawn(TWO, (0, 0), (0, 1), (1, 0)).cost == 0.5
    assert drawn(TWO, (0, 0), (0, 1), (1.001, 0)).cost == math.inf
    assert drawn(TWO, (0, 0), (0, 1), (0, 5)) is None


def test_moving_the_line_keeps_the_width_in_the_units_that_the_svm_sees():
    points = ((0, 0), (1000, 1), (300, 3))
    scene = Scene(Problem(points, (-1, 1, 1), Settings(standardize=True))).fitted()
    outcome = solve(scene.problem)
    before, after = (
        Drawn.of(outcome, s.view).street for s in (scene, MoveHandle({"end": (9, 3)})(scene))
    )
    assert after.width == pytest.approx(before.width)
    assert after(outcome.units.to_model(np.array([9, 3]))) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(("upper", "ridge"), [(2.0, 0.0), (math.inf, 0.5)])
def test_no_b_is_better_than_the_best(upper, ridge):
    rng = np.random.default_rng(0)
    for _ in range(30):
        labels = np.array([-1.0, 1, *rng.choice([-1, 1], 4)])
        sums, objectives = (
            rng.normal(size=6) + rng.choice(4) * labels,
            Objectives(labels, upper, ridge),
        )
        slacks = np.maximum(0, 1 - labels * (sums + np.linspace(-8, 8, 4001)[:, None]))
        least = (slacks**2 if ridge else 2 * slacks).sum(axis=1).min()
        found = objectives.primal(0, sums + objectives.best_bias(sums))
        assert least - 0.03 <= found <= least + 1e-12


@pytest.mark.parametrize("kernel", ["linear", "rbf", "polynomial"])
def test_climbing_pair_by_pair_ends_where_scikit_learn_does(kernel):
    rng = np.random.default_rng(3)
    points, labels = rng.normal(size=(5, 2)), np.array([-1, 1, 1, -1, 1])
    scene = Scene(Problem.of(points, labels, Settings(kernel, C=0.7)))
    outcome, values = solve(scene.problem).concealed(), [0.0]
    for _ in range(200):
        i, j = rng.permutation(5)[:2].tolist()
        scene = SetView({"attempt.moved": i, "attempt.partner": j})(scene)
        ascent = Ascent.of(outcome, scene.view)
        scene, values = SetMultiplier({"multiplier": ascent.peak})(scene), [*values, ascent.value]
    name = "poly" if kernel == "polynomial" else kernel
    theirs = SVC(C=0.7, kernel=name, gamma=1, degree=2, tol=1e-9).fit(points, labels)
    assert np.diff(values).min() > -1e-12
    assert ascent.function(points) == pytest.approx(theirs.decision_function(points), abs=1e-3)
    assert ascent.cost == pytest.approx(ascent.value, rel=1e-3)


@pytest.mark.parametrize("seed", range(6))
def test_no_edit_lets_an_attempt_cross_the_optimum(seed):
    rng = np.random.default_rng(seed)
    scene, climbed = random_scene(rng), 0

    def place():
        return tuple(rng.normal(size=2).tolist())

    for _ in range(60):
        index = int(rng.integers(len(scene.problem.points)))
        target = Target(index, scene.problem.points[index])
        edits = [
            Add(place(), int(rng.choice([-1, 1]))),
            Erase(target) if len(scene.problem.points) > 3 else Flip(target),
            Flip(target),
            Move(target, place()),
            Configure({"C": float(rng.choice([0.05, 1, 30]))}),
            Configure({"margin": str(rng.choice(["soft", "squared", "hard"]))}),
            Configure({"standardize": bool(rng.integers(2))}),
            MoveHandle({str(rng.choice(["start", "end", "edge"])): place()}),
            SetView({"attempt.moved": index}),
        ]
        scene = edits[rng.integers(len(edits))](
            SetMultiplier({"multiplier": rng.exponential()})(scene)
        )
        outcome, settings = solve(scene.problem), scene.problem.settings
        if outcome.solution and (ascent := Ascent.of(outcome, scene.view)):
            own, best = ascent.multipliers, outcome.solution.dual_objective
            assert (
                0 <= own.min() <= own.max() <= (settings.C if settings.rule.is_boxed else math.inf)
            )
            assert own @ outcome.labels == pytest.approx(0, abs=1e-12)
            assert ascent.value <= best * (1 + 1e-6)
            assert min(ascent.cost, Drawn.of(outcome, scene.view).cost) >= best * (1 - 1e-6)
            climbed += own.any()
    assert climbed > 5


def test_far_from_the_origin_the_dual_loses_no_digits():
    far = Problem(((1e9 - 1, 1e9), (1e9 + 1, 1e9)), TWO.labels, TWO.settings)
    ascent = Ascent.of(solve(far), SetMultiplier({"multiplier": 0.25})(Scene(far)).view)
    assert ascent.value == 2 * 0.25 - 2 * 0.25**2

import math

import numpy as np
import pytest
from sklearn.svm import SVC

from playground import InputError, Linear, NotSeparableError, fit
from playground.features.exercises.generator import KINDS, exercise
from playground.scene.outcome import solve
from playground.worked_solution.worked import Worked


@pytest.mark.parametrize("kind", KINDS)
def test_an_exercise_has_one_tidy_answer(kind):
    scenes = [exercise(kind, seed) for seed in range(40)]
    assert len(set(scenes)) >= 38
    assert {len(scene.problem.points) for scene in scenes} == {4, 5, 6, 7, 8}
    for scene in scenes:
        outcome = solve(scene.problem)
        points, labels, exact = outcome.points, outcome.labels, Worked.of(outcome).exact
        low, high = scene.view.window.corners
        assert (points % 1 == 0).all() and (points > low).all() and (points < high).all()
        assert len(np.unique(points, axis=0)) == len(points)
        assert math.lcm(*(v.denominator for v in (*exact.multipliers, exact.bias))) <= 20
        assert sum(exact.slacks > 0) == (kind == "soft")

        # λ is unique if the points on the margin are affinely independent in feature space.
        on_margin = outcome.kernel.features(points[exact.values * labels.astype(int) == 1])
        assert np.linalg.matrix_rank(on_margin - on_margin[0]) == len(on_margin) - 1
        assert exact.bias_interval is None

        C = min(outcome.settings.penalty, 1e4)
        svc = SVC(C=C, kernel=outcome.kernel, tol=1e-8).fit(points, labels)
        assert svc.decision_function(points) == pytest.approx(exact.values.astype(float), abs=1e-4)


def test_no_line_solves_an_exercise_of_degree_two():
    for seed in range(20):
        with pytest.raises(NotSeparableError):
            fit(*exercise("degree-2", seed).problem.arrays(), Linear(), C=math.inf)


@pytest.mark.parametrize(
    ("kind", "points"),
    [
        ("hard", ((-3, -3), (-3, 0), (-2, -2), (-1, 3), (0, 0), (0, 3), (2, -2), (3, 0))),
        ("soft", ((-3, 3), (0, -3), (0, -1), (1, -1))),
        ("degree-2", ((-2, 2), (2, -2), (2, -1), (-2, -2), (2, 1), (2, 2))),
    ],
)
def test_a_seed_keeps_its_exercise(kind, points):
    """A teacher who noted a seed last year must get the same sheet."""
    assert exercise(kind, 3).problem.points == points


def test_an_unknown_kind_is_refused():
    with pytest.raises(InputError, match="hard, soft, degree-2"):
        exercise("cubic", 0)

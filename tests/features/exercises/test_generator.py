import math
from itertools import combinations

import numpy as np
import pytest

from playground import InputError, Linear, NotSeparableError, fit
from playground.features.exercises.codes import ALPHABET, EXAMPLE, SIZES, Choices, ExerciseCode
from playground.features.exercises.generator import KINDS, RECIPES, exercise_of
from playground.scene.outcome import solve
from playground.worked_solution.solution_values import Worked


def drawn(kind, size, count):
    choices = Choices("test")
    return [exercise_of(ExerciseCode.drawn(kind, size, choices)) for _ in range(count)]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind", KINDS)
def test_an_exercise_has_three_support_vectors_and_one_tidy_answer(kind, size):
    for code, scene, new_point in drawn(kind, size, 6):
        assert ExerciseCode.read(str(code)) == code
        outcome = solve(scene.problem)
        points, labels, exact = outcome.points, outcome.labels, Worked.of(outcome).exact
        low, high = scene.view.window.corners
        assert (points % 1 == 0).all() and (points > low).all() and (points < high).all()
        assert len(np.unique([*points, new_point], axis=0)) == size + 1
        assert np.count_nonzero(exact.multipliers) == 3
        denominator = math.lcm(*(v.denominator for v in (*exact.multipliers, exact.bias)))
        assert denominator <= RECIPES[kind].max_denominator
        assert sum(exact.slacks > 0) == (kind == "soft")
        assert abs(outcome.solution.decision([new_point])[0]) > 0.01

        # λ is unique if the points on the margin are affinely independent in feature space.
        on_margin = outcome.kernel.features(points[exact.values * labels.astype(int) == 1])
        assert np.linalg.matrix_rank(on_margin - on_margin[0]) == len(on_margin) - 1
        assert exact.bias_interval is None


def test_no_line_solves_an_exercise_of_degree_two():
    for exercise in drawn("degree2", 6, 20):
        with pytest.raises(NotSeparableError):
            fit(*exercise.scene.problem.arrays(), Linear(), C=math.inf)


@pytest.mark.parametrize(
    ("code", "points", "new_point"),
    [
        ("H64K-7QZT", ((1, -2), (2, -2), (2, 1), (3, 0), (-1, -3), (2, 3)), (0, -1)),
        ("S44K-7QZX", ((-1, 0), (0, 2), (-2, 0), (-1, -2)), (-2, 3)),
        ("D54K-7QZM", ((-2, -1), (-2, 1), (3, -1), (-1, -1), (0, -2)), (-1, 0)),
    ],
)
def test_a_code_keeps_its_exercise(code, points, new_point):
    """Codes are printed on worksheets that were handed out. Never change these values."""
    exercise = exercise_of(ExerciseCode.read(code))
    assert (exercise.scene.problem.points, exercise.new_point) == (points, new_point)


def test_a_code_is_read_as_people_type_it():
    for typed in (EXAMPLE.lower(), f" {EXAMPLE.replace('-', ' ')}\n", EXAMPLE.replace("-", "–")):
        assert str(ExerciseCode.read(typed)) == EXAMPLE


def test_a_mistyped_code_is_refused_rather_than_taken_for_another_exercise():
    signs = EXAMPLE.replace("-", "")
    typos = {signs[:k] + other + signs[k + 1 :] for k in range(8) for other in [*ALPHABET, "O", ""]}
    for i, j in combinations(range(8), 2):
        typos.add(signs[:i] + signs[j] + signs[i + 1 : j] + signs[i] + signs[j + 1 :])
    for typo in (typos - {signs}) | {""}:
        with pytest.raises(InputError, match="No exercise has this code"):
            ExerciseCode.read(typo)


@pytest.mark.parametrize(
    ("kind", "size", "message"), [("cubic", 6, "hard, soft, degree2"), ("hard", 3, "4 to 10")]
)
def test_an_impossible_exercise_is_refused(kind, size, message):
    with pytest.raises(InputError, match=message):
        ExerciseCode.drawn(kind, size, Choices(""))

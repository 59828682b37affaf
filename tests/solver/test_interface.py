"""`fit` and `Solution` as a scikit-learn user meets them."""

import dataclasses
import inspect
import math

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from playground import RBF, InputError, Linear, Polynomial, Solution, fit
from playground.analysis.exact import solve_exactly
from playground.solver.given_solution import given_solution

X, CLASSES = make_moons(30, noise=0.2, random_state=0)
WORDS = np.array(["yes", "no"])[CLASSES]
XOR = [(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1]


@pytest.mark.parametrize(
    "labels",
    [
        CLASSES,
        CLASSES == 1,
        2 * CLASSES - 1,
        7.0 - 4 * CLASSES,
        WORDS,
        WORDS.tolist(),
        pd.Series(WORDS),
        pd.Series(WORDS, dtype="category"),
    ],
)
def test_any_two_labels_mean_what_they_do_to_scikit_learn(labels):
    weight = {np.asarray(labels)[0]: 3}
    ours = fit(X, labels, RBF(2), class_weight=weight)
    theirs = SVC(gamma=2, class_weight=weight, tol=1e-7).fit(X, labels)
    assert ours.classes.tolist() == theirs.classes_.tolist()
    assert ours.decision(X) == approx(theirs.decision_function(X), abs=1e-4)
    assert ours.predict(X + 0.3).tolist() == theirs.predict(X + 0.3).tolist()


def test_a_data_frames_columns_are_matched_by_name():
    frame = pd.DataFrame(X, columns=["mass", "length"])
    solution = fit(frame, WORDS)
    assert solution.decision(frame[["length", "mass"]]).tolist() == solution.decision(X).tolist()
    with pytest.raises(InputError, match=r"trained on the columns \['mass', 'length'\]"):
        solution.predict(frame.rename(columns={"mass": "weight"}))


@pytest.mark.parametrize(
    ("given", "kernel"),
    [
        ("linear", Linear()),
        (np.dot, Linear()),
        (lambda x, z: x[0] * z[0] + x[1] * z[1], Linear()),
        (lambda x, z: (1 + x @ z) ** 2, Polynomial(2, 1, 1)),
        (lambda x, z: math.exp(-(np.linalg.norm(x - z) ** 2)), RBF(1)),
    ],
)
@pytest.mark.parametrize("rows", [slice(None), [CLASSES.argmin(), CLASSES.argmax()]])
def test_a_name_or_a_function_of_two_single_points_is_a_kernel(given, kernel, rows):
    expected = fit(X[rows], CLASSES[rows], kernel).decision(X)
    assert fit(X[rows], CLASSES[rows], given).decision(X) == approx(expected)


def test_with_no_boundary_every_point_is_undecided_and_an_error():
    solution = fit(*XOR)
    assert solution.errors.all()
    assert "all undecided" in repr(solution) and "w = 0" in repr(solution)


def test_with_no_boundary_and_a_larger_class_only_the_smaller_is_wrong():
    solution = fit([(-1, 0), (0, 0), (1, 0)], [1, -1, 1])
    assert solution.errors.tolist() == [False, True, False]
    assert "1 misclassified; b = 1, w = 0" in repr(solution)


def test_a_notebook_shows_a_table_in_which_labels_stay_text():
    table = fit([(-1, 0), (1, 0)], ["<b>", "a"])._repr_html_()
    assert "&lt;b&gt; (t = −1)" in table and "<th>w</th><td>(1, 0)</td>" in table


def test_help_describes_every_argument_and_public_field():
    assert all(f"{name}:" in fit.__doc__ for name in inspect.signature(fit).parameters)
    fields = [field.name for field in dataclasses.fields(Solution)]
    assert all(f"{name}:" in Solution.__doc__ for name in fields[: fields.index("points")])


def test_an_exact_zero_is_returned_as_zero():
    points = [(0.5, 0), (2, 1), (1, 1), (1, 0), (0, 1)]
    assert fit(points, [1, 1, 1, -1, -1], Polynomial(2), 0.2).bias_interval == (0, approx(0.55))
    rng = np.random.default_rng(0)
    for _ in range(20):
        half = rng.uniform(0.1, 3, (4, 2)).round(1)
        points = np.vstack([half * signs for signs in ((1, 1), (1, -1), (-1, 1), (-1, -1))])
        line, curve = (fit(points, points[:, 0] > 0, kernel, 3) for kernel in (Linear(), RBF()))
        assert (line.weights[1], line.bias, curve.bias) == (0, 0, 0)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2)])
def test_whatever_is_zero_in_fractions_is_zero_in_floats(kernel):
    rng, zeros = np.random.default_rng(1), 0
    for _ in range(150):
        points, C = rng.integers(0, 5, (5, 2)) / 2, rng.choice([0.1, 0.2, 1, 10])
        solution = fit(points, [1, 1, 1, -1, -1], kernel, C)
        if exact := solve_exactly(solution, kernel, "hinge"):
            ours = [solution.bias, *(solution.bias_interval or ()), *solution.weights]
            right = [exact.bias, *(exact.bias_interval or ()), *(w.moment for w in exact.weights)]
            assert [value == 0 for value in ours] == [value == 0 for value in right], (points, C)
            zeros += right.count(0)
    assert zeros > 20


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2, 1, 1), RBF(1)])
@pytest.mark.parametrize("loss", ["hinge", "squared"])
def test_a_given_answer_is_certified_only_if_it_is_optimal(kernel, loss):
    options = {"loss": loss, "class_weight": "balanced"}
    best = fit(X, WORDS, kernel, 2, **options)
    same = given_solution(X, WORDS, best.multipliers, best.bias, kernel, 2, **options)
    assert same.certified and same.categories == best.categories
    for name in ("slacks", "margin_width", "dual_objective", "primal_objective"):
        assert getattr(same, name) == approx(getattr(best, name))
    for factor, shift in ((1, 1e-4), (0.999, 0), (-1, 0)):
        multipliers, bias = factor * best.multipliers, best.bias + shift
        other = given_solution(X, WORDS, multipliers, bias, kernel, 2, **options)
        assert not other.certified
        assert other.decision(X) == approx(kernel(X, X) @ (multipliers * best.labels) + bias)

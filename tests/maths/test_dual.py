"""The lectures' plain dual and KKT check, against worked answers and scikit-learn."""

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from playground import RBF, Linear, Polynomial
from playground.maths.dual import bias, solve_dual
from playground.maths.kkt import certify


def trained(points, labels, kernel, C):
    points, labels = np.array(points, float), np.array(labels, float)
    gram = kernel(points, points)
    multipliers = solve_dual(gram, labels, C)
    return multipliers, bias(gram, labels, C, multipliers)


def test_xor_has_the_textbook_multipliers():
    xor = [(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1]
    multipliers, b = trained(*xor, Polynomial(2, 1, 1), C=10)
    assert (*multipliers, b) == approx([1 / 8] * 4 + [0], abs=1e-5)


def test_b_comes_only_from_points_on_the_margin():
    points, labels = [(-1, 1), (-1, -1), (1, 1), (1, -1), (-2, 0)], [-1, -1, 1, 1, 1]
    assert trained(points, labels, Linear(), C=10)[1] == approx(0, abs=1e-4)


def test_with_no_free_multiplier_b_is_the_middle_of_its_interval():
    _, b = trained([(-1, 0), (1, 0), (3, 0)], [-1, 1, 1], Linear(), C=0.1)
    assert b == approx(0.6, abs=1e-4)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3, 1, 1), RBF(2)])
def test_the_decision_function_is_scikit_learns(kernel):
    points, classes = make_moons(80, noise=0.25, random_state=1)
    labels, gram = 2.0 * classes - 1, kernel(points, points)
    multipliers, b = trained(points, labels, kernel, C=3)
    theirs = SVC(kernel="precomputed", C=3, tol=1e-7).fit(gram, labels).decision_function(gram)
    assert gram @ (multipliers * labels) + b == approx(theirs, abs=5e-3)


@pytest.mark.parametrize(
    ("multipliers", "margins", "broken"),
    [
        ([0.5, 0.5, 0], [1, 1, 2], None),
        ([0.5, 0.4, 0], [1, 1, 2], "balance"),
        ([3, 3, 0], [1, 1, 2], "bounds"),
        ([0.5, 0.5, 0], [1, 1, 0.9], "feasibility"),
        ([0.5, 0.5, 0], [1, 1.1, 2], "slackness"),
    ],
)
def test_each_kkt_condition_is_checked_apart(multipliers, margins, broken):
    certificate = certify(np.array(multipliers), np.array([-1, 1, 1]), np.array(margins), upper=2)
    assert [name for name, value in vars(certificate).items() if value] == [broken] * bool(broken)
    assert certificate.holds == (broken is None)

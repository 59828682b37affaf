"""Kernels whose K has high rank: the answers, and that the work can be interrupted."""

import math
from itertools import count

import cvxopt.solvers
import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import cdist
from sklearn.datasets import make_moons
from sklearn.svm import SVC

from playground import RBF, NotSeparableError, fit
from playground.deadline import Cancelled, Deadline, pacer
from playground.solver.linalg.cholesky import Symmetric
from tests.support import oracle
from tests.support.properties import examine, large_case


def moons(n):
    points, classes = make_moons(n, noise=0.25, random_state=1)
    return points, 2.0 * classes - 1


def laplacian(x, z):
    return np.exp(-cdist(x, z))


@pytest.mark.parametrize(
    ("layout", "margin"), [("random", "soft"), ("repeated", "squared"), ("grid", "hard")]
)
def test_a_large_scene_has_all_the_properties(layout, margin):
    rng = np.random.default_rng([*layout.encode(), *margin.encode()])
    assert examine(large_case(rng, layout, margin), rng) == ("certified", [])


def test_cvxopt_gets_the_undecided_points_and_the_answer_is_scikit_learns(monkeypatch):
    solved, coneqp = [], cvxopt.solvers.coneqp
    monkeypatch.setattr(
        cvxopt.solvers, "coneqp", lambda **problem: solved.append(coneqp(**problem)) or solved[-1]
    )
    points, labels = moons(2_500)
    solution = fit(points, labels, RBF(200), C=1)
    assert solution.certified
    assert solved and all(r["status"] == "optimal" and len(r["x"]) < 2_500 for r in solved)
    theirs = SVC(gamma=200, tol=1e-5).fit(points, labels).decision_function(points)
    assert solution.values == approx(theirs, abs=1e-3)


def test_the_answer_is_right_when_the_rows_of_k_do_not_all_fit(monkeypatch):
    monkeypatch.setattr("playground.solver.linalg.kernel_cache.MAX_KEPT_ENTRIES", 50_000)
    points, labels = moons(500)
    solution = fit(points, labels, RBF(100), C=10)
    assert solution.certified
    assert oracle.faults(points, labels, RBF(100), 10, "hinge", solution) == []


def test_a_laplacian_separates_noisy_moons_under_the_hard_margin():
    points, labels = moons(1_100)
    solution = fit(points, labels, laplacian, C=math.inf)
    assert solution.certified
    y = laplacian(points, points) @ (solution.multipliers * labels) + solution.bias
    assert (labels * y).min() == approx(1, abs=1e-6)


@pytest.mark.parametrize("quick_work", [1e9, 1e3])
def test_a_witness_is_found_at_high_rank_before_or_after_the_solve(monkeypatch, quick_work):
    monkeypatch.setattr("playground.solver.separability.QUICK_WORK", quick_work)
    points, labels = moons(120)
    twins = [labels.argmin(), labels.argmax()]
    points[twins[0], 0] = points[twins[1], 0]
    with pytest.raises(NotSeparableError) as error:
        fit(points, labels, lambda x, z: laplacian(x[:, :1], z[:, :1]), C=math.inf)
    assert error.value.witness == approx(1.0 * np.isin(np.arange(120), twins), abs=1e-9)


@pytest.mark.parametrize("turns", [1, 100, 1_000])
def test_a_solve_can_be_cancelled_early_or_late(turns):
    calls = count(1)

    def pace():
        if next(calls) == turns:
            raise Cancelled
        return 0.0

    token = pacer.set(pace)
    try:
        with pytest.raises(Cancelled):
            fit(*moons(500), RBF(100))
    finally:
        pacer.reset(token)


@pytest.mark.parametrize(("size", "gamma"), [(1, 1), (64, 1), (65, 1e3), (300, 0.1), (333, 300)])
def test_cholesky_in_strips_solves_as_numpy_does(size, gamma):
    rng = np.random.default_rng(size)
    points = np.sort(rng.uniform(0, 3, (size, 1)), axis=0)
    K, diagonal, x = RBF(gamma)(points, points), rng.uniform(0.1, 1, size), rng.normal(size=size)
    strips = Symmetric.of(lambda *part: K[part], size, 1e-18, Deadline())
    assert strips.times(x) == approx(K @ x)
    assert strips.cholesky(diagonal).solve(x) == approx(np.linalg.solve(K + np.diag(diagonal), x))
    if gamma == 300:
        assert sum(strip.size for strip in strips.strips) < size**2 / 2.5

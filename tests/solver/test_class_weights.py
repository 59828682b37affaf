"""A C for each class, against scikit-learn, the oracle and examples worked on paper."""

import math
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize_scalar
from sklearn.datasets import make_blobs
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.svm import SVC

from playground import RBF, Linear, fit
from playground.analysis.duality import Objectives
from playground.analysis.exact import solve_exactly
from playground.analysis.path import trace_path
from playground.analysis.validation import leave_one_out
from scripts import stress
from tests.support.properties import FAMILIES, LAYOUTS, examine, random_case, weighted

X, CLASSES = make_blobs([45, 7], centers=[(0, 0), (1, 1)], random_state=0)
T = 2 * CLASSES - 1
WEIGHTS = ["balanced", {1: 4}, {-1: 0.3, 1: 2}]


@pytest.mark.parametrize("margin", ["soft", "squared", "hard"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_weighted_scenes_have_all_the_properties(layout, margin):
    rng = np.random.default_rng([*layout.encode(), *margin.encode()])
    for family in FAMILIES[:4]:
        case = weighted(random_case(rng, layout, family, margin, most_points=40), rng)
        outcome, faults = examine(case, rng)
        assert faults == [], case
        assert outcome == "certified" or margin == "hard", case


@pytest.mark.parametrize("class_weight", WEIGHTS)
def test_the_multipliers_and_the_bias_are_scikit_learns(class_weight):
    ours = fit(X, T, RBF(0.5), 2, class_weight=class_weight)
    theirs = SVC(gamma=0.5, C=2, class_weight=class_weight, tol=1e-8).fit(X, T)
    assert (ours.multipliers * T)[theirs.support_] == approx(theirs.dual_coef_[0], abs=1e-3)
    assert ours.decision(X) == approx(theirs.decision_function(X), abs=1e-4)
    assert ours.primal_objective == approx(ours.dual_objective)


@pytest.mark.parametrize("loss", ["hinge", "squared"])
def test_a_weight_of_three_acts_as_three_copies(loss):
    rows = np.arange(len(T)).repeat(np.where(T > 0, 3, 1))
    copied = fit(X[rows], T[rows], loss=loss)
    assert fit(X, T, loss=loss, class_weight={1: 3}).decision(X) == approx(copied.decision(X))


def test_the_hard_margin_ignores_weights():
    plain = fit(X, T, RBF(3), math.inf)
    assert fit(X, T, RBF(3), math.inf, class_weight={1: 9}).multipliers == approx(plain.multipliers)


@pytest.mark.parametrize("C", [1e-3, 3e-4, 7e-5])
def test_balanced_classes_can_all_be_at_their_bounds_though_the_bounds_are_rounded(C):
    solution = fit(X, T, Linear(), C, class_weight="balanced")
    assert solution.certified
    assert solution.multipliers.tolist() == [C * (52 / 14 if t > 0 else 52 / 90) for t in T]
    sums = X @ solution.weights
    assert solution.bias_interval == approx((-1 - sums[T < 0].min(), 1 - sums[T > 0].max()))


def test_a_worked_example_in_fractions():
    # The weights are 3/2 and 3/4. All λ are at their bounds, so w = 0.15 + 0.075·(1 + 3).
    solution = fit([(-1, 0), (1, 0), (3, 0)], [-1, 1, 1], C=0.1, class_weight="balanced")
    exact = solve_exactly(solution, Linear(), "hinge")
    assert exact.multipliers.tolist() == [Fraction(3, 20), Fraction(3, 40), Fraction(3, 40)]
    assert exact.bias_interval == (Fraction(-11, 20), Fraction(-7, 20))


@pytest.mark.parametrize("class_weight", WEIGHTS)
@pytest.mark.parametrize("C", [0.3, 30])
def test_leave_one_out_is_scikit_learns_refitting(class_weight, C):
    model = SVC(gamma=0.5, C=C, class_weight=class_weight, tol=1e-7)
    expected = cross_val_predict(model, X, T, cv=LeaveOneOut()) != T
    solution = fit(X, T, RBF(0.5), C, class_weight=class_weight)
    assert leave_one_out(solution, RBF(0.5), "hinge").tolist() == expected.tolist()


def test_the_path_holds_the_weighted_solutions():
    path = trace_path(X, T.astype(float), RBF(0.5), "hinge", "balanced")
    for C, multipliers in zip(path.C[:10], path.multipliers, strict=False):
        assert multipliers == approx(fit(X, T, RBF(0.5), C, class_weight="balanced").multipliers)
    assert len(path.C) > 10


@pytest.mark.parametrize("loss", ["hinge", "squared"])
def test_weak_duality_holds_with_weights_and_is_tight_at_the_optimum(loss):
    solution = fit(X, T, loss=loss, class_weight={1: 3.5})
    objectives = Objectives(solution.labels, solution.upper, solution.ridge)
    w = solution.weights
    assert objectives.primal(w @ w, solution.values) == approx(solution.dual_objective)
    assert objectives.dual(X @ X.T, solution.multipliers) == approx(solution.dual_objective)
    sums = X @ (0.3, -2)
    least = minimize_scalar(lambda b: objectives.primal(0, sums + b)).fun
    assert objectives.primal(0, sums + objectives.best_bias(sums)) <= least + 1e-9


def test_a_warm_start_finds_the_same_tie_as_a_cold_one_where_w_is_0():
    assert stress.run(3419)[-2:] == ("certified", [])

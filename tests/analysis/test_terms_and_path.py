"""The numbers that the views show, each against another way of getting it."""

import math

import numpy as np
import pytest
from pytest import approx
from sklearn.svm import SVC

from playground import RBF, Linear, Polynomial, fit
from playground.analysis import terms
from playground.analysis.path import PATH_VALUES, trace_path
from playground.analysis.street import Street, convex_hull
from playground.maths.kernels import Log
from playground.scene.presets.catalogue import PRESETS

X, T = PRESETS["overlapping"].scene(30).problem.arrays()
KERNELS = [Linear(), Polynomial(2, 1, 0), Polynomial(3, 0.5, 2), RBF(0.7)]


@pytest.mark.parametrize("kernel", [*KERNELS[:3], Polynomial(6, 2, 1), Log()])
def test_a_kernel_is_the_dot_product_of_its_features(kernel):
    both = terms.pair(kernel, np.array([0.5, 2.0]), np.array([1.5, 0.3]))
    assert both.products.sum() == approx(both.direct)
    assert len(both.products) - bool(kernel.constant_feature) == kernel.feature_count(2)


def test_the_square_kernel_has_n_times_n_plus_one_over_two_features():
    assert [Polynomial(2).feature_count(n) for n in (2, 3, 100)] == [3, 6, 5050]
    assert Polynomial(3, 1, 1).features(np.ones((1, 5))).shape[1] == math.comb(8, 3) - 1


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_probes_terms_add_up_to_scikit_learns_decision(kernel):
    solution, x = fit(X, T, kernel), np.array([0.3, -0.8])
    probe = terms.probe(solution, kernel, x)
    theirs = SVC(kernel=kernel, tol=1e-8).fit(X, T).decision_function([x])[0]
    assert probe.terms.sum() + solution.bias == approx(probe.value) == approx(theirs, abs=1e-3)


@pytest.mark.parametrize("loss", ["hinge", "squared"])
@pytest.mark.parametrize("kernel", KERNELS)
def test_estimates_of_b_objectives_and_the_allowed_line(kernel, loss):
    solution, squared = fit(X, T, kernel, C=2, loss=loss), loss == "squared"
    a, gram = solution.multipliers * T, kernel(X, X)
    estimates = terms.bias_estimates(solution, squared)
    assert estimates == approx(T - (gram + squared * np.eye(30) / 2) @ a)
    assert estimates[terms.fixes_bias(solution, squared)] == approx(solution.bias)
    assert terms.class_totals(solution) == approx([np.abs(a).sum() / 2] * 2)
    assert solution.margin_width == approx(2 / math.sqrt(a @ gram @ a))
    slacks = np.maximum(0, 1 - T * (gram @ a + solution.bias))
    primal = a @ gram @ a / 2 + (slacks @ slacks if squared else 2 * slacks.sum())
    assert solution.primal_objective == approx(primal) == approx(solution.dual_objective)
    off_step = np.abs(terms.margins(solution) - 1) > 1e-6
    heights = np.interp(terms.margins(solution), *terms.allowed_pairs(solution, squared).T)
    assert heights[off_step] == approx(solution.multipliers[off_step])


def test_the_gram_view_is_ordered_by_class_and_has_the_selected_point():
    gram = terms.gram_by_class(X, T, RBF(1), ridge=0.25, most=8, include=13)
    assert 13 in gram.indices
    assert T[gram.indices].tolist() == sorted(T[gram.indices])
    assert gram.matrix == approx(RBF(1)(X[gram.indices], X[gram.indices]) + np.eye(8) / 4)
    assert gram.verdict.eigenvalues.sum() == approx(8)  # the trace of K, without I/C


@pytest.mark.parametrize("loss", ["hinge", "squared"])
@pytest.mark.parametrize("kernel", KERNELS[::3])
def test_the_path_equals_cold_solves(kernel, loss):
    path = trace_path(X, T, kernel, loss)
    assert path.C.tolist() == list(PATH_VALUES)
    for k, C in enumerate(PATH_VALUES):
        cold = fit(X, T, kernel, C, loss=loss)
        assert path.multipliers[k] == approx(cold.multipliers, rel=1e-5)
        assert path.widths[k] == approx(cold.margin_width)
        assert all(counts[k] == cold.categories.count(name) for name, counts in path.counts.items())


def test_a_slack_segment_is_xi_over_norm_w_long():
    solution = fit(X, T)
    starts, ends, _ = (
        Street(solution.weights, solution.bias)
        .slack_segments(solution)
        .reshape(-1, 3, 2)
        .swapaxes(0, 1)
    )
    violating = solution.slacks > 0
    assert solution.decision(ends) == approx(T[violating])
    lengths = np.linalg.norm(ends - starts, axis=1)
    assert lengths == approx(solution.slacks[violating] * solution.margin_width / 2)


def test_the_hull_of_points_in_a_row_is_a_segment():
    assert convex_hull(np.array([[1.0, 1], [0, 0], [2, 2]])).tolist() == [[0, 0], [2, 2], [0, 0]]

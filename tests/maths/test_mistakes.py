"""The mistakes that lecture notes and tutorials make, and the scenes that break QP solvers."""

import math
from collections import Counter

import numpy as np
import pytest
from pytest import approx

from playground import RBF, InputError, Linear, NotSeparableError, Polynomial, fit
from tests.support import oracle

XOR = [(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1]


def test_b_averages_only_the_points_on_the_margin():
    solution = fit([(-1, 1), (-1, -1), (1, 1), (1, -1), (-2, 0)], [-1, -1, 1, 1, 1], Linear(), C=10)
    assert solution.weights == approx([1, 0])
    assert solution.bias == approx(0)  # the mean over all support vectors is 0.6


def test_with_no_free_multiplier_b_is_the_middle_of_an_interval():
    solution = fit([(-1, 0), (1, 0), (3, 0)], [-1, 1, 1], Linear(), C=0.1)
    assert solution.multipliers.tolist() == [0.1, 0.1, 0]
    assert (solution.bias, *solution.bias_interval) == approx((0.6, 0.4, 0.8))


def test_deleting_a_non_support_vector_keeps_w_but_can_move_b():
    solution = fit([(-1, 0), (1, 0)], [-1, 1], Linear(), C=0.1)
    assert (*solution.weights, solution.bias) == approx((0.2, 0, 0))


def test_a_point_on_the_margin_need_not_be_a_support_vector():
    solution = fit([(-1, 0), (1, 0), (1, 1)], [-1, 1, 1], Linear(), C=10)
    assert solution.multipliers[:2] == approx([0.5, 0.5])
    assert solution.multipliers[2] == 0
    assert solution.categories[2] == "not_support"


@pytest.mark.parametrize(("C", "category"), [(0.5, "on_margin"), (0.25, "inside_margin")])
def test_lambda_at_C_is_on_the_margin_only_with_no_slack(C, category):
    solution = fit([(-1, 0), (1, 0)], [-1, 1], Linear(), C=C)
    assert solution.multipliers.tolist() == [C, C]
    assert solution.slacks == approx([1 - 2 * C] * 2)
    assert solution.categories == (category, category)


def test_of_many_optimal_multipliers_the_shortest_is_reported():
    solution = fit([(-1, 1), (-1, -1), (1, 1), (1, -1)], [-1, -1, 1, 1], Linear(), C=10)
    assert solution.multipliers == approx([0.25] * 4)


def test_the_shortest_multipliers_respect_their_bounds():
    # Σλ = ½ with mean height 0.25 on the right. Without λ ≥ 0 the last would be negative.
    solution = fit([(-1, 0.25), (1, 0), (1, 1), (1, 2)], [-1, 1, 1, 1], Linear(), C=10)
    assert solution.multipliers == approx([0.5, 0.375, 0.125, 0])
    assert solution.categories[3] == "not_support"


def test_equal_points_get_equal_multipliers():
    solution = fit([(-1, 0), (1, 0), (1, 0), (1, 0)], [-1, 1, 1, 1], Linear(), C=math.inf)
    assert solution.multipliers == approx([1 / 2, 1 / 6, 1 / 6, 1 / 6])


def test_the_hard_margin_has_no_solution_where_the_hulls_meet():
    with pytest.raises(NotSeparableError, match="convex hulls overlap") as caught:
        fit(*XOR, Linear(), C=math.inf)
    assert caught.value.witness == approx([0.5] * 4)


def test_hulls_that_only_touch_are_not_separable():
    with pytest.raises(NotSeparableError):
        fit([(0.1, 0.1), (0.3, 0.7), (0.2, 0.4), (2, 0)], [1, 1, -1, -1], Linear(), C=math.inf)


def test_a_thin_gap_is_not_called_an_overlap():
    solution = fit([(0, 0), (0, 2), (1e-4, 1)], [-1, -1, 1], Linear(), C=math.inf)
    assert solution.certified
    assert solution.margin_width == approx(1e-4)


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(3, 1, 1), RBF(1), lambda x, z: x @ z.T])
def test_no_kernel_separates_one_place_with_both_labels(kernel):
    with pytest.raises(NotSeparableError, match="Points 1 and 3 are in the same place") as caught:
        fit([(1, 1), (0, 2), (1, 1)], [1, 1, -1], kernel, C=math.inf)
    assert caught.value.witness.tolist() == [1, 0, 1]


def test_a_function_with_few_features_gets_a_witness_too():
    with pytest.raises(NotSeparableError) as caught:
        fit(*XOR, lambda x, z: x @ z.T, C=math.inf)
    assert caught.value.witness == approx([0.5] * 4)


@pytest.mark.parametrize("C", [1e-3, 1, 1e6])
def test_there_need_not_be_a_boundary(C):
    solution = fit(*XOR, Linear(), C=C)
    assert solution.weights.tolist() == [0, 0]
    assert solution.margin_width == math.inf
    assert Counter(solution.categories) == {"on_boundary": 4}


@pytest.mark.parametrize("kernel", [Polynomial(5, 1, 0), Polynomial(6, 1, 1), RBF(0.4), RBF(0.001)])
def test_rounding_does_not_make_support_vectors(kernel):
    # Each −1 point cancels a +1 point in the same place, so w = 0 with no help from the rest.
    places = np.random.default_rng(3).integers(-6, 7, (8, 2)) / 2
    points, labels = np.vstack((places, places[:3])), [1] * 8 + [-1] * 3
    solution = fit(points, labels, kernel, C=3000)
    assert solution.multipliers.tolist() == [3000] * 3 + [0] * 5 + [3000] * 3
    assert solution.margin_width == math.inf


def test_the_square_kernel_cannot_tell_x_from_minus_x():
    points, labels = [(1, 2), (-1, -2)], [1, -1]
    with pytest.raises(NotSeparableError):
        fit(points, labels, Polynomial(2, 1, 0), C=math.inf)
    assert len(fit(points, labels, Polynomial(2, 1, 1), C=math.inf).weights) == 5


def test_weights_are_in_the_documented_features():
    solution = fit(*XOR, Polynomial(2, 1, 1), C=math.inf)  # Haykin: y = x₁x₂ with λ = 1/8
    assert solution.multipliers == approx([1 / 8] * 4)
    assert solution.weights == approx([0, 2**-0.5, 0, 0, 0])
    assert fit(*XOR, RBF()).weights is None


def test_one_negative_eigenvalue_disproves_a_kernel_but_rounding_does_not():
    points = np.random.default_rng(0).uniform(-3, 3, (80, 2))
    labels = np.sign(points[:, 0])
    assert np.linalg.eigvalsh(points @ points.T)[0] < 0
    assert fit(points, labels, lambda x, z: x @ z.T).certified
    with pytest.raises(InputError, match="not positive semidefinite"):
        fit(points, labels, lambda x, z: np.tanh(x @ z.T + 1))


def test_under_the_squared_loss_prediction_uses_the_plain_kernel():
    solution = fit([(-1, 0), (1, 0)], [-1, 1], Linear(), C=1, loss="squared")
    assert solution.multipliers == approx([1 / 3] * 2)  # the maximum of 2λ − 2λ² − λ²
    assert solution.decision([(1, 0)]) == approx([2 / 3])
    assert solution.categories == ("inside_margin", "inside_margin")
    assert solution.primal_objective == approx(solution.dual_objective) == approx(1 / 3)


def test_tiny_multipliers_are_support_vectors_all_the_same():
    points = [(100, 150), (100, 150), (160, 220), (430, 390), (500, 300)]
    labels, kernel = [-1, -1, -1, 1, 1], Polynomial(3, 1, 1)
    solution = fit(points, labels, kernel, C=math.inf)
    assert solution.certified
    assert 0 < solution.multipliers.max() < 1e-15
    assert oracle.faults(points, labels, kernel, math.inf, "hinge", solution) == []

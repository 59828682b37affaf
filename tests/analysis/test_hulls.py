"""The closest pair and the reduced hulls, against optimisers that know nothing of the SVM."""

import numpy as np
import pytest
from scipy.optimize import linprog, minimize

from playground import Linear, fit
from playground.analysis.hulls import closest_pair, reduced_hull


def two_clouds(seed, apart):
    rng = np.random.default_rng(seed)
    labels = np.repeat([-1, 1], [9, 5])
    return rng.uniform(-1, 1, (14, 2)) + apart * labels[:, None] * (1, 0.3), labels


def least_distance(points, labels, limits):
    """Between two means, one of each class, whose weights keep to the limits."""
    signed, classes = points * labels[:, None], np.array([labels < 0, labels > 0], float)
    found = minimize(
        lambda weights: ((weights @ signed) ** 2).sum(),
        (1 / classes.sum(axis=1)) @ classes,
        bounds=[(0, limits[t]) for t in labels],
        constraints={"type": "eq", "fun": lambda weights: classes @ weights - 1},
        options={"ftol": 1e-14},
    )
    return np.sqrt(found.fun)


@pytest.mark.parametrize("C", [np.inf, 1e4])
@pytest.mark.parametrize("seed", range(5))
def test_without_slack_the_boundary_bisects_the_closest_pair_of_the_whole_hulls(seed, C):
    points, labels = two_clouds(seed, 1.2)
    solution = fit(points, labels, Linear(), C)
    ends, limits = closest_pair(solution, points)
    distance = np.linalg.norm(ends[1] - ends[-1])
    assert limits == {-1: 1, 1: 1}
    assert distance == pytest.approx(least_distance(points, labels, limits), abs=1e-5)
    assert distance == pytest.approx(solution.margin_width)
    assert solution.decision([ends[-1], ends[1]]) == pytest.approx([-1, 1])


@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize("seed", range(5))
def test_with_slack_the_pair_is_the_closest_of_the_reduced_hulls_and_lies_along_w(
    seed, class_weight
):
    points, labels = two_clouds(seed, 0.5)
    solution = fit(points, labels, Linear(), 0.7, class_weight=class_weight)
    ends, limits = closest_pair(solution, points)
    across = ends[1] - ends[-1]
    assert min(limits.values()) < 1
    assert np.linalg.norm(across) == pytest.approx(least_distance(points, labels, limits), abs=1e-5)
    assert across * solution.multipliers.sum() / 2 == pytest.approx(solution.weights)


@pytest.mark.parametrize("limit", [1 / 40, 0.03, 0.1, 0.37, 0.9, 1])
@pytest.mark.parametrize("shape", [[[1, 0], [0, 1]], [[1, 1], [0, 0]], [[1, -0.3], [0, 1e-2]]])
def test_a_reduced_hull_reaches_as_far_in_each_direction_as_a_linear_program_does(limit, shape):
    points = np.random.default_rng(0).normal(size=(40, 2)) @ shape + 5
    outline = reduced_hull(points, limit)
    for angle in np.arange(0, 6.3, 0.7):
        direction = np.array([np.cos(angle), np.sin(angle)])
        best = linprog(-points @ direction, A_eq=np.ones((1, 40)), b_eq=[1], bounds=(0, limit))
        assert -1e-9 <= -best.fun - (outline @ direction).max() < 2e-3

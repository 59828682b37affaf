"""The projection of feature space, against distances worked out from K alone."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy.spatial.distance import cdist, pdist, squareform
from sklearn.decomposition import PCA

from playground import RBF, Linear, Polynomial, fit
from playground.analysis.projection import SAMPLE, projection_of
from playground.formula import typed_kernel
from playground.maths.kernels import Log
from playground.maths.lift import SQUARE
from playground.scene.presets.catalogue import PRESETS

MARGINS = {"hard": (math.inf, "hinge"), "soft": (0.7, "hinge"), "squared": (0.7, "squared")}
KERNELS = [
    Linear(),
    SQUARE,
    Polynomial(3, 0.5, 1),
    Polynomial(8, 0.05, 1),
    RBF(0.5),
    RBF(40),
    Log(),
    typed_kernel("exp(-‖x - z‖)"),
    typed_kernel("φ(x) = (x1 + x2)"),
    typed_kernel("φ(x) = (x1, x2, x1^2, sin(x2), 1)"),
]
T = np.tile([-1.0, 1.0], 12)
X = np.random.default_rng(0).uniform(0.3, 1.5, (24, 2)) + 1.4 * (T > 0)[:, None]
OTHERS = np.random.default_rng(1).uniform(0.2, 3, (20, 2))


def distances(kernel, x):
    K = kernel(x, x)
    return np.sqrt(squareform(np.add.outer(K.diagonal(), K.diagonal()) - 2 * K, checks=False))


@pytest.mark.parametrize("margin", MARGINS)
@pytest.mark.parametrize("kernel", KERNELS, ids=str)
def test_height_times_norm_w_is_y_and_no_distance_grows(kernel, margin):
    C, loss = MARGINS[margin]
    solution, x = fit(X, T, kernel, C, loss=loss), np.vstack((X, OTHERS))
    a, places = solution.multipliers * T, projection_of(kernel, X, solution)(x)
    y = a @ kernel(X, x) + solution.bias
    assert places[:, 2] * math.sqrt(a @ kernel(X, X) @ a) == approx(y, rel=1e-6, abs=1e-8)
    assert (pdist(places) <= distances(kernel, x) * (1 + 1e-6)).all()


@pytest.mark.parametrize("margin", MARGINS)
def test_the_projection_of_the_square_kernel_is_congruent_to_the_cone(margin):
    C, loss = MARGINS[margin]
    projection = projection_of(SQUARE, X, fit(X, T, SQUARE, C, loss=loss))
    x1, x2 = (x := np.vstack((X, OTHERS))).T
    assert pdist(projection(x)) == approx(pdist(np.column_stack((x1**2, 2**0.5 * x1 * x2, x2**2))))
    assert projection.kept == approx(1)


def test_the_level_axes_and_the_share_are_those_of_pca_at_right_angles_to_w():
    kernel = Polynomial(3, 1, 1)
    points, labels = PRESETS["moons"].scene().problem.arrays()
    solution, features = fit(points, labels, kernel), kernel.features(points)
    up = solution.weights / np.linalg.norm(solution.weights)
    level = PCA(2).fit_transform(features - np.outer(features @ up, up))
    projection = projection_of(kernel, points, solution)
    assert pdist(projection(points)[:, :2]) == approx(pdist(level))
    kept = level.var(axis=0).sum() + (features @ up).var()
    assert projection.kept == approx(kept / features.var(axis=0).sum())


@pytest.mark.parametrize("kernel", [Linear(), SQUARE, RBF(0.5)], ids=str)
@pytest.mark.parametrize(
    ("points", "labels"),
    [
        ([(1, 0), (2, 1)], [-1, 1]),
        ([(1, 1), (2, 2), (3, 3)], [-1, 1, 1]),
        ([(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1]),  # w = 0 if linear
        ([(1, 2), (1, 2)], [-1, 1]),  # w = 0
    ],
)
def test_a_few_points_keep_their_distances_and_the_sheet_does_not_collapse(kernel, points, labels):
    points = np.array(points, float)
    projection = projection_of(kernel, points, fit(points, labels, kernel))
    assert pdist(projection(points)) == approx(distances(kernel, points), abs=1e-6)
    around = projection(OTHERS)
    assert (pdist(around) <= distances(kernel, OTHERS) * (1 + 1e-6)).all()
    assert np.linalg.matrix_rank(around - around[0], 1e-6) == min(kernel.feature_count(2), 3)


def test_points_far_from_the_origin_keep_their_digits():
    far = X + 1e7
    assert pdist(projection_of(Linear(), far, fit(far, T))(far)) == approx(pdist(X), rel=1e-5)


def test_the_projection_follows_a_drag_without_flipping():
    """At γ = 4 the leading eigenvalues cross on the way."""
    kernel, (points, labels) = RBF(4), PRESETS["moons"].scene().problem.arrays()
    solution = fit(points, labels, kernel, 10)
    projection = projection_of(kernel, points, solution)
    for place in np.linspace(points[0], points[30], 40):
        before, points = projection.places, np.vstack((place, points[1:]))
        solution = fit(points, labels, kernel, 10, start=solution)
        projection = projection_of(kernel, points, solution, projection, in_gesture=True)
        assert np.abs(projection.places - before)[1:, :2].max() < 0.06 * np.ptp(before)
        assert (pdist(projection.places) <= distances(kernel, points) + 1e-9).all()


def test_many_points_need_no_square_matrix_and_both_classes_are_sampled():
    sizes = []

    def kernel(x, z):
        sizes.append(len(x) * len(z))
        return np.exp(-cdist(x, z, "sqeuclidean"))

    for count in (2 * SAMPLE - 1, 2 * SAMPLE, 10_000):
        points, _ = PRESETS["separable"].scene(count).problem.arrays()
        assert np.mean(projection_of(kernel, points, None).landmarks.sum(axis=1) > 0) == approx(
            0.5, abs=0.1
        )
    assert max(sizes) == SAMPLE**2


def test_a_kernel_with_no_value_around_the_points_still_has_a_projection():
    points = np.zeros((2, 2))
    assert projection_of(typed_kernel("sqrt(x·z)"), points, None)(points) == approx(
        np.zeros((2, 3))
    )

"""The short cuts for a whole grid agree with calling the kernel at each node."""

import math

import numpy as np
import pytest
from pytest import approx

from playground import RBF, Linear, Polynomial
from playground.analysis.contours.kernel_grids import bump_width, on_grid
from playground.formula import typed_kernel
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernels import Log

XS, YS = np.linspace(0.1, 3, 7), np.linspace(0.2, 2, 5)
POINTS = np.array([(0.5, 1.0), (2.0, 0.3), (1.5, 2.5)])


@pytest.mark.parametrize("kernel", [Linear(), Log(), Polynomial(), Polynomial(5, 0.3, 2)])
def test_a_plane_on_a_grid_is_w_dot_phi(kernel):
    w = np.random.default_rng(0).normal(size=kernel.feature_count(2))
    expected = [[kernel.features(np.array([(x, y)]))[0] @ w for x in XS] for y in YS]
    function = Hyperplane(kernel, w, np.ones(len(w)), 0.5)
    assert on_grid(function, XS, YS) == approx(np.array(expected) - w.sum() + 0.5)


class Squared(RBF):
    def __call__(self, x, z):
        return super().__call__(x, z) ** 2


@pytest.mark.parametrize("kernel", [RBF(0.7), Squared(0.7)])
def test_a_sum_on_a_grid_is_the_sum_at_each_node(kernel):
    a = np.array([1, -3, 2.0])
    expected = [[a @ kernel(POINTS, [(x, y)])[:, 0] + 0.5 for x in XS] for y in YS]
    assert on_grid(Expansion(kernel, POINTS, a, 0.5), XS, YS) == approx(np.array(expected))


@pytest.mark.parametrize(
    ("formula", "length"),
    [
        ("exp(-100 * ‖x - z‖^2)", 0.1),
        ("exp(-‖x - z‖ / 5)", 5),
        ("x·z + exp(-1e6 * ‖x - z‖^2)", 1e-3),
        ("cos(20 * (x2 - z2))", 0.1),
        ("(x·z + 1)^3 + x1 * z1", math.inf),
    ],
)
def test_a_typed_kernels_bump_width_is_found_to_a_factor_of_two(formula, length):
    assert length / 2 <= bump_width(typed_kernel(formula), POINTS) <= 2 * length

"""Each kernel's short cuts agree with the defaults, which only call it."""

import math

import numpy as np
import pytest
from pytest import approx

from playground import RBF, Linear, Polynomial
from playground.formula import typed_kernel
from playground.maths.kernels import FeatureKernel, Kernel, Log

XS, YS = np.linspace(0.1, 3, 7), np.linspace(0.2, 2, 5)
POINTS = np.array([(0.5, 1.0), (2.0, 0.3), (1.5, 2.5)])


@pytest.mark.parametrize("kernel", [Linear(), Log(), Polynomial(), Polynomial(5, 0.3, 2)])
def test_a_plane_on_a_grid_is_w_dot_phi(kernel):
    w = np.random.default_rng(0).normal(size=kernel.feature_count(2))
    expected = [[kernel.features(np.array([(x, y)]))[0] @ w for x in XS] for y in YS]
    assert kernel.plane_on_grid(w, XS, YS) == approx(np.array(expected))
    assert FeatureKernel.plane_on_grid(kernel, w, XS, YS) == approx(np.array(expected))


def test_the_rbf_splits_by_axis():
    kernel, a = RBF(0.7), np.array([1, -3, 2.0])
    expected = Kernel.sum_on_grid(kernel, a, POINTS, XS, YS)
    assert kernel.sum_on_grid(a, POINTS, XS, YS) == approx(expected)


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
def test_a_typed_kernels_length_scale_is_found_to_a_factor_of_two(formula, length):
    assert length / 2 <= Kernel.length_scale(typed_kernel(formula), POINTS) <= 2 * length

"""Kernels that the caller supplies: as a function, or as features."""

import math
from dataclasses import dataclass

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import make_moons
from sklearn.metrics.pairwise import rbf_kernel

from playground import RBF, InputError, Linear, NotSeparableError, Polynomial, fit
from playground.analysis.terms import gram_by_class
from playground.maths.kernels import FeatureKernel
from playground.solver.inputs import Function

POINTS, CLASSES = make_moons(60, noise=0.25, random_state=1)
LABELS = 2.0 * CLASSES - 1


def verdict_on(function, points):
    """As the Kernel tab gives it."""
    return gram_by_class(points, LABELS, Function(function, 0), 0, len(points), None).verdict


def single(x):
    return x.astype(np.float32)


@pytest.mark.parametrize(
    ("function", "exact", "shift"),
    [
        (lambda x, z: rbf_kernel(x, z, gamma=1), RBF(1), 1e3),
        (lambda x, z: rbf_kernel(single(x), single(z), gamma=0.1), RBF(0.1), 0),
        (lambda x, z: single(RBF(0.1)(x, z)), RBF(0.1), 0),
        (lambda x, z: single(x) @ single(z).T, Linear(), 0),
        (lambda x, z: ((single(x) @ single(z).T + 1) ** 3).astype(float), Polynomial(3, 1, 1), 0),
    ],
)
def test_a_true_kernel_is_not_refused_for_its_own_rounding(function, exact, shift):
    points = POINTS + shift
    assert fit(points, LABELS, function).values == approx(
        fit(points, LABELS, exact).values, abs=1e-4
    )
    assert verdict_on(function, points).positive_semidefinite


def test_scikit_learns_rbf_far_from_the_origin(shared):
    rows = np.loadtxt(shared / "cases/typed/far-from-origin.csv", delimiter=",")
    solution = fit(rows[:, :2], rows[:, 2], lambda x, z: rbf_kernel(x, z, gamma=100))
    assert solution.certified
    assert solution.bias == approx(0.50438, abs=1e-5)


@pytest.mark.parametrize(
    "function",
    [
        lambda x, z: np.tanh(x @ z.T + 1),
        lambda x, z: np.tanh(single(x) @ single(z).T + 1),
        lambda x, z: np.tanh(1e-3 * x @ z.T),  # all but linear: its eigenvalue is −1e-7
        lambda x, z: x @ z.T - 1e-7,
        lambda x, z: 1.0 * (np.abs(x[:, :1] - z[:, 0]) <= 1),
    ],
)
def test_a_false_kernel_is_refused_however_slight_or_rough(function):
    with pytest.raises(InputError, match="not positive semidefinite"):
        fit(POINTS.round(1), LABELS, function)
    assert not verdict_on(function, POINTS.round(1)).positive_semidefinite


def test_a_function_whose_values_change_between_calls_is_not_certified():
    rng = np.random.default_rng(0)

    def unsteady(x, z):
        return RBF(1)(x, z) + rng.normal(0, 1e-6, (len(x), len(z)))

    assert not fit(POINTS, LABELS, unsteady, C=10).certified


@dataclass(frozen=True)
class Mapped(FeatureKernel):
    """Features in double precision only."""

    columns: object

    def features(self, x):
        return np.column_stack(self.columns(*x.astype(float).T))

    def feature_count(self, dimension):
        return len(self.columns(1.0, 1.0))

    def __call__(self, x, z):
        return self.features(x) @ self.features(z).T

    def written(self):
        return []


@pytest.mark.parametrize("feature", [np.log, np.sqrt, lambda a: 1 / (a + 1)])
def test_a_point_with_an_undefined_feature_is_named(feature):
    with pytest.raises(InputError, match="Point 2 is outside"):
        fit([(1, 0), (-1, 0), (2, 0)], [1, -1, 1], Mapped(lambda a, b: (feature(a), b)))


@pytest.mark.parametrize("loss", ["hinge", "squared"])
def test_constant_and_dependent_features_change_nothing(loss):
    padded = Mapped(lambda a, b: (0.6 * a, 0.8 * a, b, 0 * a + 7))
    solution = fit(POINTS, LABELS, padded, loss=loss)
    assert solution.certified
    assert solution.values == approx(fit(POINTS, LABELS, loss=loss).values)


def test_with_only_constant_features_there_is_no_boundary_and_no_hard_margin():
    constant = Mapped(lambda a, b: (0 * a + 0.1, 0 * a))
    assert fit(POINTS, LABELS, constant).margin_width == math.inf
    with pytest.raises(NotSeparableError):
        fit(POINTS, LABELS, constant, C=math.inf)

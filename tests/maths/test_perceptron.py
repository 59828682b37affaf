"""The perceptron's corrections, against the textbook's loop in exact arithmetic."""

from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from pytest import approx

from playground import RBF, Linear, Polynomial
from playground.formula import typed_kernel
from playground.maths import perceptron
from playground.maths.kernels import Log
from playground.scene.presets.catalogue import PRESETS

X, T = PRESETS["overlapping"].scene(30).problem.arrays()
STEPS = 40


def dot(x, z):
    return x[0] * z[0] + x[1] * z[1]


def bump(gamma):
    """Equal distances give equal values, which is the only way for exponentials to cancel."""

    def kappa(x, z):
        power = -gamma * ((x[0] - z[0]) ** 2 + (x[1] - z[1]) ** 2)
        with localcontext(prec=40):
            return Fraction((Decimal(power.numerator) / power.denominator).exp())

    return kappa


EXACT = {
    "linear": (Linear(), dot),
    "square": (Polynomial(2), lambda x, z: dot(x, z) ** 2),
    "cubic": (Polynomial(3, 0.1, 0.5), lambda x, z: (dot(x, z) / 10 + Fraction(1, 2)) ** 3),
    "typed": (typed_kernel("x·z / 0.4"), lambda x, z: dot(x, z) * Fraction(5, 2)),
    "rbf": (RBF(1), bump(1)),
    "narrow rbf": (RBF(30), bump(30)),
}


def textbook(points, labels, kappa):
    """The first points corrected, and how many of those after the very first were ties."""
    exact = [[Fraction(str(value)) for value in point] for point in points.tolist()]
    gram = [[kappa(x, z) for z in exact] for x in exact]
    n, signs = len(labels), labels.astype(int).tolist()
    alphas, bias, mistakes, ties, clean, i = [0] * n, 0, [], -1, 0, 0
    while clean < n and len(mistakes) < STEPS:
        y = sum(a * t * k for a, t, k in zip(alphas, signs, gram[i], strict=True)) + bias
        clean += 1
        if signs[i] * y <= 0:
            alphas[i], bias, clean, ties = alphas[i] + 1, bias + signs[i], 0, ties + (y == 0)
            mistakes.append(i)
        i = (i + 1) % n
    return mistakes, ties


def test_a_point_exactly_on_the_line_is_a_mistake():
    points, labels = np.array([(-1.2, -1.4), (0.2, 1.2), (0.8, 1.2)]), np.array([1.0, 1, -1])
    run = perceptron.train(points, labels, Linear())
    assert (len(run.mistakes), run.converged) == (8, True)
    assert run.mistakes.tolist() == textbook(points, labels, dot)[0]


@pytest.mark.parametrize("name", EXACT)
def test_decimal_exercises_follow_exact_arithmetic(name, monkeypatch):
    monkeypatch.setattr(perceptron, "MAX_CORRECTIONS", STEPS)
    (kernel, kappa), rng, all_ties = EXACT[name], np.random.default_rng(0), 0
    for _ in range(150):
        n, step = rng.integers(3, 7), rng.choice([0.1, 0.2, 0.4])
        points = (rng.integers(-3, 4, (n, 2)) * step + rng.choice([0, 0, 0.7])).round(1)
        labels = np.append([1.0, -1.0], rng.choice([-1, 1], n - 2))
        expected, ties = textbook(points, labels, kappa)
        assert perceptron.train(points, labels, kernel).mistakes.tolist() == expected
        all_ties += ties
    assert all_ties >= 5


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(2, 0.5, 3), Log(), RBF(3)])
def test_the_function_that_is_drawn_is_the_one_that_was_trained(kernel):
    points = X + 5
    run = perceptron.train(points, T, kernel)
    for step in range(12):
        coefficients = run.counts(step) * T
        expected = coefficients @ kernel(points, points) + coefficients.sum()
        assert run.function(step)(points) == approx(expected)


def test_it_stops_only_where_the_classes_are_separable():
    endless, ended = (perceptron.train(X, T, kernel) for kernel in (Linear(), RBF(3)))
    assert (len(endless.mistakes), endless.converged) == (perceptron.MAX_CORRECTIONS, False)
    assert ended.converged
    assert (T * ended.function(len(ended.mistakes))(X) > 0).all()

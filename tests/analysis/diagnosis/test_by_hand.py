"""Answers worked on paper. Each expected value can be checked by hand."""

import math
from itertools import product

import numpy as np
import pytest

from playground import RBF, Linear, Polynomial, fit
from playground.analysis.diagnosis.by_hand import (
    diagnose_multipliers,
    diagnose_plane,
    diagnose_support,
)
from playground.analysis.diagnosis.optimal_set import support_range

# w = (1, 0) and b = −1. The optimal λ are (s, ½ − s, s, ½ − s) for 0 ≤ s ≤ ½.
CORNERS = [(0, 0), (0, 1), (2, 0), (2, 1)], [-1, -1, 1, 1]
SQUARE = fit(*CORNERS, C=math.inf)
# w = (1, 0) and b = 0. The mean over all support vectors is 0.6.
OUTLIER = fit([(-1, 1), (-1, -1), (1, 1), (1, -1), (-2, 0)], [-1, -1, 1, 1, 1], C=10)
# λ = (2/9, 2/9, 0), w = (2/3, 0) and b = −1.
NINTHS = fit([(0, 0), (3, 0), (5, 1)], [-1, 1, 1], C=1)


def marks(optimum, *numbers):
    return np.isin(np.arange(1, len(optimum.labels) + 1), numbers)


def named(diagnosis):
    return [f.condition for f in diagnosis.failures], diagnosis.mistake and diagnosis.mistake.name


@pytest.mark.parametrize("kernel", [Linear(), Polynomial(1), lambda x, z: x @ z.T])
def test_exactly_three_sets_of_support_vectors_are_right_on_a_square(kernel):
    optimum = fit(*CORNERS, kernel, C=math.inf)
    sets = product([0, 1], repeat=4)
    right = {s for s in sets if diagnose_support(optimum, np.array(s, bool)).is_right}
    assert right == {(1, 0, 1, 0), (0, 1, 0, 1), (1, 1, 1, 1)}
    assert named(diagnose_support(optimum, marks(optimum, 1, 4))) == (["combination"], None)


def test_the_upper_bound_can_rule_a_set_out():
    optimum = fit(*CORNERS, C=0.3)
    assert not diagnose_support(optimum, marks(optimum, 1, 3)).is_right
    assert support_range(optimum)[0].all()


def test_either_of_two_equal_points_may_be_the_support_vector():
    optimum = fit([(0, 0), (0, 0), (1, 0)], [-1, -1, 1], RBF(), C=100)
    assert diagnose_support(optimum, marks(optimum, 2, 3)).is_right
    assert diagnose_support(optimum, marks(optimum, 1, 2)).sentences == ["You missed point 3."]


def test_wrong_marks_are_told_apart():
    optimum = fit([(-1, 0), (1, 0), (1, 1), (4, 0)], [-1, 1, 1, 1], C=10)
    diagnosis = diagnose_support(optimum, marks(optimum, 1, 3, 4))
    found = {failure.condition: failure.points for failure in diagnosis.failures}
    assert found == {"missed": (1,), "touching": (2,), "beyond": (3,)}


@pytest.mark.parametrize("s", [0, 0.1, 0.25, 0.5])
def test_every_tied_optimum_is_right(s):
    assert diagnose_multipliers(SQUARE, [s, 0.5 - s, s, 0.5 - s], -1).is_right


def test_a_rounded_answer_is_right_to_its_own_digits_only():
    assert diagnose_multipliers(NINTHS, [0.22, 0.22, 0], rounding=[0.005, 0.005, 0]).is_right
    assert not diagnose_multipliers(NINTHS, [0.23, 0.23, 0], rounding=[0.005, 0.005, 0]).is_right
    assert not diagnose_multipliers(NINTHS, [0.2222, 0.2222, 0]).is_right
    assert diagnose_multipliers(SQUARE, [0.17, 0.33, 0.17, 0.33], rounding=0.005).is_right


@pytest.mark.parametrize(
    ("optimum", "multipliers", "expected"),
    [
        (SQUARE, [0.5, 0, 0, 0.5], (["gap", "margin", "slackness"], None)),
        (SQUARE, [0.5, 0, 0.4, 0], (["equality"], None)),
        (SQUARE, [0, 0, 0, 0], (["gap"], None)),
        (SQUARE, [0.5, 0.5], (["count"], "support_only")),
        (SQUARE, [-0.5, 0, 0.5, 0], (["lower_bound", "equality"], "signed")),
        (NINTHS, [1 / 9, 1 / 9, 0], (["gap", "margin"], "half")),
        (fit(*CORNERS, C=0.1), [0.25] * 4, (["upper_bound"], "no_upper_bound")),
    ],
)
def test_wrong_multipliers_are_explained(optimum, multipliers, expected):
    assert named(diagnose_multipliers(optimum, multipliers)) == expected


@pytest.mark.parametrize(
    ("optimum", "weights", "bias", "expected"),
    [
        (SQUARE, (1, 0), -1, ([], None)),
        (SQUARE, (1, 0), 1, (["bias"], "sign_of_b")),
        (SQUARE, (1, 0), -0.9, (["bias"], None)),
        (SQUARE, (2, 0), -2, (["weights"], "scale")),
        (SQUARE, (0.5, 0), -0.5, (["margin"], "scale")),
        (SQUARE, (-1, 0), 1, (["margin"], "sign_of_w")),
        (SQUARE, (2, 0), -1, (["weights"], "length_of_w")),
        (SQUARE, (1, 1), -1, (["margin"], None)),
        (SQUARE, (0, 0), 0, (["margin"], None)),
        (SQUARE, (1, 0, 0), -1, (["count"], None)),
        (OUTLIER, (1, 0), 0.6, (["bias"], "mean_over_support")),
        (OUTLIER, (1, 1), 0, (["weights"], None)),
    ],
)
def test_a_typed_plane_is_judged(optimum, weights, bias, expected):
    assert named(diagnose_plane(optimum, weights, bias)) == expected


def test_any_b_of_its_interval_is_right():
    optimum = fit([(-1, 0), (1, 0)], [-1, 1], C=0.1)  # w = (0.2, 0) and |b| ≤ 0.8
    verdicts = [diagnose_plane(optimum, (0.2, 0), b).is_right for b in (-0.81, -0.8, 0.3, 0.81)]
    assert verdicts == [False, True, True, False]

"""`playground.check`, on programs as students write them: the right ones and the classic slips."""

import math
import pickle
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from sklearn.svm import SVC

from playground import RBF, InputError, Linear, NotSeparableError, Polynomial, check, fit
from tests.support.students import (
    blobs,
    box,
    dual,
    multipliers_of,
    qp,
    random_problem,
    svc_for,
    x_of,
)

KERNELS = [Linear(), Polynomial(2, 0.5, 1), RBF(0.5)]
X, T = blobs(0)
RIGHT = dual(X @ X.T, T, 1)


def independent_gap(K, t, C, multipliers, best):
    a = multipliers * t
    return 1 - (multipliers.sum() - a @ K @ a / 2) / best


@pytest.mark.filterwarnings("ignore:Solver terminated early")
@pytest.mark.parametrize("seed", range(90))
def test_cvxopt_and_libsvm_are_right_and_nearby_answers_are_not(seed):
    x, t, kernel, C = random_problem(seed)
    try:
        optimum = fit(x, t, kernel, C)
    except NotSeparableError as error:
        report = check(x, t, np.ones(len(t)), kernel, C)
        assert not report and report.diagnosis.sentences == [str(error)]
        return
    K, right = kernel(x, x), [(optimum.multipliers, optimum.bias)]
    with suppress(ValueError):  # cvxopt cannot always start
        if (result := dual(K, t, C))["status"] == "optimal":
            report = check(x, t, result["x"], kernel, C, bias=result["y"])
            # Its absolute tolerance of 1e-7 can be a large part of a tiny objective.
            stopped_early = independent_gap(K, t, C, x_of(result), optimum.dual_objective) > 0.01
            assert report or (stopped_early and report.mistake == "stopped_early"), report
    svc = svc_for(kernel, min(C, 1e10), max_iter=30_000).fit(x, t)
    if svc.fit_status_ == 0:
        right.append((multipliers_of(svc, len(t)), svc.intercept_))
    for multipliers, bias in right:
        assert check(x, t, multipliers, kernel, C, bias=bias)
    assert not check(x, t, 1.05 * optimum.multipliers, kernel, C)
    assert not check(x, t, 0.95 * optimum.multipliers, kernel, C)
    highest = (optimum.bias_interval or [optimum.bias])[-1]
    assert not check(x, t, optimum.multipliers, kernel, C, bias=highest + 0.02)


@pytest.mark.parametrize("s", [0, 0.1, 0.25, 0.5])
def test_every_tied_optimum_is_right(s):
    corners, labels = [(0, 0), (0, 1), (2, 0), (2, 1)], ["a", "a", "b", "b"]
    assert check(corners, labels, [s, 0.5 - s, s, 0.5 - s], C=math.inf, bias=-1)
    assert bool(check(corners, labels, [s, 0.5 - s, 0.5 - s, s], C=math.inf)) == (s == 0.25)


def test_any_b_of_its_interval_is_right():
    reports = [check([[-1], [1]], [0, 1], [0.1, 0.1], C=0.1, bias=b) for b in (-0.82, -0.8, 0.5)]
    assert [*map(bool, reports)] == [False, True, True]


@pytest.mark.parametrize("kernel", KERNELS)
def test_class_weights_and_the_squared_loss(kernel):
    K, weights = kernel(X, X), {-1: 3, 1: 0.5}
    costs = np.where(T > 0, 1, 6)
    svc = svc_for(kernel, 2, class_weight=weights).fit(X, T)
    weighted = multipliers_of(svc, len(T))
    assert check(X, T, weighted, kernel, 2, bias=svc.intercept_, class_weight=weights)
    assert check(X, T, weighted, kernel, 2).mistake == "wrong_c"
    assert check(X, T, dual(K, T, 2)["x"], kernel, 2, class_weight=weights).mistake == "wrong_c"

    result = dual(K + np.diag(1 / costs), T, math.inf)
    squared = {"bias": result["y"], "loss": "squared", "class_weight": weights}
    assert check(X, T, result["x"], kernel, 2, **squared)
    assert check(X, T, result["x"], kernel, 5, **squared).mistake == "wrong_c"
    assert check(X, T, result["x"], kernel, 2, class_weight=weights).mistake == "wrong_loss"
    assert check(X, T, weighted, kernel, 2, **squared).mistake == "wrong_loss"


def test_a_harmless_cut_off_and_the_usual_b_are_right():
    multipliers = np.where(x_of(RIGHT) > 1e-5, x_of(RIGHT), 0)
    free = (multipliers > 0) & (multipliers < 1 - 1e-5)
    bias = (T - X @ X.T @ (multipliers * T))[free].mean()
    assert check(pd.DataFrame(X), pd.Series(T > 0), multipliers, bias=bias)


# Each student gets K, t and C, and returns λ and b.


def averages_b_over_all_support_vectors(K, t, C):
    a = x_of(dual(K, t, C))
    return a, np.mean([t[i] - np.sum(a * t * K[i]) for i in np.flatnonzero(a > 1e-5)])


def gives_b_the_wrong_sign(K, t, C):
    a = x_of(dual(K, t, C))
    free = (a > 1e-4) & (a < C - 1e-4)
    return a, np.mean(K[free] @ (a * t) - t[free])


def gives_q_the_wrong_sign(K, t, C):
    return qp(np.outer(t, t) * K, np.ones(len(t)), *box(len(t), C), t)["x"], None


def leaves_out_the_upper_bound(K, t, C):
    n = len(t)
    return qp(np.outer(t, t) * K + 1e-9 * np.eye(n), -np.ones(n), -np.eye(n), np.zeros(n), t)[
        "x"
    ], None


def uses_a_smaller_c(K, t, C):
    return dual(K, t, C / 10)["x"], None


def uses_a_larger_c(K, t, C):
    return dual(K, t, 1.5 * C)["x"], None


def leaves_out_the_equality(K, t, C):
    return qp(np.outer(t, t) * K, -np.ones(len(t)), *box(len(t), C))["x"], None


def keeps_labels_of_0_and_1(K, t, C):
    return dual(K, (t + 1) / 2, C)["x"], None


def keeps_labels_of_0_and_1_in_p(K, t, C):
    y = (t + 1) / 2
    return qp(np.outer(y, y) * K, -np.ones(len(t)), *box(len(t), C), t)["x"], None


def leaves_the_labels_out_of_p(K, t, C):
    return qp(K, -np.ones(len(t)), *box(len(t), C), t)["x"], None


def passes_lambda_times_t(K, t, C):
    return x_of(dual(K, t, C)) * t, None


def passes_only_the_support_vectors(K, t, C):
    a = x_of(dual(K, t, C))
    return a[a > 1e-5], None


def passes_dual_coef(K, t, C):
    return SVC(kernel="precomputed", C=C).fit(K, t).dual_coef_, None


def cuts_off_real_support_vectors(K, t, C):
    a = x_of(dual(K, t, C))
    a[a < 1.01 * a[a > 0.01 * C].min()] = 0
    return a, None


def halves_p_as_cvxopt_does_too(K, t, C):
    return dual(K / 2, t, C)["x"], None


STUDENTS = {
    averages_b_over_all_support_vectors: ("mean_over_support", "bias"),
    gives_b_the_wrong_sign: ("sign_of_b", "bias"),
    gives_q_the_wrong_sign: ("sign_of_q", None),
    leaves_out_the_upper_bound: ("no_upper_bound", "upper_bound"),
    uses_a_smaller_c: ("wrong_c", "margin"),
    uses_a_larger_c: ("wrong_c", "upper_bound"),
    leaves_out_the_equality: ("no_equality", "equality"),
    keeps_labels_of_0_and_1: ("zero_one_labels", "equality"),
    keeps_labels_of_0_and_1_in_p: ("zero_one_labels", "gap"),
    leaves_the_labels_out_of_p: ("labels_left_out", "gap"),
    passes_lambda_times_t: ("signed", "lower_bound"),
    passes_only_the_support_vectors: ("support_only", "count"),
    passes_dual_coef: ("support_only", "count"),
    cuts_off_real_support_vectors: ("cut_off", "equality"),
    halves_p_as_cvxopt_does_too: ("half", "gap"),
}


@pytest.mark.parametrize("student", STUDENTS)
@pytest.mark.parametrize(
    ("seed", "kernel", "C"), [*zip((0, 1, 3), KERNELS, (1, 0.5, 2), strict=True)]
)
def test_each_classic_mistake_is_named(student, seed, kernel, C):
    x, t = blobs(seed, apart=0.7)
    multipliers, bias = student(kernel(x, x), t, C)
    report = check(x, t, multipliers, kernel, C, bias=bias)
    mistake, condition = STUDENTS[student]
    assert not report and report.mistake == mistake, report
    assert condition in [None, *(failure.condition for failure in report.diagnosis.failures)]


@pytest.mark.parametrize(
    ("meant", "used", "words"),
    [
        (RBF(0.5), RBF(2), "γ = 2,"),
        (RBF(0.3), RBF(1 / (2 * 0.3**2)), "γ = 5.5"),
        (RBF(1), Linear(), "Linear()"),
        (Linear(), RBF(0.7), "RBF(gamma=0.7)"),
        (Polynomial(2, 1, 1), Polynomial(2, 1, 0), "degree=2, gamma=1.0, coef0=0.0"),
        (Polynomial(3, 1, 1), Polynomial(3, 0.2, 1), "degree=3, gamma=0.2, coef0=1.0"),
    ],
)
def test_another_kernel_is_found(meant, used, words):
    report = check(X, T, dual(used(X, X), T, 1)["x"], meant)
    assert report.mistake in ("wrong_kernel", "wrong_gamma")
    assert words in report.diagnosis.mistake.sentence


def test_the_default_gamma_of_svc_is_found():
    report = check(X, T, multipliers_of(SVC().fit(X, T), len(T)), RBF(1))
    assert f"γ = {1 / (2 * X.var()):.3g}" in report.diagnosis.mistake.sentence


def test_a_fixed_cut_off_drops_everything_on_large_data():
    x, t = blobs(0, apart=3)
    a = fit(1000 * x, t).multipliers
    assert check(1000 * x, t, a * (a > 1e-5)).mistake == "cut_off"


@pytest.mark.parametrize("seed", range(12))
def test_where_no_mistake_fits_none_is_named(seed):
    (x, t), kernel = blobs(seed, 20), KERNELS[seed % 3]
    a = np.random.default_rng(seed).uniform(0, 0.5, len(t))
    a[t > 0] *= a[t < 0].sum() / a[t > 0].sum()
    report = check(x, t, a, kernel)
    assert not report and report.mistake is None and report.points
    assert "Likely" not in str(report)


def test_the_report_names_the_points_in_a_terminal_and_in_a_notebook():
    points, labels = [(-1, 1), (-1, -1), (1, 1), (1, -1), (-2, 0)], [-1, -1, 1, 1, 1]
    multipliers = fit(points, labels, C=10).multipliers
    report = pickle.loads(pickle.dumps(check(points, labels, multipliers, C=10, bias=0.6)))
    assert report.mistake == "mean_over_support"
    assert str(report).startswith("✗ λ is right, but b is not.\n  - The bias b = 0.6")
    assert max(map(len, str(report).splitlines())) <= 80
    assert "0 &lt; λ &lt; C" in report._repr_html_()

    report = check(points, labels, [0, 12, 0, 0, 12], C=10)
    assert report.points == (1, 4) and "fails at points 2, 5" in str(report)
    assert str(check(X, T, RIGHT["x"])).startswith("✓ λ is optimal.")


@pytest.mark.parametrize(
    ("multipliers", "bias"),
    [(np.full(40, np.nan), None), (np.full(40, 1e99), None), ([], None), (RIGHT["x"], np.nan)],
)
def test_a_broken_answer_is_reported_as_wrong(multipliers, bias):
    assert not check(X, T, multipliers, bias=bias)


@pytest.mark.parametrize(
    ("arguments", "more", "message"),
    [
        ((X, T, RIGHT), {}, r'result\["x"\]'),
        ((X, T, X), {}, "one column"),
        ((X, T, RIGHT["x"]), {"bias": T}, "single number"),
        ((X, T, SVC()), {}, "from_svc"),
        ((X, T), {}, "multipliers"),
        ((X, T, RIGHT["x"]), {"C": 0}, "greater than 0"),
    ],
)
def test_bad_input_is_named(arguments, more, message):
    with pytest.raises(InputError, match=message):
        check(*arguments, **more)


@pytest.mark.parametrize(("seed", "apart", "is_right"), [(1, 1.0, True), (24, 0.4, False)])
def test_the_right_formula_for_b_with_too_small_a_cut_off(seed, apart, is_right):
    """At C = 100, cvxopt leaves some λ more than 1e-5 from the bound where they belong."""
    (x, t), kernel = blobs(seed, 20, apart), KERNELS[seed % 3]
    K = kernel(x, x)
    a = x_of(dual(K, t, 100))
    bias = (t - K @ (a * t))[(a > 1e-5) & (a < 100 - 1e-5)].mean()
    error, report = abs(bias - fit(x, t, kernel, 100).bias), check(x, t, a, kernel, 100, bias=bias)
    assert error > 0.006 and (error < 0.025) == is_right == bool(report)
    assert report.mistake == (None if is_right else "small_cut_off")

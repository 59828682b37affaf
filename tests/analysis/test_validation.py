"""Every count is compared with refitting from nothing, and with scikit-learn."""

import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.svm import SVC

from playground import RBF, Linear, NotSeparableError, Polynomial, SolverLimitError, fit
from playground.analysis import decremental
from playground.analysis.validation import leave_one_out, stratified_folds, ten_fold, wrong
from playground.maths.kernels import Log
from playground.scene.presets.catalogue import PRESETS
from playground.solver.fit import PreparedProblem

X, T = PRESETS["moons"].scene(31, noise=0.5).problem.arrays()
KERNELS = [Linear(), Polynomial(2, 1, 1), RBF(1)]
MARGINS = [(0.05, "hinge"), (1, "hinge"), (100, "hinge"), (1, "squared"), (math.inf, "hinge")]


def refitted(points, labels, kernel, C, loss, folds):
    failed = np.zeros(len(labels), bool)
    for held in folds == np.unique(folds)[:, None]:
        if len(set(labels[~held])) == 1:
            values = labels[~held][0]
        else:
            values = fit(points[~held], labels[~held], kernel, C, loss=loss).decision(points[held])
        failed[held] = labels[held] * values <= 1e-6
    return failed.tolist()


def left_out(points, labels, C):
    return leave_one_out(fit(points, labels, Linear(), C), Linear(), "hinge").tolist()


@pytest.mark.parametrize("kernel", KERNELS)
def test_new_points_are_judged_as_scikit_learn_judges_them(kernel):
    points, labels = PRESETS["moons"].scene(500, noise=0.5, seed=1).problem.arrays()
    expected = SVC(kernel=kernel, tol=1e-9).fit(X, T).predict(points) != labels
    assert wrong(fit(X, T, kernel), points, labels).tolist() == expected.tolist()


def test_an_undecided_point_is_wrong_whatever_its_class():
    solution = fit([(-1, 0), (1, 0)], [-1, 1], RBF(1))
    points = np.array([(0, 0.3), (0, 0.3), (40, 0), (40, 0), (1e-4, 0)])
    assert wrong(solution, points, np.array([1, -1, 1, -1, 1])).tolist() == [1, 1, 1, 1, 0]


def test_a_point_outside_the_kernels_domain_is_wrong():
    solution = fit([(1, 1), (3, 3)], [-1, 1], Log(), 10)
    points = np.array([(0, 1), (-1, 1), (0.5, 1)])  # ln 0 = −∞ would look right
    assert wrong(solution, points, -np.ones(3)).tolist() == [True, True, False]


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("C", "loss"), [(1, "hinge"), (30, "hinge"), (2, "squared")])
def test_held_out_errors_are_scikit_learns(kernel, C, loss):
    solution, gram = fit(X, T, kernel, C, loss=loss), kernel(X, X)
    if loss == "squared":  # the hard margin on K + I/C; a held-out point meets no diagonal entry
        gram, C = gram + np.eye(len(T)) / C, 1e9
    model = SVC(kernel="precomputed", C=C, tol=1e-8)
    splits = {leave_one_out: LeaveOneOut(), ten_fold: PredefinedSplit(stratified_folds(T))}
    for count, split in splits.items():
        expected = cross_val_predict(model, gram, T, cv=split) != T
        assert count(solution, kernel, loss).tolist() == expected.tolist()


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("C", "loss"), MARGINS)
def test_held_out_errors_equal_refitting_on_grids_full_of_ties_and_duplicates(kernel, C, loss):
    random, checked = np.random.default_rng(0), 0
    for n in (2, 3, 4, 5, 6, 8, 13):
        points = random.integers(-1, 3, (n, 2)).astype(float)
        labels = np.append(random.choice([-1.0, 1.0], n - 2), (-1, 1))
        try:
            solution = fit(points, labels, kernel, C, loss=loss)
        except NotSeparableError:
            continue
        scene, checked = (points, labels, kernel, C, loss), checked + 1
        assert leave_one_out(solution, kernel, loss).tolist() == refitted(*scene, np.arange(n))
    assert ten_fold(solution, kernel, loss).tolist() == refitted(
        solution.points, solution.labels, kernel, C, loss, stratified_folds(solution.labels)
    )
    assert checked >= 2


def test_leaving_out_a_classs_only_point_is_an_error():
    assert left_out([(-1, 0), (1, 0), (1.2, 0)], [-1, 1, 1], C=10) == [True, False, False]


def test_where_b_is_not_unique_errors_can_outnumber_the_support_vectors():
    points, labels = [(0, 0), (0, 0), (5, 0)], [-1, 1, 1]
    assert fit(points, labels, Linear(), 1).multipliers.tolist() == [1, 1, 0]
    assert left_out(points, labels, C=1) == [True, True, True]  # y = 0 without the last


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize(("C", "loss"), MARGINS[:4])
def test_unlearning_a_point_gives_the_y_of_a_refit(kernel, C, loss):
    solution = fit(X, T, kernel, C, loss=loss)
    shortcut = decremental.DecrementalSolver(solution, kernel, loss)
    for index in np.flatnonzero(solution.multipliers)[:4]:
        refit = fit(np.delete(X, index, 0), np.delete(T, index), kernel, C, loss=loss)
        with np.errstate(all="ignore"):
            ends = shortcut.margins_without(index)
        assert ends.mean() == pytest.approx(T[index] * refit.decision(X[[index]])[0], abs=1e-6)


def test_progress_counts_up_to_its_total():
    calls = []
    leave_one_out(fit(X, T, RBF(1)), RBF(1), "hinge", lambda *counts: calls.append(counts))
    total = calls[0][1]
    assert 0 < total < len(T) and calls == [(done, total) for done in range(total + 1)]


def test_a_scene_too_large_for_the_shortcut_gets_the_same_answer(monkeypatch):
    solution = fit(X, T, RBF(1))
    expected = leave_one_out(solution, RBF(1), "hinge").tolist()
    monkeypatch.setattr(decremental, "MAX_ENTRIES", 0)
    assert leave_one_out(solution, RBF(1), "hinge").tolist() == expected


def test_folds_share_out_each_class_evenly():
    labels = np.random.default_rng(0).permutation(np.repeat([-1.0, 1.0], (23, 104)))
    folds = stratified_folds(labels)
    for members in (labels < 0, labels > 0, labels != 0):
        assert np.ptp(np.bincount(folds[members], minlength=10)) == 1


def test_nothing_is_counted_from_a_solve_without_a_certificate(monkeypatch):
    solution = fit(X, T, RBF(1))
    doubtful = replace(solution, certified=False)
    with pytest.raises(SolverLimitError, match="certified"):
        leave_one_out(doubtful, RBF(1), "hinge")
    monkeypatch.setattr(PreparedProblem, "solve", lambda *_: doubtful)
    with pytest.raises(SolverLimitError, match="certified"):
        ten_fold(solution, RBF(1), "hinge")

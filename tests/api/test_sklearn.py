"""`playground.sklearn`, against scikit-learn's own checks and its SVC."""

import pickle

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.sparse import csr_matrix
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.utils.estimator_checks import check_estimator

from playground import RBF, InputError, check, plot
from playground.sklearn import SVM, from_svc
from tests.support.students import blobs

X, T = (part[np.random.default_rng(0).permutation(40)] for part in blobs(2))
Y = np.where(T > 0, "cat", "dog")
NEW = blobs(5)[0]
SETTINGS = [
    {},
    {"kernel": "linear", "C": 3},
    {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": "auto"},
    {"kernel": "poly"},
    {"gamma": 2, "class_weight": "balanced"},
    {"kernel": "linear", "class_weight": {"dog": 4}},
    {"kernel": RBF(0.3)},
]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_it_passes_the_checks_of_an_estimator():
    check_estimator(SVM())


def test_it_has_the_parameters_and_defaults_of_svc():
    assert SVM().get_params() == SVC().get_params()


@pytest.mark.parametrize("settings", SETTINGS)
def test_its_fitted_attributes_are_those_of_svc(settings):
    ours, theirs = SVM(**settings).fit(X, Y), SVC(**settings, tol=1e-9).fit(X, Y)
    for name in ("classes_", "support_", "n_support_", "shape_fit_", "fit_status_"):
        assert np.array_equal(getattr(ours, name), getattr(theirs, name))
    for name in ("dual_coef_", "intercept_", "class_weight_", "coef_"):
        assert getattr(ours, name, 0) == approx(getattr(theirs, name, 0), abs=1e-3)
    assert np.array_equal(ours.support_vectors_, X[theirs.support_])
    again = pickle.loads(pickle.dumps(ours))
    assert again.decision_function(NEW) == approx(theirs.decision_function(NEW), 1e-3, 1e-3)
    assert np.array_equal(again.predict(NEW), theirs.predict(NEW))


def test_a_search_over_a_pipeline_scores_as_with_svc():
    def scores(model):
        pipeline = make_pipeline(StandardScaler(), model)
        name = pipeline.steps[-1][0]
        grid = {f"{name}__C": [0.1, 10], f"{name}__kernel": ["linear", "rbf"]}
        return GridSearchCV(pipeline, grid, cv=3).fit(X, Y).cv_results_["mean_test_score"]

    assert scores(SVM()) == approx(scores(SVC(tol=1e-9)))


def test_a_precomputed_kernel_is_cross_validated():
    ours = cross_val_score(SVM(kernel="precomputed"), RBF()(X, X), Y, cv=3)
    assert ours == approx(cross_val_score(SVC(gamma=1), X, Y, cv=3))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"kernel": "gauss"}, "kernel must be"),
        ({"gamma": "big"}, "gamma must be"),
        ({"probability": True}, "CalibratedClassifierCV"),
        ({"kernel": "sigmoid"}, "not a kernel"),
        ({"kernel": "precomputed"}, "square"),
    ],
)
def test_bad_parameters_are_named(settings, message):
    with pytest.raises(InputError, match=message):
        SVM(**settings).fit(X, Y)


@pytest.mark.parametrize("settings", SETTINGS)
def test_from_svc_holds_the_models_own_numbers(settings):
    table = pd.DataFrame(X, columns=["age", "weight"])
    svc = SVC(**settings).fit(X if callable(settings.get("kernel")) else table, Y)
    solution = from_svc(svc, table, Y)
    assert np.array_equal(solution.multipliers[svc.support_], np.abs(svc.dual_coef_[0]))
    assert np.count_nonzero(solution.multipliers) == len(svc.support_)
    assert solution.bias == svc.intercept_[0]
    assert solution.decision(NEW) == approx(SVC(**settings).fit(X, Y).decision_function(NEW))
    assert check(solution)
    assert plot(solution).layout.xaxis.title.text == "age"


def test_from_svc_is_certified_only_if_it_is_optimal():
    def solution(**settings):
        return from_svc(SVC(**settings).fit(X, Y), X, Y)

    assert solution(tol=1e-10, class_weight="balanced").certified
    assert not solution().certified and "Not certified" in plot(solution()).layout.title.text
    assert not solution(tol=0.5).certified and not check(solution(tol=0.5))
    weighted = SVC(tol=1e-10).fit(X, Y, sample_weight=np.linspace(0.2, 3, 40))
    assert not from_svc(weighted, X, Y).certified


def test_from_svc_takes_sparse_and_single_precision_points():
    for points in (csr_matrix(X), X.astype(np.float32)):
        assert check(from_svc(SVC().fit(points, Y), points, Y))


@pytest.mark.parametrize(
    ("model", "points", "labels", "message"),
    [
        (SVC(), X, Y, "not fitted"),
        (LinearSVC().fit(X, Y), X, Y, "not a LinearSVC"),
        (make_pipeline(SVC()).fit(X, Y), X, Y, r"pipeline\[-1\]"),
        (SVC().fit(X, np.arange(40) % 3), X, Y, "3 classes"),
        (SVC(kernel="precomputed").fit(X @ X.T, Y), X, Y, "as a function"),
        (SVC().fit(X, Y), X[::-1], Y[::-1], "same order"),
        (SVC().fit(X, Y), X[:, ::-1], Y, "same order"),
        (SVC().fit(X, Y), X[:30], Y[:30], "same order"),
        (SVC().fit(X, Y), X, np.where(T > 0, "dog", "cat"), "same order"),
        (SVC().fit(X, Y).set_params(gamma=5), X, Y, "present parameters"),
    ],
)
def test_from_svc_names_what_it_cannot_take(model, points, labels, message):
    with pytest.raises(InputError, match=message):
        from_svc(model, points, labels)


def test_plot_takes_our_estimator_and_names_from_svc_for_theirs():
    assert plot(SVM().fit(X, Y)).data
    with pytest.raises(InputError, match=r"from_svc\(svc, X, y\)"):
        plot(SVC().fit(X, Y))

"""Somebody's own fitted `SVC` as a `Solution`."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse
from sklearn.svm import SVC

from playground.errors import InputError
from playground.maths.arrays import checked_points
from playground.maths.solution import Solution
from playground.sklearn.estimator import SVM
from playground.sklearn.kernels import kernel_of
from playground.solver.given_solution import given_solution
from playground.solver.inputs import checked_labels
from playground.text.language import _


def from_svc(svc: Any, X: ArrayLike, y: ArrayLike) -> Solution:
    """A fitted scikit-learn `SVC` as a `Solution`, for `playground.plot` and `playground.check`.

    Args:
        svc: An `SVC` fitted on two classes, with any `gamma` and `class_weight`.
        X: The points that it was fitted on, in the same order.
        y: Their labels.

    Returns:
        A `Solution` that holds the model's own λ and b; nothing is solved again. It is `certified`
        only if they meet the KKT conditions to 1e-6, which libsvm's default `tol=1e-3` seldom does.
        `playground.check(solution)` says whether they are optimal to that tolerance.

    Raises:
        InputError: The model is not such an `SVC`, or was not fitted on these points.
    """
    _require_binary_svc(svc)
    table = _dense(X)
    points = checked_points(table)
    t, classes = checked_labels(y, len(points))
    coefficients = _dense(svc.dual_coef_)[0]
    if not (
        points.shape == tuple(svc.shape_fit_)
        and classes.tolist() == svc.classes_.tolist()
        and np.array_equal(np.sign(coefficients), t[svc.support_])
        and (
            callable(svc.kernel)
            or np.allclose(points[svc.support_], _dense(svc.support_vectors_), 1e-6, 0)
        )
    ):
        raise _other_data()
    multipliers = np.zeros(len(points))
    multipliers[svc.support_] = np.abs(coefficients)
    weights = None
    if svc.class_weight is not None:
        weights = dict(zip(classes.tolist(), svc.class_weight_.tolist(), strict=True))
    kernel, bias = kernel_of(svc, points), float(svc.intercept_[0])
    solution = given_solution(table, y, multipliers, bias, kernel, svc.C, class_weight=weights)
    with warnings.catch_warnings(action="ignore"):  # about column names, which were checked above
        theirs = svc.decision_function(points)
    if not np.allclose(solution.values, theirs, rtol=1e-4, atol=1e-4):  # γ depends on all of X
        raise _other_data()
    return solution


def _require_binary_svc(svc: Any) -> None:
    if not isinstance(svc, SVC | SVM):
        raise InputError(
            _(
                "from_svc takes an SVC, not a {kind}. Of a Pipeline, pass pipeline[-1] and "
                "pipeline[:-1].transform(X). Of a search, pass its best_estimator_.",
                kind=type(svc).__name__,
            )
        )
    if not hasattr(svc, "support_"):
        raise InputError(_("This SVC is not fitted. Call svc.fit(X, y) first."))
    if len(svc.classes_) != 2:
        raise InputError(
            _("This SVC has {count} classes. Fit one on two of them.", count=len(svc.classes_))
        )
    if svc.kernel == "precomputed":
        raise InputError(
            _("A precomputed kernel has no points. Fit the SVC with the kernel as a function.")
        )


def _other_data() -> InputError:
    return InputError(
        _(
            "The SVC was not fitted on this X and y with its present parameters. Pass the same "
            "rows and columns in the same order, scaled as they were for fit."
        )
    )


def _dense(array: Any) -> Any:
    return array.toarray() if issparse(array) else array

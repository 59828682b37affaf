"""The playground for scikit-learn users: its solver as an estimator, and their `SVC` as a solution.

This module needs the extra `sklearn`.
"""

# mypy: disable-error-code="import-untyped"

import warnings
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse

from playground.errors import InputError
from playground.maths.arrays import Matrix, Points, Vector, checked_points
from playground.maths.class_weights import class_weights
from playground.maths.kernels import RBF, KernelFunction, Linear, Polynomial
from playground.maths.solution import Solution
from playground.solver.fit import fit
from playground.solver.given_solution import given_solution
from playground.solver.inputs import checked_labels
from playground.text.language import _

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.svm import SVC
    from sklearn.utils.multiclass import check_classification_targets, type_of_target
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        "playground.sklearn needs scikit-learn 1.6 or later. Install it with: "
        'pip install "svm-playground[sklearn]"'
    ) from error

__all__ = ["SVM", "from_svc"]

SVC_DEFAULTS = SVC().get_params()


class SVM(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A binary classifier that stands in for `SVC`, and whose answer is certified by its KKT check.

    Args:
        C: The price of slack, greater than 0. `math.inf` is the hard margin.
        kernel: "linear", "poly", "rbf", "sigmoid", "precomputed", or a function from two arrays of
            points to their matrix of κ. It is refused if the points show that it is not a kernel.
        degree: d in the polynomial kernel (γ x·z + c)ᵈ.
        gamma: γ. "scale" is 1/(d × the variance of X) for d columns, and "auto" is 1/d.
        coef0: c in the polynomial and the sigmoid kernel.
        class_weight: A factor on C for each class: `{label: weight}` or "balanced".
        probability: Must not be True, since there are no probability estimates.
        shrinking, tol, cache_size, verbose, max_iter, decision_function_shape, break_ties,
            random_state: Accepted as `SVC` accepts them, and without effect. They tune libsvm or
            concern more than two classes.

    Attributes:
        solution_: The `playground.Solution`, for `playground.plot`.
        classes_: The two labels in sorted order. `decision_function` is positive for the second.
        support_: The indices of the support vectors: those of `classes_[0]` first, each in order.
        support_vectors_: Their rows of X. Empty for a precomputed kernel.
        n_support_: How many each class has.
        dual_coef_: Their λt, in one row.
        intercept_: b, in an array of one.
        coef_: w, in one row. Only the linear kernel has it.
        class_weight_: Each class's factor on C.
        fit_status_: 0 if the solution is certified. Otherwise it is 1, and `fit` warns.
        n_iter_: Always [1]: the solver runs once, to the optimum.
        shape_fit_, n_features_in_, feature_names_in_: The shape of X and its column names.
    """

    def __init__(
        self,
        *,
        C: float = 1.0,
        kernel: str | KernelFunction = "rbf",
        degree: int = 3,
        gamma: str | float = "scale",
        coef0: float = 0.0,
        shrinking: bool = True,
        probability: Any = SVC_DEFAULTS.get("probability", False),  # noqa: B008 (it varies by version)
        tol: float = 1e-3,
        cache_size: float = 200,
        class_weight: Any = None,
        verbose: bool = False,
        max_iter: int = -1,
        decision_function_shape: str = "ovr",
        break_ties: bool = False,
        random_state: Any = None,
    ) -> None:
        self.C = C
        self.kernel = kernel
        self.degree = degree
        self.gamma = gamma
        self.coef0 = coef0
        self.shrinking = shrinking
        self.probability = probability
        self.tol = tol
        self.cache_size = cache_size
        self.class_weight = class_weight
        self.verbose = verbose
        self.max_iter = max_iter
        self.decision_function_shape = decision_function_shape
        self.break_ties = break_ties
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on the rows of `X`, whose labels `y` have two different values."""
        if self.probability is True:
            raise InputError(
                _("SVM gives no probabilities. Wrap it in scikit-learn's CalibratedClassifierCV.")
            )
        rows, labels = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(labels)
        if type_of_target(labels) != "binary":  # scikit-learn looks for the first sentence
            raise InputError("Only binary classification is supported. Keep two of the classes.")
        if self.kernel == "precomputed":
            points, kernel = _by_index(rows)
        else:
            points, kernel = rows, _kernel_of(self, rows)
        solution = fit(points, labels, kernel, self.C, class_weight=self.class_weight)
        if not solution.certified:
            advice = _("The solution could not be certified. Standardise X, or use a smaller C.")
            warnings.warn(advice, ConvergenceWarning, stacklevel=2)
        names = tuple(getattr(self, "feature_names_in_", ())) or None
        self.solution_ = replace(solution, cache=None, columns=names)

        t, is_support = solution.labels, solution.multipliers > 0
        by_class = [np.flatnonzero(is_support & (t == label)) for label in (-1, 1)]
        self.classes_ = np.unique(labels)
        self.class_weight_ = np.array(class_weights(t, solution.class_weight), float)
        self.support_ = np.concatenate(by_class).astype(np.int32)
        self.support_vectors_ = (
            np.empty((0, 0)) if self.kernel == "precomputed" else rows[self.support_]
        )
        self.n_support_ = np.array([len(indices) for indices in by_class], np.int32)
        self.dual_coef_ = (solution.multipliers * t)[None, self.support_]
        self.intercept_ = np.array([solution.bias])
        self.fit_status_ = int(not solution.certified)
        self.n_iter_ = np.ones(1, np.int32)
        self.shape_fit_ = rows.shape
        return self

    @property
    def coef_(self) -> Matrix:
        if self.kernel != "linear":
            raise AttributeError("coef_ is only available when using a linear kernel")
        check_is_fitted(self)
        weights = self.solution_.weights
        return self.dual_coef_ @ self.support_vectors_ if weights is None else weights[None]

    def decision_function(self, X: ArrayLike) -> Vector:
        """y(x) for each row of `X`. It is positive on the side of `classes_[1]`."""
        check_is_fitted(self)
        rows = validate_data(self, X, dtype=np.float64, reset=False)
        if self.kernel == "precomputed":
            return rows[:, self.support_] @ self.dual_coef_[0] + self.intercept_
        return self.solution_.decision(rows)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """The label of each row of `X`."""
        is_positive = self.decision_function(X) > 0
        return self.classes_[is_positive.astype(np.intp)]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.pairwise = self.kernel == "precomputed"
        return tags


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
    kernel, bias = _kernel_of(svc, points), float(svc.intercept_[0])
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


def _kernel_of(model: Any, points: Points) -> KernelFunction:
    """The kernel that a model with `SVC`'s parameters uses on these training points."""
    if callable(model.kernel):
        return model.kernel
    if model.kernel == "linear":
        return Linear()
    if model.kernel not in ("poly", "rbf", "sigmoid"):
        raise InputError(
            _(
                "kernel must be 'linear', 'poly', 'rbf', 'sigmoid', 'precomputed' or a function, "
                "not {value}.",
                value=repr(model.kernel),
            )
        )
    gamma = _gamma_of(model.gamma, points)
    if model.kernel == "rbf":
        return RBF(gamma)
    if model.kernel == "poly" and model.coef0 >= 0:
        return Polynomial(model.degree, gamma, model.coef0)
    return _NamedFunction(model.kernel, gamma, model.degree, model.coef0)


def _gamma_of(gamma: Any, points: Points) -> float:
    if isinstance(gamma, Real):
        return float(gamma)
    if gamma == "auto":
        return 1 / points.shape[1]
    if gamma == "scale":
        return 1 / (points.shape[1] * variance) if (variance := float(points.var())) else 1.0
    raise InputError(
        _("gamma must be 'scale', 'auto' or a number, not {value}.", value=repr(gamma))
    )


@dataclass(frozen=True)
class _NamedFunction:
    """One of scikit-learn's functions that is a kernel on some points only."""

    name: str
    gamma: float
    degree: int
    coef0: float

    def __call__(self, x: Points, z: Points) -> Matrix:
        products = self.gamma * np.inner(x, z) + self.coef0
        return np.tanh(products) if self.name == "sigmoid" else products**self.degree


@dataclass(frozen=True, eq=False)
class _Lookup:
    """A precomputed kernel. Each point is its own index into the Gram matrix."""

    gram: Matrix

    def __call__(self, x: Points, z: Points) -> Matrix:
        return self.gram[np.ix_(x[:, 0].astype(np.intp), z[:, 0].astype(np.intp))]


def _by_index(gram: Matrix) -> tuple[Points, KernelFunction]:
    if gram.shape[0] != gram.shape[1]:
        raise InputError(
            _(
                "A precomputed kernel must be a square matrix, not of shape {shape}.",
                shape=gram.shape,
            )
        )
    return np.arange(len(gram), dtype=float)[:, None], _Lookup(gram)

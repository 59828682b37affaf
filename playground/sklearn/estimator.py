"""The playground's solver as a scikit-learn estimator."""

import warnings
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import SVC
from sklearn.utils.multiclass import check_classification_targets, type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from playground.errors import InputError
from playground.maths.arrays import Matrix, Vector
from playground.maths.class_weights import class_weights
from playground.maths.kernels import KernelFunction
from playground.sklearn.kernels import by_index, kernel_of
from playground.solver.fit import fit
from playground.text.language import _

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
            points, kernel = by_index(rows)
        else:
            points, kernel = rows, kernel_of(self, rows)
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

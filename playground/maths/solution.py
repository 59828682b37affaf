"""What `fit` returns, the category that λ and ξ give each point, and what counts as an error."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import StrEnum
from html import escape
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.maths.arrays import Mask, Points, Vector, checked_new_points
from playground.maths.class_weights import ClassWeight
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernels import Kernel
from playground.maths.kkt import TOLERANCE, Certificate, Loss, upper_and_ridge
from playground.text.numbers import interval, number, point

MAX_SHOWN_WEIGHTS = 10


class Category(StrEnum):
    """Where a training point lies, in order of growing ξ."""

    NOT_SUPPORT = "not_support"  # λ = 0
    ON_MARGIN = "on_margin"  # λ > 0, ξ = 0
    INSIDE_MARGIN = "inside_margin"  # 0 < ξ < 1
    ON_BOUNDARY = "on_boundary"  # ξ = 1
    MISCLASSIFIED = "misclassified"  # ξ > 1


CATEGORIES = np.array(list(Category), dtype=object)


def categories_of(multipliers: Vector, slacks: Vector) -> tuple[Category, ...]:
    """A point's category is the number of thresholds that it passes."""
    passed = (multipliers > 0, slacks > 0, slacks >= 1 - TOLERANCE, slacks > 1 + TOLERANCE)
    return tuple(CATEGORIES[np.add.reduce(passed, dtype=np.intp)].tolist())


def is_error(labels: Vector, values: Vector) -> Mask:
    """A point is right only if t·y(x) > 0 for certain. An undecided or undefined y is an error."""
    return ~(labels * values > TOLERANCE)


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """A trained SVM, with decision function y(x) = Σ λⱼtⱼκ(xⱼ,x) + b.

    Attributes:
        multipliers: λ for each training point. At a bound it is exactly 0, or exactly C times
            the weight of the point's class. The support vectors are the points with λ > 0.
        slacks: ξ for each training point: how far t·y(x) falls short of 1.
        categories: For each training point, "not_support", "on_margin", "inside_margin",
            "on_boundary" or "misclassified".
        bias: b. Where b is not unique, this is the midpoint of `bias_interval`.
        bias_interval: The least and the greatest optimal b, or None where b is unique.
        weights: w in the kernel's features, highest degree first and without the constant.
            None where the features are unknown or too many, as for an RBF or a function.
        margin_width: 2/‖w‖, measured in feature space. It is infinite where w = 0.
        dual_objective: The value of the dual, which training maximises.
        primal_objective: ½‖w‖² plus the cost of the slacks. At the optimum it equals the dual.
        certified: Whether the KKT conditions were verified to within 1e-6, for the y(x) that
            `decision` computes. Use `decision` rather than your own sum over `multipliers`,
            which loses digits where the kernel's values are large.
        classes: The two labels in sorted order. The first has t = −1, and the second t = +1.

    The other attributes are internal, and may change.
    """

    multipliers: Vector
    slacks: Vector
    categories: tuple[Category, ...]
    bias: float
    bias_interval: tuple[float, float] | None
    weights: Vector | None
    margin_width: float
    dual_objective: float
    primal_objective: float
    certified: bool

    points: Points
    labels: Vector  # t = ±1
    C: float
    loss: Loss
    class_weight: ClassWeight  # keyed by ±1
    penalties: Vector  # Cᵢ
    values: Vector  # y(xᵢ)
    certificate: Certificate
    function: Hyperplane | Expansion
    cache: object = None  # what the solver keeps for a warm start
    has_ties: bool = False  # other λ may be optimal too
    holds_weights: bool = False  # w is more exact than any sum over the rounded λ
    classes: NDArray[Any] = field(default_factory=lambda: np.array([-1, 1]))
    columns: tuple[Hashable, ...] | None = None  # their names, if the points were a DataFrame

    def decision(self, points: ArrayLike) -> Vector:
        """y(x) for each row x of `points`. It is positive on the side of `classes[1]`.

        If the SVM was trained on a DataFrame, another one's columns are matched by name.
        """
        return self.function(checked_new_points(points, self.points.shape[1], self.columns))

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """The label of each row of `points`: `classes[1]` where y(x) > 0, else `classes[0]`."""
        return self.classes[(self.decision(points) > 0).astype(np.intp)]

    @property
    def kernel(self) -> Kernel:
        return cast(Kernel, self.function.kernel)

    @property
    def upper(self) -> Vector:
        """The upper bound of each λᵢ: Cᵢ under the hinge loss, otherwise ∞."""
        return upper_and_ridge(self.penalties, self.loss)[0]

    @property
    def ridge(self) -> Vector:
        """What the dual adds to each Kᵢᵢ: 1/Cᵢ under the squared loss, otherwise 0."""
        return upper_and_ridge(self.penalties, self.loss)[1]

    @property
    def errors(self) -> Mask:
        """Which training points are misclassified or undecided."""
        return is_error(self.labels, self.values)

    @property
    def undecided(self) -> Mask:
        """Which training points have y = 0, to within the tolerance."""
        return np.abs(self.values) <= TOLERANCE

    def __repr__(self) -> str:
        return (
            f"<Solution: {len(self.labels)} points, {np.count_nonzero(self.multipliers)} with "
            f"λ > 0, {self._errors_in_words()}; b = {number(self.bias, 4)}, "
            f"{'width ' if math.isfinite(self.margin_width) else ''}{self._width_in_words()}; "
            f"certified={self.certified}>"
        )

    def _repr_html_(self) -> str:
        """The table that a notebook shows."""
        negative, positive = self.classes.tolist()
        free_bias = f", or any in {interval(*self.bias_interval)}" if self.bias_interval else ""
        rows = {
            "points": len(self.labels),
            "classes": f"{negative} (t = −1), {positive} (t = +1)",
            "support vectors": np.count_nonzero(self.multipliers),
            "training errors": self._errors_in_words(),
            "b": number(self.bias, 4) + free_bias,
        }
        if self.weights is not None and len(self.weights) <= MAX_SHOWN_WEIGHTS:
            rows["w"] = point(self.weights)
        rows |= {"width": self._width_in_words(), "certified": "yes" if self.certified else "no"}
        cells = (f"<tr><th>{name}</th><td>{escape(str(v))}</td></tr>" for name, v in rows.items())
        return f"<table>{''.join(cells)}</table>"

    def _errors_in_words(self) -> str:
        undecided = np.count_nonzero(self.undecided)
        misclassified = f"{np.count_nonzero(self.errors) - undecided} misclassified"
        if undecided == len(self.labels):
            return "all undecided"
        return f"{misclassified} and {undecided} undecided" if undecided else misclassified

    def _width_in_words(self) -> str:
        if math.isinf(self.margin_width):
            return "w = 0, so there is no boundary"
        return number(self.margin_width, 4)

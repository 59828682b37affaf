"""What `fit` returns, and the category that λ and ξ give each point."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from playground.errors import InputError
from playground.maths.arrays import Points, Vector, checked_points
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kkt import TOLERANCE, Certificate
from playground.text.language import _
from playground.text.numbers import number


class Category(StrEnum):
    NOT_SUPPORT = "not_support"  # λ = 0
    ON_MARGIN = "on_margin"  # λ > 0, ξ = 0
    INSIDE_MARGIN = "inside_margin"  # 0 < ξ < 1
    ON_BOUNDARY = "on_boundary"  # ξ = 1
    MISCLASSIFIED = "misclassified"  # ξ > 1


CATEGORIES = np.array(list(Category), dtype=object)


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """A trained SVM. `certified` says whether its KKT conditions were verified."""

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

    # Internal: for warm starts and for the page's views.
    points: Points
    labels: Vector
    C: float
    values: Vector  # y(xᵢ)
    certificate: Certificate
    function: Hyperplane | Expansion
    cache: object = None  # what the solver keeps for a warm start
    has_ties: bool = False  # other λ may be optimal too

    def decision(self, points: ArrayLike) -> Vector:
        """y(x) for each row x. The predicted class is its sign."""
        dimension = self.points.shape[1]
        if isinstance(points, list | tuple | np.ndarray) and len(points) == 0:
            return np.empty(0)
        checked = checked_points(points)
        if checked.shape[1] != dimension:
            given = checked.shape[1]
            raise InputError(
                _("Each point needs {d} coordinates, not {given}.", d=dimension, given=given)
            )
        return self.function(checked)

    def __repr__(self) -> str:
        summary = _(
            "{count} points, {support} with {λ} > 0, {errors} misclassified; b = {b}, "
            "margin width {width}",
            count=len(self.labels),
            support=np.count_nonzero(self.multipliers),
            errors=self.categories.count(Category.MISCLASSIFIED),
            b=number(round(self.bias, 9), 4),
            width=number(self.margin_width, 4),
        )
        return f"<Solution: {summary}; certified={self.certified}>"


def categories_of(multipliers: Vector, slacks: Vector) -> tuple[Category, ...]:
    """`Category` is in order of growing ξ, so count the thresholds passed."""
    passed = (multipliers > 0, slacks > 0, slacks >= 1 - TOLERANCE, slacks > 1 + TOLERANCE)
    return tuple(CATEGORIES[np.add.reduce(passed, dtype=np.intp)].tolist())

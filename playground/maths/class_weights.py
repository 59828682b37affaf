"""A C for each class: point i pays Cᵢ = C × its class's weight for its slack.

Cᵢ takes the place of C everywhere: in the primal, in the bound λᵢ ≤ Cᵢ, and in K + diag(1/Cᵢ).
"""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal, TypeAlias

import numpy as np

from playground.maths.arrays import Fractions, Vector, as_written

# As in scikit-learn: equal weights, balanced ones, or {label: weight}, where a missing label has 1.
ClassWeight: TypeAlias = Literal["balanced"] | Mapping[Any, float] | None


def class_weights(labels: Vector, class_weight: ClassWeight) -> tuple[Fraction, Fraction]:
    """The weights of the classes −1 and +1. Balanced, a class of m among n points has n/(2m)."""
    if class_weight == "balanced":
        n, positives = len(labels), int(np.count_nonzero(labels > 0))
        return Fraction(n, 2 * (n - positives) or 1), Fraction(n, 2 * positives or 1)
    given = class_weight or {}
    return as_written(given.get(-1, 1)), as_written(given.get(1, 1))


def penalties(labels: Vector, C: float, class_weight: ClassWeight = None) -> Vector:
    """Cᵢ for each label ±1. Under the hard margin every Cᵢ is ∞, whatever the weights."""
    if class_weight is None:
        return np.full(len(labels), float(C))
    negative, positive = class_weights(labels, class_weight)
    return C * np.where(labels > 0, float(positive), float(negative))


def exact_penalties(labels: Vector, C: float, class_weight: ClassWeight = None) -> Fractions:
    """The same in fractions, for a finite C."""
    return as_written(C) * np.array(class_weights(labels, class_weight))[(labels > 0).astype(int)]

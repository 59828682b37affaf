"""The dual problem, the same for all three margins:

maximise Σλᵢ − ½ Σᵢⱼ λᵢλⱼtᵢtⱼ(K + ridge·I)ᵢⱼ  subject to  Σλᵢtᵢ = 0,  0 ≤ λ ≤ upper.
"""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from playground.deadline import Deadline
from playground.maths.arrays import Indices, Mask, Points, Vector
from playground.maths.kkt import Loss, upper_and_ridge
from playground.solver.linalg.gram import Gram


@dataclass(frozen=True)
class Dual:
    gram: Gram
    labels: Vector
    counts: Vector  # point i stands for this many equal points, each with multiplier λᵢ
    C: float
    loss: Loss
    deadline: Deadline
    last_block: dict[bytes, Any] = field(default_factory=dict, init=False)  # by its indices

    @property
    def upper(self) -> float:
        return upper_and_ridge(self.C, self.loss)[0]

    @property
    def ridge(self) -> float:
        return upper_and_ridge(self.C, self.loss)[1]

    def free(self, multipliers: Vector) -> Mask:
        return (multipliers > 0) & (multipliers < self.upper)

    def coefficients(self, multipliers: Vector) -> Vector:
        """aᵢ = λᵢtᵢ, summed over equal points without rounding."""
        return multipliers.astype(np.longdouble) * (self.labels * self.counts)

    def imbalance(self, multipliers: Vector) -> float:
        """Σλᵢtᵢ, exactly."""
        support = multipliers > 0
        terms = (multipliers * self.labels)[support].repeat(self.counts[support].astype(int))
        return math.fsum(terms.tolist())

    def estimates(self, multipliers: Vector, sums: Vector, less: float = 0.0) -> Vector:
        """eᵢ = tᵢ − Σⱼ λⱼtⱼQᵢⱼ: the b that would make point i's constraint active.

        Taking a label off as `less` first keeps sums far below 1 from being rounded away.
        """
        estimates = self.labels - less - sums
        return estimates - self.ridge * self.labels * multipliers if self.ridge else estimates

    def bias_bounds(self, multipliers: Vector, estimates: Vector) -> tuple[float, float]:
        """With no free λ: b ≥ eᵢ where (λᵢ = 0, tᵢ = +1) or (λᵢ = C, tᵢ = −1), else b ≤ eᵢ."""
        below = (multipliers == 0) == (self.labels > 0)
        return estimates[below].max(initial=-np.inf), estimates[~below].min(initial=np.inf)


class Merged(NamedTuple):
    """The distinct labelled points, sorted.

    The solver sees only these, so equal points get equal λ and the rows' order cannot matter.
    """

    first: Indices  # where each distinct point is in the input
    counts: Vector
    inverse: Indices  # which distinct point each input point is


def merge_equal(points: Points, labels: Vector) -> Merged:
    order = points[:, -1].argsort()
    if np.diff(points[order, -1]).all():  # one coordinate tells them all apart
        return Merged(order, np.ones(len(order)), order.argsort())
    order = np.lexsort((labels, *points.T))
    rows = points.T.take(order, axis=1)
    new_place, new_label = (rows[:, 1:] != rows[:, :-1]).any(axis=0), np.diff(labels[order]) != 0
    if (new_label & ~new_place).any():
        # A place has both labels. Order them so that flipping every label changes nothing else.
        totals = np.bincount(np.concatenate(([0], new_place.cumsum())), labels[order])
        order = np.lexsort((labels * (totals[(totals != 0).argmax()] or 1), *points.T))
        new_label = np.diff(labels[order]) != 0
    is_new = np.concatenate(([True], new_place | new_label))
    inverse = np.empty(len(order), np.intp)
    inverse[order] = is_new.cumsum() - 1
    return Merged(order[is_new], np.bincount(inverse).astype(float), inverse)

"""Equal points are merged, and the rest sorted, before the solver sees them."""

from typing import NamedTuple

import numpy as np

from playground.maths.arrays import Indices, Points, Vector
from playground.solver.linalg.kernel_cache import widest_axis


class DistinctPoints(NamedTuple):
    """The distinct labelled points, in order along their widest axis.

    The solver sees only these, so equal points get equal λ and the rows' order cannot matter.
    """

    first: Indices  # where each distinct point is in the input
    copies: Indices  # how many input points it stands for
    inverse: Indices  # which distinct point each input point is


def distinct_points(points: Points, labels: Vector) -> DistinctPoints:
    along = points[:, widest_axis(points)]
    order = along.argsort()
    if np.diff(along[order]).all():  # one coordinate tells them all apart
        return DistinctPoints(order, np.ones(len(order), np.intp), order.argsort())
    order = np.lexsort((labels, *points.T, along))
    rows = points.T.take(order, axis=1)
    new_place, new_label = (rows[:, 1:] != rows[:, :-1]).any(axis=0), np.diff(labels[order]) != 0
    if (new_label & ~new_place).any():
        # A place has both labels. Order them so that flipping every label changes nothing else.
        totals = np.bincount(np.concatenate(([0], new_place.cumsum())), labels[order])
        order = np.lexsort((labels * (totals[(totals != 0).argmax()] or 1), *points.T, along))
        new_label = np.diff(labels[order]) != 0
    is_new = np.concatenate(([True], new_place | new_label))
    inverse = np.empty(len(order), np.intp)
    inverse[order] = is_new.cumsum() - 1
    return DistinctPoints(order[is_new], np.bincount(inverse), inverse)

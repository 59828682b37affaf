"""The dual as geometry: the SVM finds the closest points of the two classes' convex hulls.

Let s = ½Σλ. Then p = Σλx/s over the +1 points and q = Σλx/s over the −1 points are weighted means,
so each lies in its class's hull, and w = s(p − q). Under the hinge loss λᵢ ≤ Cᵢ, so no point weighs
more than Cᵢ/s. The means that keep to this limit form a smaller hull, called the reduced hull.
"""

import math
from typing import NamedTuple

import numpy as np

from playground.analysis.street import convex_hull
from playground.maths.arrays import Points, Vector
from playground.maths.solution import Solution

PRECISION = 2e-4  # of a reduced hull's outline, as a share of the points' extent
MAX_ROUNDS = 12  # each of which at most doubles the outline's corners


class ClosestPair(NamedTuple):
    """Both are keyed by the label."""

    ends: dict[int, Vector]  # q and p
    limits: dict[int, float]  # the most that one point may weigh; 1 is the whole hull


def closest_pair(solution: Solution, points: Points) -> ClosestPair:
    """For the hard margin or the hinge loss. `points` may be the solution's in other units."""
    multipliers, s = solution.multipliers, solution.multipliers.sum() / 2
    classes = {t: solution.labels == t for t in (-1, 1)}
    is_hard = not solution.slacks.any()  # without slack, a soft margin's solution is the hard one
    return ClosestPair(
        ends={t: np.average(points[k], 0, multipliers[k]) for t, k in classes.items()},
        limits={
            t: 1.0 if is_hard else min(solution.upper[k][0] / s, 1.0) for t, k in classes.items()
        },
    )


def reduced_hull(points: Points, limit: float) -> Points:
    """The outline of all the means in which no point weighs more than `limit`.

    It starts as a quadrilateral. Each side is then pushed out to the furthest mean beyond it, until
    none has far to go.
    """
    if limit >= 1:
        return convex_hull(points)
    low, extent = points.min(axis=0), np.ptp(points, axis=0)
    unit = (points - low) / np.where(extent > 0, extent, 1)
    corners = _furthest(unit, limit, np.array([(1, 0.3), (-0.3, 1), (-1, -0.3), (0.3, -1)]))
    found, starts, ends = [corners], corners, np.roll(corners, -1, axis=0)
    for _round in range(MAX_ROUNDS):
        outward = (ends - starts) @ [[0, -1], [1, 0]]
        beyond = _furthest(unit, limit, outward)
        is_new = ((beyond - starts) * outward).sum(axis=1) > PRECISION * np.hypot(*outward.T)
        if not is_new.any():
            break
        found.append(new := beyond[is_new])
        starts, ends = np.vstack((starts[is_new], new)), np.vstack((new, ends[is_new]))
    return low + extent * convex_hull(np.vstack(found))


def _furthest(points: Points, limit: float, directions: Points) -> Points:
    """The furthest mean in each direction. The furthest points weigh `limit`, and the next has
    what is left of 1.
    """
    full = min(math.floor(1 / limit), len(points) - 1)
    weights = np.append(np.full(full, limit), 1 - full * limit)
    leaders = np.argpartition(-directions @ points.T, full, axis=1)[:, : full + 1]
    return weights @ points[leaders]

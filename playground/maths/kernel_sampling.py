"""What can be learnt about any kernel just by calling it."""

import math
from collections.abc import Callable

import numpy as np

from playground.deadline import checkpoint
from playground.maths.arrays import Matrix, Points, Vector

BAND_ENTRIES = 2**15  # small enough to stay in the processor's cache
STEPS = 2.0 ** np.arange(-24, 13)
DIRECTIONS = np.array([(1, 0), (0, 1)])
PROBED_POINTS = 2


def in_bands(function: Callable[[Points], Vector], points: Points, terms: int) -> Vector:
    """The function at each point, a few at a time. It is a sum of this many terms."""
    values: list[Vector] = [np.empty(0)]
    step = max(1, BAND_ENTRIES // max(1, terms))
    for first in range(0, len(points), step):
        checkpoint()
        values.append(function(points[first : first + step]))
    return np.concatenate(values)


def node_by_node(
    function: Callable[[Points], Vector], xs: Vector, ys: Vector, terms: int
) -> Matrix:
    nodes = np.column_stack((np.tile(xs, len(ys)), np.repeat(ys, len(xs))))
    return in_bands(function, nodes, terms).reshape(len(ys), len(xs))


def bump_width(kernel: Callable[[Points, Points], Matrix], points: Points) -> float:
    """The shortest step h at which κ(z, z + h) + κ(z, z − h) − 2κ(z, z) stops growing.

    Doubling a small step makes it 4 times larger, or twice at a cusp. Past a bump it stays put.
    """
    steps = STEPS * (np.ptp(points, axis=0).max() or 1) if len(points) else STEPS
    offsets = (steps[:, None, None] * DIRECTIONS).reshape(-1, 2)
    width = math.inf
    for z in points[:PROBED_POINTS, None]:
        with np.errstate(all="ignore"):
            values = kernel(z, np.vstack((z, z + offsets, z - offsets)))[0]
            peak, (ahead, behind) = values[0], values[1:].reshape(2, len(steps), -1)
            bend = np.abs(ahead + behind - 2 * peak)
            is_real = bend > 1e-7 * (np.abs(ahead) + np.abs(behind) + abs(peak))
            has_stopped = (is_real[:-1] & (bend[1:] < 1.5 * bend[:-1])).any(axis=1)
        width = min(width, steps[:-1][has_stopped].min(initial=math.inf))
    return width

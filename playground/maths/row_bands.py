"""Large arrays are computed a few rows at a time, so that other work gets its turn in between."""

from collections.abc import Callable, Iterator

import numpy as np

from playground.deadline import checkpoint
from playground.maths.arrays import Matrix, Points

BAND_ENTRIES = 2**15  # small enough to stay in the processor's cache


def bands(rows: int, width: int, pause: Callable[[], object] = checkpoint) -> Iterator[slice]:
    """Cut a rows×width computation into bands of a few rows, and call `pause` before each."""
    step = max(1, BAND_ENTRIES // max(1, width))
    for first in range(0, rows, step):
        pause()
        yield slice(first, first + step)


def in_bands(
    function: Callable[[Points], Matrix],
    points: Points,
    width: int,
    pause: Callable[[], object] = checkpoint,
) -> Matrix:
    """`function(points)` in doubles, where each point takes about `width` terms to compute."""
    parts = [function(points[band]) for band in bands(len(points), width, pause)]
    return np.concatenate(parts or [np.empty(0)], dtype=float)

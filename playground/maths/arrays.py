"""Names for the shapes of arrays."""

from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Points: TypeAlias = NDArray[np.floating[Any]]  # one row a point
Matrix: TypeAlias = NDArray[np.floating[Any]]
Vector: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Fractions: TypeAlias = NDArray[Any]

EPS = float(np.finfo(np.float64).eps)


def as_written(value: float) -> Fraction:
    """The decimal that the user typed, not its binary neighbour."""
    return Fraction(repr(float(value)))

"""Names for the shapes of arrays, and the way from a caller's numbers to them."""

from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.errors import InputError
from playground.limits import MAX_COORDINATE
from playground.text.language import _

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


def real_numbers(values: ArrayLike) -> Matrix | None:
    try:
        array = np.asarray(values)
        return array.astype(np.float64) if array.dtype.kind in "biufO" else None
    except (TypeError, ValueError, OverflowError):
        return None


def checked_points(points: ArrayLike) -> Points:
    array = real_numbers(points)
    if array is None:
        raise InputError(_("The points must be rows of real numbers, all of the same length."))
    if array.size == 0:
        raise InputError(_("There are no points. Give at least one point of each class."))
    if array.ndim != 2:
        raise InputError(
            _("The points must form an n×d table, not one of shape {shape}.", shape=array.shape)
        )
    if not (usable := np.abs(array) <= MAX_COORDINATE).all():
        row, axis = np.argwhere(~usable)[0]
        message = _(
            "Point {index} has x{axis} = {value}, which is NaN, infinite or too large. "
            "Remove it, or give it finite coordinates within ±{limit}.",
            index=row + 1,
            axis=axis + 1,
            value=f"{array[row, axis]:g}",
            limit=f"{MAX_COORDINATE:g}",
        )
        raise InputError(message)
    return array

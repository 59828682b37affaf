"""Names for the shapes of arrays, and the checks that turn a caller's points into one."""

from collections.abc import Hashable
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
    """The values as an array of doubles, or None if they are anything else."""
    try:
        array = np.asarray(values)
        return array.astype(np.float64) if array.dtype.kind in "biufO" else None
    except (TypeError, ValueError, OverflowError):
        return None


def checked_points(points: ArrayLike) -> Points:
    """The points as an n×d array of finite doubles. Raises InputError."""
    array = real_numbers(points)
    if array is None:
        raise InputError(_("The points must be rows of real numbers, all of the same length."))
    if array.size == 0:
        raise InputError(_("There are no points. Give at least one point of each class."))
    if array.ndim == 1:
        raise InputError(
            _(
                "The points must form an n×d table, not a flat list. Write [[1, 2]] for one point "
                "with two coordinates, or [[1], [2]] for two points with one."
            )
        )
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


def column_names(points: object) -> tuple[Hashable, ...] | None:
    """The names of a DataFrame's columns, or None for any other kind of points."""
    return tuple(points.columns) if hasattr(points, "columns") else None


def checked_new_points(points: Any, dimension: int, columns: tuple[Hashable, ...] | None) -> Points:
    """Points to classify, with the training points' dimension and order of columns."""
    if isinstance(points, list | tuple | np.ndarray) and len(points) == 0:
        return np.empty((0, dimension))
    if columns and (given := column_names(points)) and given != columns:
        if not set(columns) <= set(given):
            message = _(
                "The SVM was trained on the columns {trained}, but these points have {given}. "
                "Rename the columns, or pass an array with them in that order.",
                trained=list(columns),
                given=list(given),
            )
            raise InputError(message)
        points = points[list(columns)]
    array = checked_points(points)
    if array.shape[1] != dimension:
        raise InputError(
            _("Each point needs {d} coordinates, not {given}.", d=dimension, given=array.shape[1])
        )
    return array

"""Turns what the caller gave into arrays, or says what is wrong with it."""

import math
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from playground.errors import InputError
from playground.limits import MAX_COORDINATE
from playground.maths.arrays import Points, Vector
from playground.maths.kernels import RBF, FeatureKernel, KernelFunction, Log
from playground.maths.mercer import require_kernel


def checked_points(points: ArrayLike) -> Points:
    array = _numbers(points, "The points must be rows of real numbers, all of the same length.")
    if array.size == 0:
        raise InputError("There are no points. Give at least one point of each class.")
    if array.ndim != 2:
        raise InputError(f"The points must form an n×d table, not one of shape {array.shape}.")
    usable = np.abs(array) <= MAX_COORDINATE
    if not usable.all():
        row, axis = np.argwhere(~usable)[0]
        value = array[row, axis]
        fault = "NaN" if np.isnan(value) else "infinite" if np.isinf(value) else "too large"
        raise InputError(
            f"Point {row + 1} has x{axis + 1} = {value:g}, which is {fault}. "
            f"Remove it, or give it finite coordinates within ±{MAX_COORDINATE:g}."
        )
    return array


def checked_labels(labels: ArrayLike, count: int) -> Vector:
    array = _numbers(labels, "The labels must be the numbers −1 and +1.")
    if array.ndim != 1:
        raise InputError(f"The labels must be a flat list, not of shape {array.shape}.")
    if len(array) != count:
        raise InputError(
            f"The lengths differ: {count} points but {len(array)} labels. Give one label a point."
        )
    wrong = np.flatnonzero(np.abs(array) != 1)
    if len(wrong):
        raise InputError(
            f"Labels must be −1 or +1, but point {wrong[0] + 1} has {array[wrong[0]]:g}."
        )
    if abs(array.sum()) == count:
        raise InputError(
            f"There is only one class: every label is {array[0]:+g}. Add a point of the other."
        )
    return array


def checked_penalty(C: object, loss: object) -> float:
    if not (isinstance(loss, str) and loss in ("hinge", "squared")):
        raise InputError(f"The loss must be 'hinge' or 'squared', not {loss!r}.")
    if not (isinstance(C, Real) and 0 < float(C) <= math.inf):
        raise InputError(f"C must be greater than 0 (inf for the hard margin), not {C!r}.")
    return float(C)


def check_kernel(kernel: KernelFunction, points: Points) -> None:
    if not callable(kernel) or isinstance(kernel, type):
        raise InputError(
            "The kernel must be Linear(), Polynomial(...), RBF(...) or a function of two arrays "
            f"of points, not {kernel!r}."
        )
    if isinstance(kernel, Log) and (points <= 0).any():
        row = np.argwhere(points <= 0)[0, 0]
        raise InputError(
            f"Point {row + 1} is outside the log kernel's domain: every coordinate must be "
            "positive. Move or erase it, or choose another kernel."
        )
    if not isinstance(kernel, FeatureKernel | RBF):
        require_kernel(kernel, points)


def _numbers(values: ArrayLike, complaint: str) -> Vector:
    try:
        array = np.asarray(values)
        if array.dtype.kind in "biufO":
            return array.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(complaint) from error
    raise InputError(complaint)

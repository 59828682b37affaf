"""Turns what the caller gave into arrays and a kernel, or says what is wrong with it."""

import math
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from playground.deadline import Deadline
from playground.errors import InputError
from playground.maths.arrays import Matrix, Points, Vector, real_numbers
from playground.maths.kernels import FeatureKernel, Kernel, KernelFunction
from playground.solver.mercer_check import require_kernel
from playground.text.language import _


@dataclass(frozen=True)
class Function(Kernel):
    """A function that passed Mercer's test on the points."""

    function: KernelFunction
    noise: float  # how far its own rounding moves a value, where that showed in the test
    is_proven = False

    def __call__(self, x: Points, z: Points) -> Matrix:
        return self.function(x, z)


def checked_labels(labels: ArrayLike, count: int) -> Vector:
    array = real_numbers(labels)
    if array is None:
        raise InputError(_("The labels must be the numbers −1 and +1."))
    if array.shape[1:] == (1,):
        array = array[:, 0]
    if array.ndim != 1:
        raise InputError(
            _("The labels must be a list or one column, not of shape {shape}.", shape=array.shape)
        )
    if len(array) != count:
        raise InputError(
            _(
                "The lengths differ: {points} points but {labels} labels. Give one label a point.",
                points=count,
                labels=len(array),
            )
        )
    if len(wrong := np.flatnonzero(np.abs(array) != 1)):
        raise InputError(_wrong_label(array, int(wrong[0])))
    if abs(array.sum()) == count:
        raise InputError(
            _(
                "There is only one class: every label is {label}. Add a point of the other.",
                label=f"{array[0]:+g}",
            )
        )
    return array


def _wrong_label(labels: Vector, index: int) -> str:
    if np.isin(labels, (0, 1)).all():
        return _(
            "Labels must be −1 or +1, but point {index} has 0. "
            "Convert labels of 0 and 1 with 2 * np.asarray(labels, int) - 1.",
            index=index + 1,
        )
    return _(
        "Labels must be −1 or +1, but point {index} has {label}.",
        index=index + 1,
        label=f"{labels[index]:g}",
    )


def checked_penalty(C: object, loss: object) -> float:
    if not (isinstance(loss, str) and loss in ("hinge", "squared")):
        raise InputError(_("The loss must be 'hinge' or 'squared', not {loss}.", loss=repr(loss)))
    if not (isinstance(C, Real) and 0 < float(C) <= math.inf):
        raise InputError(
            _("C must be greater than 0 (inf for the hard margin), not {C}.", C=repr(C))
        )
    return float(C)


def checked_kernel(kernel: KernelFunction, points: Points, deadline: Deadline) -> Kernel:
    if not callable(kernel) or isinstance(kernel, type):
        raise InputError(
            _(
                "The kernel must be Linear(), Polynomial(...), RBF(...) or a function of two "
                "arrays of points, not {kernel}.",
                kernel=repr(kernel),
            )
        )
    if isinstance(kernel, Kernel):
        _require_in_domain(kernel, points)
        if kernel.is_proven:
            return kernel
    noise = require_kernel(kernel, points, deadline)
    return kernel if isinstance(kernel, Kernel) and not noise else Function(kernel, noise)


def _require_in_domain(kernel: Kernel, points: Points) -> None:
    if kernel.lower_bound > -math.inf and (outside := kernel.outside(points)).any():
        raise InputError(
            _(
                "Point {index} is outside this kernel's domain: every coordinate must be greater "
                "than {bound}. Move or erase it, or choose another kernel.",
                index=outside.argmax() + 1,
                bound=f"{kernel.lower_bound:g}",
            )
        )
    # A polynomial is defined everywhere. If it overflows, that is for precision to report.
    if isinstance(kernel, FeatureKernel) and not (kernel.is_linear or kernel.unit_form):
        finite = np.isfinite(kernel.features(points)).all(axis=1)
        if not finite.all():
            raise InputError(
                _(
                    "Point {index} is outside this kernel's domain: a feature is undefined or not "
                    "finite there. Move or erase it, or change the feature map.",
                    index=finite.argmin() + 1,
                )
            )

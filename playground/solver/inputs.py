"""Turns what the caller gave into arrays and a kernel, or says what is wrong with it."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from playground.deadline import Deadline, out_of_precision
from playground.errors import InputError
from playground.maths.arrays import Matrix, Points, Vector
from playground.maths.class_weights import ClassWeight
from playground.maths.kernels import FeatureKernel, Kernel, KernelFunction, Linear
from playground.solver.mercer_check import require_kernel
from playground.text.language import _

MAX_NAMED_LABELS = 5
# These names are not accepted, since scikit-learn's defaults for them differ from ours.
CALL_FOR_NAME = {
    "rbf": "RBF(gamma=1.0)",
    "gaussian": "RBF(gamma=1.0)",
    "poly": "Polynomial(degree=2, gamma=1.0, coef0=1.0)",
    "polynomial": "Polynomial(degree=2, gamma=1.0, coef0=1.0)",
}


@dataclass(frozen=True)
class Function(Kernel):
    """A function that passed Mercer's test on the points."""

    function: KernelFunction
    noise: float = 0.0
    is_proven = False

    def __call__(self, x: Points, z: Points) -> Matrix:
        return self.function(x, z)


@dataclass(frozen=True)
class Pairwise:
    """A function of two single points, applied to every pair."""

    function: KernelFunction

    def __call__(self, x: Points, z: Points) -> Matrix:
        return cdist(x, z, self.function)


def checked_labels(labels: ArrayLike, count: int) -> tuple[Vector, NDArray[Any]]:
    """Each label as t = ±1, and the two classes in sorted order. The second is +1."""
    try:
        # NumPy would turn a NaN among strings into the string "nan".
        has_text = isinstance(labels, list | tuple) and str in map(type, labels)
        array = np.asarray(labels, object if has_text else None)
    except ValueError:
        array = np.asarray(labels, object)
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
    classes = _sorted_classes(array)
    if len(classes) == 1:
        raise InputError(
            _(
                "There is only one class: every label is {label}. Add a point of the other.",
                label=_listed(classes),
            )
        )
    if len(classes) > 2:
        raise InputError(
            _(
                "An SVM separates two classes, but there are {count} different labels: {labels}. "
                "Keep two of them, or compare one with the rest, as in labels == {first}.",
                count=len(classes),
                labels=_listed(classes),
                first=_listed(classes[:1]),
            )
        )
    return np.where(array == classes[1], 1.0, -1.0), classes


def _sorted_classes(labels: NDArray[Any]) -> NDArray[Any]:
    with suppress(TypeError, ValueError):  # None and pandas's NA cannot be compared
        if (labels == labels).all():  # NaN is not equal to itself
            return np.unique(labels)
    raise InputError(
        _(
            "Some labels are missing (None or NaN), or mix numbers with text. "
            "Give every point one of two labels, or drop the rows that have none."
        )
    )


def _listed(labels: NDArray[Any]) -> str:
    names = [repr(label) for label in labels[:MAX_NAMED_LABELS].tolist()]
    return ", ".join(names + ["…"] * (len(labels) > MAX_NAMED_LABELS))


def checked_class_weight(class_weight: object, classes: NDArray[Any], C: float) -> ClassWeight:
    """The caller's class weights, keyed by ±1 in place of their own labels."""
    if class_weight is None:
        return None
    if isinstance(class_weight, str) and class_weight == "balanced":
        return "balanced"
    if not isinstance(class_weight, Mapping):
        raise InputError(
            _(
                "class_weight must be None, 'balanced' or a dict from label to weight, "
                "not {value}.",
                value=repr(class_weight),
            )
        )
    for label, weight in class_weight.items():
        if label not in classes.tolist():
            raise InputError(
                _(
                    "class_weight names the label {label}, but the labels are {labels}.",
                    label=repr(label),
                    labels=_listed(classes),
                )
            )
        if not (isinstance(weight, Real) and 0 < float(weight) < math.inf):
            raise InputError(
                _(
                    "A class's weight must be a finite number, greater than 0, not {value}.",
                    value=repr(weight),
                )
            )
        if math.isfinite(C) and not 0 < C * float(weight) < math.inf:
            raise out_of_precision()
    negative, positive = (float(class_weight.get(label, 1)) for label in classes.tolist())
    return {-1: negative, 1: positive}


def checked_penalty(C: object, loss: object) -> float:
    """C as a float, once it and the loss are known to be valid."""
    if not (isinstance(loss, str) and loss in ("hinge", "squared")):
        raise InputError(_("The loss must be 'hinge' or 'squared', not {loss}.", loss=repr(loss)))
    if not (isinstance(C, Real) and 0 < float(C) <= math.inf):
        raise InputError(
            _("C must be greater than 0 (inf for the hard margin), not {C}.", C=repr(C))
        )
    return float(C)


def checked_kernel(kernel: KernelFunction | str, points: Points, deadline: Deadline) -> Kernel:
    """A kernel that is defined on these points, and that they do not disprove."""
    if isinstance(kernel, str) and kernel.lower() == "linear":
        return Linear()
    if isinstance(kernel, str) and (call := CALL_FOR_NAME.get(kernel.lower())):
        raise InputError(
            _(
                "The kernel must be given with its parameters, not as the name {name}. "
                "Write kernel=playground.{call}.",
                name=repr(kernel),
                call=call,
            )
        )
    if not callable(kernel) or isinstance(kernel, type):
        raise InputError(
            _(
                "The kernel must be Linear(), Polynomial(...), RBF(...) or a function of two "
                "arrays of points, not {kernel}.",
                kernel=repr(kernel),
            )
        )
    if isinstance(kernel, Kernel):
        kernel.check_points(points)
        _require_in_domain(kernel, points)
        if kernel.is_proven:
            return kernel
    elif _takes_single_points(kernel, points):
        kernel = Pairwise(kernel)
    noise = require_kernel(kernel, points, deadline)
    return kernel if isinstance(kernel, Kernel) and not noise else Function(kernel, noise)


def _takes_single_points(function: KernelFunction, points: Points) -> bool:
    """Whether it gives a number for two points, but no matrix for two arrays of them."""

    def shape(x: Points, z: Points) -> tuple[int, ...] | None:
        try:
            return np.shape(function(x, z))
        except (TypeError, ValueError, IndexError, ArithmeticError):
            return None

    # Neither count equals the dimension, so that np.dot(x, z) cannot pass by chance.
    counts = (4, 5) if points.shape[1] < 4 else (2, 3)
    x, z = (points.take(range(count), axis=0, mode="wrap") for count in counts)
    return shape(x, z) != counts and shape(x[0], z[1]) == ()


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

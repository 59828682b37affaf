"""The kernel that `SVC`'s parameters name."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from playground.errors import InputError
from playground.maths.arrays import Matrix, Points
from playground.maths.kernels import RBF, KernelFunction, Linear, Polynomial
from playground.text.language import _


def kernel_of(model: Any, points: Points) -> KernelFunction:
    """The kernel that a model with `SVC`'s parameters uses on these training points."""
    if callable(model.kernel):
        return model.kernel
    if model.kernel == "linear":
        return Linear()
    if model.kernel not in ("poly", "rbf", "sigmoid"):
        raise InputError(
            _(
                "kernel must be 'linear', 'poly', 'rbf', 'sigmoid', 'precomputed' or a function, "
                "not {value}.",
                value=repr(model.kernel),
            )
        )
    gamma = _gamma_of(model.gamma, points)
    if model.kernel == "rbf":
        return RBF(gamma)
    if model.kernel == "poly" and model.coef0 >= 0:
        return Polynomial(model.degree, gamma, model.coef0)
    return _NamedFunction(model.kernel, gamma, model.degree, model.coef0)


def _gamma_of(gamma: Any, points: Points) -> float:
    if isinstance(gamma, Real):
        return float(gamma)
    if gamma == "auto":
        return 1 / points.shape[1]
    if gamma == "scale":
        return 1 / (points.shape[1] * variance) if (variance := float(points.var())) else 1.0
    raise InputError(
        _("gamma must be 'scale', 'auto' or a number, not {value}.", value=repr(gamma))
    )


@dataclass(frozen=True)
class _NamedFunction:
    """One of scikit-learn's functions that is a kernel on some points only."""

    name: str
    gamma: float
    degree: int
    coef0: float

    def __call__(self, x: Points, z: Points) -> Matrix:
        products = self.gamma * np.inner(x, z) + self.coef0
        return np.tanh(products) if self.name == "sigmoid" else products**self.degree


@dataclass(frozen=True, eq=False)
class _Lookup:
    """A precomputed kernel. Each point is its own index into the Gram matrix."""

    gram: Matrix

    def __call__(self, x: Points, z: Points) -> Matrix:
        return self.gram[np.ix_(x[:, 0].astype(np.intp), z[:, 0].astype(np.intp))]


def by_index(gram: Matrix) -> tuple[Points, KernelFunction]:
    """Stand-in points and a kernel that together give this precomputed Gram matrix."""
    if gram.shape[0] != gram.shape[1]:
        raise InputError(
            _(
                "A precomputed kernel must be a square matrix, not of shape {shape}.",
                shape=gram.shape,
            )
        )
    return np.arange(len(gram), dtype=float)[:, None], _Lookup(gram)

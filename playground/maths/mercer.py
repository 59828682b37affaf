"""Is a function a kernel? Its Gram matrix must be symmetric and positive semidefinite."""

from dataclasses import dataclass

import numpy as np

from playground.errors import InputError
from playground.maths.arrays import EPS, Indices, Matrix, Points, Vector
from playground.maths.kernels import KernelFunction
from playground.text.language import _
from playground.text.numbers import point


@dataclass(frozen=True)
class MercerResult:
    """What one Gram matrix says about a function."""

    eigenvalues: Vector  # of (K + Kᵀ)/2, largest first
    asymmetry: float  # max |Kᵢⱼ − Kⱼᵢ|
    rounding: float  # how far rounding alone can move either

    @property
    def symmetric(self) -> bool:
        return self.asymmetry <= self.rounding

    @property
    def positive_semidefinite(self) -> bool:
        return bool(self.eigenvalues[-1] >= -self.rounding)


def judge(gram: Matrix, noise: float = 0.0) -> MercerResult:
    """Test this Gram matrix. `noise` is each entry's error, where that is beyond its last digit."""
    eigenvalues = np.linalg.eigvalsh(gram / 2 + gram.T / 2)[::-1]
    return MercerResult(eigenvalues, float(np.abs(gram - gram.T).max()), rounding_of(gram, noise))


def rounding_of(gram: Matrix, noise: float) -> float:
    """A few times n·eps·‖K‖. Noise in the entries moves an eigenvalue by up to n times itself."""
    return len(gram) * (8 * float((EPS * np.abs(gram)).sum(axis=1).max()) + 2 * noise)


def gram_matrix(kernel: KernelFunction, x: Points, z: Points) -> Matrix:
    """κ(xᵢ, zⱼ), from a function that cannot be trusted to return it."""
    try:
        with np.errstate(all="ignore"):
            gram = np.asarray(kernel(x, z)).astype(float, casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        message = _(
            "The kernel must take two arrays of points and return real numbers: {error}",
            error=error,
        )
        raise InputError(message) from error
    if gram.shape != (len(x), len(z)):
        message = _(
            "The kernel must return a {size} matrix here, not shape {shape}.",
            size=f"{len(x)}×{len(z)}",
            shape=gram.shape,
        )
        raise InputError(message)
    if not np.isfinite(gram).all():
        i, j = np.argwhere(~np.isfinite(gram))[0]
        message = _(
            "The kernel overflows or is undefined (not finite) at x = {x}, z = {z}. "
            "Change the kernel, or move those points.",
            x=point(x[i], 6),
            z=point(z[j], 6),
        )
        raise InputError(message)
    return gram


def diagonal(kernel: KernelFunction, points: Points) -> Vector:
    """κ(xᵢ, xᵢ), without the rest of K."""
    groups = np.array_split(points, 1 + len(points) // 64)
    return np.concatenate([gram_matrix(kernel, x, x).diagonal() for x in groups])


def lengths(kernel: KernelFunction, points: Points) -> Vector:
    """‖φ(xᵢ)‖ = √κ(xᵢ,xᵢ). No |κ(xᵢ,xⱼ)| exceeds ‖φ(xᵢ)‖‖φ(xⱼ)‖."""
    return np.sqrt(np.abs(diagonal(kernel, points)))


def evenly_spaced(count: int, most: int) -> Indices:
    """Up to `most` of the indices below `count`."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)

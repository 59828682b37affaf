"""Is a function a kernel? Its Gram matrix must be symmetric and positive semidefinite."""

from dataclasses import dataclass

import numpy as np

from playground.errors import InputError
from playground.maths.arrays import EPS, Indices, Matrix, Points, Vector
from playground.maths.kernels import KernelFunction

MAX_CHECKED_POINTS = 1_000  # the test costs n³


@dataclass(frozen=True)
class Verdict:
    eigenvalues: Vector  # of (K + Kᵀ)/2, largest first
    asymmetry: float  # max |Kᵢⱼ − Kⱼᵢ|
    rounding: float  # how far rounding alone can move either

    @property
    def symmetric(self) -> bool:
        return self.asymmetry <= self.rounding

    @property
    def positive_semidefinite(self) -> bool:
        return bool(self.eigenvalues[-1] >= -self.rounding)


def judge(gram: Matrix) -> Verdict:
    eigenvalues = np.linalg.eigvalsh(gram / 2 + gram.T / 2)[::-1]
    return Verdict(eigenvalues, float(np.abs(gram - gram.T).max()), _rounding(gram))


def require_kernel(kernel: KernelFunction, points: Points) -> None:
    """Raise InputError if these points disprove that `kernel` is a kernel."""
    sample = points[evenly_spaced(len(points), MAX_CHECKED_POINTS)]
    gram = gram_matrix(kernel, sample, sample)
    if _plainly_valid(gram):
        return
    verdict = judge(gram)
    if not verdict.symmetric:
        fault = f"is not symmetric (κ(x,z) and κ(z,x) differ by up to {verdict.asymmetry:.4g})"
    elif not verdict.positive_semidefinite:
        fault = (
            f"is not positive semidefinite (smallest eigenvalue {verdict.eigenvalues[-1]:.4g}), "
            "so the dual is not convex"
        )
    else:
        return
    raise InputError(
        f"This function is not a kernel: on these points its Gram matrix {fault}. "
        "No SVM is trained. Choose another function."
    )


def gram_matrix(kernel: KernelFunction, x: Points, z: Points) -> Matrix:
    """κ(xᵢ, zⱼ), from a function that cannot be trusted to return it."""
    try:
        with np.errstate(all="ignore"):
            gram = np.asarray(kernel(x, z)).astype(float, casting="same_kind", copy=False)
    except (TypeError, ValueError) as error:
        raise InputError(
            f"The kernel must take two arrays of points and return real numbers: {error}"
        ) from error
    if gram.shape != (len(x), len(z)):
        raise InputError(
            f"The kernel must return a {len(x)}×{len(z)} matrix here, not shape {gram.shape}."
        )
    if not np.isfinite(gram).all():
        i, j = np.argwhere(~np.isfinite(gram))[0]
        first, second = (", ".join(f"{value:g}" for value in point) for point in (x[i], z[j]))
        raise InputError(
            f"The kernel overflows or is undefined (not finite) at x = ({first}), z = ({second}). "
            "Change the kernel, or move those points."
        )
    return gram


def evenly_spaced(count: int, most: int) -> Indices:
    """Up to `most` of the indices below `count`."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def _rounding(gram: Matrix) -> float:
    """A few times n·eps·‖K‖."""
    return 8 * len(gram) * float((EPS * np.abs(gram)).sum(axis=1).max())


def _plainly_valid(gram: Matrix) -> bool:
    """Cholesky gives the same answer as the eigenvalues, ten times sooner."""
    rounding = _rounding(gram)
    try:
        np.linalg.cholesky(gram + rounding * np.eye(len(gram)))
    except np.linalg.LinAlgError:
        return False
    return bool(np.abs(gram - gram.T).max() <= rounding)

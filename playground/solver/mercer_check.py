"""Mercer's test of a function that nobody has proved a kernel, allowing for its own rounding."""

import numpy as np

from playground.deadline import Deadline
from playground.errors import InputError
from playground.maths.arrays import Matrix, Points
from playground.maths.kernels import KernelFunction
from playground.maths.mercer import MercerResult, evenly_spaced, gram_matrix, judge, rounding_of
from playground.solver.linalg.cholesky import Symmetric
from playground.solver.linalg.kernel_cache import gram_in_bands
from playground.text.language import _

MAX_CHECKED_POINTS = 1_000  # the test costs n³
MAX_QUICK_POINTS = 500
MAX_NOISE_POINTS = 100
MAX_NOISE = 1e-4  # of the largest value; anything rougher is the function's shape


def require_kernel(kernel: KernelFunction, points: Points, deadline: Deadline) -> float:
    """Raise InputError if these points disprove that `kernel` is one.

    Returns how far rounding moves its values, where the test had to allow for that, or else 0.
    """
    sample = points[evenly_spaced(len(points), MAX_CHECKED_POINTS)]
    gram = gram_in_bands(kernel, sample, sample, deadline)
    if _plainly_valid(gram, 0.0, deadline):
        return 0.0
    noise = noise_of(kernel, sample)
    if _plainly_valid(gram, noise, deadline):
        return noise
    # Eigenvalues take long and cannot be interrupted, and a part of K usually shows the fault.
    for count in (MAX_QUICK_POINTS, len(sample)):
        deadline.check()
        part = evenly_spaced(len(sample), count)
        _require_valid(judge(gram[np.ix_(part, part)], noise), len(points))
    return noise


def _require_valid(result: MercerResult, point_count: int) -> None:
    if not result.symmetric:
        raise InputError(
            _(
                "This function is not a kernel: on these points its Gram matrix is not symmetric "
                "({κ}(x,z) and {κ}(z,x) differ by up to {gap}). No SVM is trained. Choose another "
                "function.",
                gap=f"{result.asymmetry:.4g}",
            )
        )
    if result.positive_semidefinite:
        return
    value, judged = f"{result.eigenvalues[-1]:.4g}", len(result.eigenvalues)
    if judged < point_count:
        raise InputError(
            _(
                "This function is not a kernel: on {count} of these points its Gram matrix is not "
                "positive semidefinite (smallest eigenvalue {value}), so the dual is not convex. "
                "No SVM is trained. Choose another function.",
                count=judged,
                value=value,
            )
        )
    raise InputError(
        _(
            "This function is not a kernel: on these points its Gram matrix is not positive "
            "semidefinite (smallest eigenvalue {value}), so the dual is not convex. No SVM is "
            "trained. Choose another function.",
            value=value,
        )
    )


def noise_of(kernel: KernelFunction, points: Points) -> float:
    """How far the function's own rounding moves a value, by measurement.

    Stretch the points by equal tiny steps. A fourth difference of K cancels what changes smoothly
    and leaves the rounding. The steps are just wide enough for single precision to feel them.
    """
    sample = points[evenly_spaced(len(points), MAX_NOISE_POINTS)]
    stretched = [sample * (1 - 3e-7 * step) for step in range(5)]
    try:
        grams = np.array([gram_matrix(kernel, x, x.copy()) for x in stretched])
    except InputError:
        return 0.0  # the points are at the edge of its domain
    noise = np.abs(np.diff(grams, 4, axis=0)[0]) / 8
    # A kink or a jump that a few pairs happen to cross is not rounding, which touches them all.
    typical = float(np.quantile(noise.max(axis=1), 0.5))
    return typical if typical <= MAX_NOISE * np.abs(grams).max() else 0.0


def _plainly_valid(gram: Matrix, noise: float, deadline: Deadline) -> bool:
    """Cholesky gives the same answer as the eigenvalues, ten times sooner."""
    deadline.check()
    rounding = rounding_of(gram, noise)
    strips = Symmetric.of(
        lambda *part: gram[part], len(gram), 1e-6 * rounding / len(gram), deadline
    )
    try:
        strips.cholesky(np.full(len(gram), rounding))
    except np.linalg.LinAlgError:
        return False
    return bool(np.abs(gram - gram.T).max() <= rounding)

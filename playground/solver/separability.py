"""The hard margin has no solution exactly when the classes' convex hulls meet in feature space.

We say so only with a witness: weights uᵢ ≥ 0, adding up to 1 in each class, with Σuᵢtᵢφ(xᵢ) = 0.
"""

import numpy as np
from scipy.linalg import qr_delete, qr_insert, solve_triangular

from playground.deadline import Deadline
from playground.errors import NotSeparableError
from playground.maths.arrays import EPS, Matrix, Points, Vector
from playground.maths.kernels import FeatureKernel, Kernel
from playground.solver.distinct_points import distinct_points
from playground.solver.linalg.free_set_system import NOISE_PIVOT
from playground.solver.linalg.gram import Gram, KernelGram
from playground.text.language import _

WITNESS_TOLERANCE = 1e-11  # relative to the spread of the witness's own points
QUICK_WORK = 1e9  # n·rank². Past it a witness is sought only once the solve has failed


def require_distinct(points: Points, labels: Vector) -> None:
    """Raise NotSeparableError if one place has both labels."""
    places = distinct_points(points, np.zeros(len(points))).inverse
    shared = np.intersect1d(places[labels > 0], places[labels < 0])
    if len(shared):
        pair = sorted(np.argmax((places == shared[0]) & (labels == t)) for t in (-1, 1))
        raise NotSeparableError(
            _(
                "Points {first} and {second} are in the same place but in different classes, and "
                "no kernel can separate them. Move one, or use a soft margin.",
                first=pair[0] + 1,
                second=pair[1] + 1,
            ),
            np.isin(np.arange(len(points)), pair).astype(float),
        )


def find_witness(
    kernel: Kernel, gram: Gram, points: Points, labels: Vector, deadline: Deadline, thorough: bool
) -> Vector | None:
    """The weights u, or None if none were found. Unless `thorough`, a slow search is skipped."""
    n = len(points)
    if kernel.is_radial:
        return None  # it separates any distinct points
    if isinstance(kernel, FeatureKernel) and not isinstance(gram, KernelGram):
        witness = _closest_mix(_well_scaled_features(kernel, points), labels, deadline)
        used = witness > 0
        features = _well_scaled_features(kernel, points[used]) if used.any() else None
    else:
        assert isinstance(gram, KernelGram)
        most = n - 1  # at full rank, any labels can be separated
        most = most if thorough else min(most, int((QUICK_WORK / n) ** 0.5))
        if (factor := gram.thin_factor(np.arange(n), NOISE_PIVOT, most)) is None:
            return None
        clear = max(1e-9 * gram.scale, 1e3 * gram.noisy_pivot)
        if (factor**2).max(axis=0).min(initial=np.inf) < clear:
            return None  # K's pivots fade into rounding, so more features may hide there
        witness = _closest_mix(factor, labels, deadline)
        used = witness > 0
        features = factor[used]
    if features is None:
        return None
    gap = np.abs((witness * labels)[used] @ features).max(initial=0)
    return witness if gap <= WITNESS_TOLERANCE * np.abs(features).max(initial=0) else None


def not_separable(kernel: Kernel, witness: Vector) -> NotSeparableError:
    if kernel.is_linear:
        message = _(
            "No straight line separates these classes: their convex hulls overlap. "
            "Use a soft margin (a finite C) or another kernel."
        )
    else:
        message = _(
            "This kernel cannot separate these classes: their convex hulls overlap in its "
            "feature space. Use a soft margin (a finite C) or another kernel."
        )
    return NotSeparableError(message, witness)


def _closest_mix(features: Matrix, labels: Vector, deadline: Deadline) -> Vector:
    """The weights that bring the two hulls closest, by non-negative least squares."""
    classes = np.array([labels > 0, labels < 0], dtype=float)
    system = np.vstack((features.T * labels, classes))
    lengths = np.linalg.norm(system, axis=0)
    target = np.concatenate((np.zeros(features.shape[1]), [1, 1]))
    weights = _nonnegative_least_squares(system / lengths, target, deadline)
    weights = np.where(weights > 1e-14 * weights.max(), weights / lengths, 0)
    totals = classes @ weights
    return weights / (totals @ classes) if totals.all() else np.zeros(len(labels))


def _nonnegative_least_squares(A: Matrix, target: Vector, deadline: Deadline) -> Vector:
    """Lawson and Hanson's method. SciPy's can be neither interrupted nor run beside other threads.

    Add the column that best explains the residual, and drop any whose weight would pass 0.
    """
    if len(A) > A.shape[1] + 1:  # more features than points: turn the spare ones away
        turned = np.asarray(np.linalg.qr(np.column_stack((A, target)), mode="r"))
        A, target = turned[:, :-1], turned[:, -1]
    used, weights = list[int](), np.empty(0)
    Q, R = np.eye(len(A), order="F"), np.empty((len(A), 0))
    for _round in range(10 * len(A)):
        deadline.check()
        beyond = Q[:, len(used) :]
        residual = beyond @ (target @ beyond)
        gains, size = residual @ A, np.linalg.norm(residual)
        gains[used] = 0
        if size <= 4 * EPS or gains.max() <= 4 * EPS * size:
            break
        Q, R = qr_insert(Q, R, A[:, gains.argmax()], len(used), "col", check_finite=False)
        if abs(R[len(used), -1]) <= EPS:
            break
        used, weights = [*used, int(gains.argmax())], np.append(weights, 0.0)
        while (best := solve_triangular(R[: len(used)], target @ Q[:, : len(used)])).min() < 0:
            deadline.check()
            room = np.where(best < 0, weights / (weights - best), np.inf)
            leaving = int(room.argmin())
            weights = np.delete(weights + room[leaving] * (best - weights), leaving).clip(0)
            Q, R = qr_delete(Q, R, leaving, which="col", overwrite_qr=True, check_finite=False)
            del used[leaving]
        weights = best
    return np.bincount(np.array(used, np.intp), weights, A.shape[1]).astype(float)


def _well_scaled_features(kernel: FeatureKernel, points: Points) -> Matrix:
    """Features of size about 1 that separate exactly what the kernel's own do.

    A linear map of the points keeps the polynomials of each degree. So does a shift, if c > 0.
    """
    if (unit := kernel.unit_form) is None:
        return _whitened(kernel.features(points), shift=True)
    return unit.features(_whitened(points, shift=unit.constant_feature > 0))


def _whitened(points: Points, shift: bool) -> Points:
    """Stretch the points to the same extent in every direction in which they have any."""
    points = np.ldexp(points, -np.frexp(np.abs(points).max(axis=0))[1])  # which rounds nothing
    noise = 4 * EPS * np.linalg.norm(points)
    if shift:
        points = points - np.median(points, axis=0)
    _, extents, directions = np.linalg.svd(points, full_matrices=False)
    if extents[0] <= noise:
        return np.zeros((len(points), 1))
    turned = points @ directions[extents > noise].T
    return turned / np.abs(turned).max(axis=0)

"""The hard margin has no solution exactly when the classes' convex hulls meet in feature space.

We say so only with a witness: weights uᵢ ≥ 0, adding up to 1 in each class, with Σuᵢtᵢφ(xᵢ) = 0.
"""

import numpy as np
from scipy.optimize import nnls

from playground.errors import NotSeparableError
from playground.maths.arrays import EPS, Matrix, Points, Vector
from playground.maths.kernels import FeatureKernel, Kernel, Polynomial
from playground.numerics.block import NOISE_PIVOT
from playground.numerics.dual import merge_equal
from playground.numerics.gram import FeatureGram, Gram
from playground.text.language import _

WITNESS_TOLERANCE = 1e-11  # relative to the spread of the witness's own points


def require_distinct(points: Points, labels: Vector) -> None:
    places = merge_equal(points, np.zeros(len(points))).inverse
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


def find_witness(kernel: Kernel, gram: Gram, points: Points, labels: Vector) -> Vector | None:
    if kernel.is_radial:
        return None  # it separates any distinct points
    if isinstance(gram, FeatureGram) and isinstance(kernel, FeatureKernel):
        witness = _closest_mix(_well_scaled_features(kernel, points), labels)
        used = witness > 0
        features = _well_scaled_features(kernel, points[used]) if used.any() else None
    else:
        factor = gram.factor(np.arange(len(points)), NOISE_PIVOT)
        if (factor**2).max(axis=0).min(initial=np.inf) < 1e-9 * gram.scale:
            return None  # K's pivots fade into rounding, so more features may hide there
        witness = _closest_mix(factor, labels)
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


def _closest_mix(features: Matrix, labels: Vector) -> Vector:
    """The weights that bring the two hulls closest, by non-negative least squares."""
    classes = np.array([labels > 0, labels < 0], dtype=float)
    system = np.vstack((features.T * labels, classes))
    lengths = np.linalg.norm(system, axis=0)
    target = np.concatenate((np.zeros(features.shape[1]), [1, 1]))
    try:
        weights = nnls(system / lengths, target, maxiter=30 * len(system))[0]
    except (RuntimeError, np.linalg.LinAlgError):
        return np.zeros(len(labels))
    weights = np.where(weights > 1e-14 * weights.max(), weights / lengths, 0)
    totals = classes @ weights
    return weights / (totals @ classes) if totals.all() else np.zeros(len(labels))


def _well_scaled_features(kernel: FeatureKernel, points: Points) -> Matrix:
    """Features of size about 1 that separate exactly what the kernel's own do.

    A linear map of the points keeps the polynomials of each degree. So does a shift, if c > 0.
    """
    if not isinstance(kernel, Polynomial):
        return _whitened(kernel.features(points), shift=True)
    shift = kernel.coef0 > 0 or kernel.degree == 1
    return Polynomial(kernel.degree, 1, float(shift)).features(_whitened(points, shift))


def _whitened(points: Points, shift: bool) -> Points:
    """Stretch the points to the same extent in every direction in which they have any."""
    points = points / np.maximum(np.abs(points).max(axis=0), np.finfo(float).tiny)
    noise = 4 * EPS * np.linalg.norm(points)
    if shift:
        points = points - np.median(points, axis=0)
    _, extents, directions = np.linalg.svd(points, full_matrices=False)
    if extents[0] <= noise:
        return np.zeros((len(points), 1))
    turned = points @ directions[extents > noise].T
    return turned / np.abs(turned).max(axis=0)

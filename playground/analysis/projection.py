"""The projection of `maths/lift.py`, made quick, and steady from one frame to the next."""

import math
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from playground.errors import SolverLimitError
from playground.maths import lift
from playground.maths.arrays import Indices, Matrix, Points, Vector
from playground.maths.kernels import FeatureKernel, Kernel, KernelFunction
from playground.maths.solution import Solution
from playground.text.language import _

SAMPLE = 100  # the level axes are fitted to at most this many points
SMALL_SAMPLE = 20  # where three axes hold the whole space anyway
FEW_FEATURES = 30
ROUNDING = 1e-11  # of an entry of R, relative to the largest of K
NEARLY_BEST = 0.97  # axes that keep this much of the best ones' spread are left where they are
GOLDEN = (math.sqrt(5) - 1) / 2


@dataclass(frozen=True, eq=False)
class Projection:
    """An orthogonal projection of feature space. With no w, all three axes are principal ones."""

    inner: KernelFunction
    solution: Solution | None  # None unless it has a plane
    landmarks: Points  # the z
    heights: Vector  # of the landmarks
    axes: Matrix
    center: Vector
    places: Points  # of the sample
    kept: float = 1.0  # the share of the sample's variance

    def __call__(self, x: Points, values: Vector | None = None) -> Points:
        """Where φ(x) falls. `values` are y(x), if they are known."""
        h = _heights(self.solution, x, values)
        return self.placed(self.inner(x, self.landmarks), h)

    def placed(self, similarities: Matrix, h: Vector) -> Points:
        places = np.zeros((len(h), 3))
        places[:, 2] = h
        places[:, : len(self.center)] = (
            lift.along(self.axes, similarities, h, self.heights) - self.center
        )
        return places


@np.errstate(all="ignore")
def projection_of(
    kernel: Kernel,
    points: Points,
    solution: Solution | None,
    earlier: Projection | None = None,
    in_gesture: bool = False,
) -> Projection:
    """Turned to match the `earlier` projection of nearly the same points, or else the canvas."""
    solution = solution if solution and math.isfinite(solution.margin_width) else None
    is_small = isinstance(kernel, FeatureKernel) and kernel.feature_count(2) <= 3
    rows, count = _sample(len(points), SMALL_SAMPLE if is_small else SAMPLE), 2 if solution else 3
    z = points[rows]
    inner, h = _inner(kernel, z), _heights(solution, z, solution.values[rows] if solution else None)
    gram = inner(z, z)
    R, rounding = _residual(gram, h)
    is_same_sample = earlier is not None and len(earlier.places) == len(z)
    guide = earlier.places if earlier and is_same_sample else _guide(earlier, z)

    # Eigenvectors swap where their eigenvalues cross. One step of subspace iteration does not.
    axes = _orthonormal(guide[:, :count], R, rounding) if earlier else np.empty((len(z), 0))
    if axes.shape[1] < count or not in_gesture:
        best = lift.principal_axes(R, count, rounding)
        is_close = np.sum((R @ axes) ** 2) > NEARLY_BEST * np.sum((R @ best) ** 2)
        if not (is_close and count == axes.shape[1] and _leaves_some(R, best, rounding)):
            axes = best
    similarities, landmarks, heights = gram, z, h
    if axes.shape[1] < count:  # the points need fewer axes, so the rest go to the sheet around them
        landmarks = np.vstack((z, _around(z, inner)))
        heights = np.append(h, _heights(solution, landmarks[len(z) :]))
        similarities, guide = inner(landmarks, landmarks), _guide(earlier, landmarks)
        axes = _completed(axes, *_residual(similarities, heights), count)
    axes = axes @ _turn(lift.along(axes, similarities, heights, heights), guide)
    similarities = similarities[: len(z)]
    center = lift.along(axes, similarities, h, heights).mean(axis=0)
    projection = Projection(inner, solution, landmarks, heights, axes, center, guide)
    places = projection.placed(similarities, h)
    return replace(projection, places=places, kept=lift.share_kept(places, gram))


def _sample(count: int, most: int) -> Indices:
    """Spread out, but with no period that alternating labels could share."""
    return np.sort(np.argsort(np.arange(count) * GOLDEN % 1)[:most])


def _heights(solution: Solution | None, x: Points, values: Vector | None = None) -> Vector:
    if solution is None:
        return np.zeros(len(x))
    return lift.heights(solution.function(x) if values is None else values, solution.margin_width)


def _inner(kernel: Kernel, near: Points) -> KernelFunction:
    """κ, with the origin moved among the points if φ is at hand: far from it, K loses digits."""
    if not isinstance(kernel, FeatureKernel) or kernel.feature_count(2) > FEW_FEATURES:
        return kernel
    origin = kernel.features(near[:1])
    return lambda x, z: np.inner(kernel.features(x) - origin, kernel.features(z) - origin)


def _residual(gram: Matrix, h: Vector) -> tuple[Matrix, float]:
    """R, and the eigenvalue that rounding alone could give it."""
    R = lift.residual(gram, h - h.mean())
    if not np.abs(R).max() < 1e290:
        raise SolverLimitError(
            _("The features are too large to draw. Standardise the points, or lower the degree.")
        )
    return R, ROUNDING * len(gram) * float(np.abs(gram).max())


def _leaves_some(R: Matrix, axes: Matrix, rounding: float) -> bool:
    """Where the best axes keep every distance, nearly the best will not do."""
    return bool(np.trace(R) - np.sum((R @ axes) ** 2) > rounding)


def _guide(earlier: Projection | None, x: Points) -> Points:
    if earlier:
        return np.nan_to_num(earlier(x), posinf=0, neginf=0)
    flat = (x - x.mean(axis=0)) / (np.ptp(x, axis=0).max() or 1)
    return np.column_stack((flat, np.sum(flat**2, axis=1)))


def _orthonormal(axes: Matrix, R: Matrix, rounding: float) -> Matrix:
    """Unit axes at right angles with the same span, less any that is only rounding."""
    axes = axes - axes.mean(axis=0)
    lengths = np.linalg.norm(axes, axis=0)
    axes = axes[:, lengths > 0] / lengths[lengths > 0]
    spreads, turn = np.linalg.eigh(axes.T @ R @ axes)
    return axes @ turn[:, spreads > rounding] / np.sqrt(spreads[spreads > rounding])


def _around(z: Points, inner: KernelFunction) -> Points:
    """A few places about the points, within the kernel's domain."""
    low, high = z.min(axis=0), z.max(axis=0)
    steps = np.array(list(product((-0.4, 0.05, 0.5), repeat=2)))
    places = (low + high) / 2 + ((high - low).max() or 1) * steps
    is_defined, kept = np.isfinite(inner(places, np.vstack((places, z)))), list[int]()
    for k, row in enumerate(is_defined):
        if row[[*kept, k]].all() and row[len(places) :].all():
            kept.append(k)
    return places[kept]


def _completed(axes: Matrix, R: Matrix, rounding: float, count: int) -> Matrix:
    """These axes, and the best ones at right angles to them. R has further landmarks."""
    axes = np.pad(axes, ((0, len(R) - len(axes)), (0, 0)))
    seen = R @ axes
    more = lift.principal_axes(R - seen @ seen.T, count - axes.shape[1], rounding)
    return np.hstack((axes, more - axes @ (seen.T @ more)))


def _turn(places: Matrix, guide: Points) -> Matrix:
    """The rotation or reflection that brings them nearest to the guide (orthogonal Procrustes)."""
    left, _sizes, right = np.linalg.svd(
        (places - places.mean(axis=0)).T @ guide[:, : places.shape[1]]
    )
    return left @ right

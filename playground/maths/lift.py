"""Feature space in three dimensions: the cone of (x·z)², and a projection of any other kernel's."""

import numpy as np
from scipy.linalg import eigh

from playground.maths.arrays import Matrix, Points, Vector
from playground.maths.kernels import Polynomial

# φ(x) = (x₁², √2x₁x₂, x₂²) lays the plane on the half-cone u₂² = 2u₁u₃, twice: φ(x) = φ(−x).
SQUARE = Polynomial(degree=2, gamma=1.0, coef0=0.0)

# Two level directions, then the cone's axis. In this frame the cone stands upright on its tip,
# and both its height and its radius at φ(x) are ‖x‖²/√2.
UPRIGHT = np.array([[1, 0, -1], [0, np.sqrt(2), 0], [1, 0, 1]]) / np.sqrt(2)


def bent(flat: Points, lifted: Points, bend: float) -> Points:
    """Straight from x to φ(x). The stages in between are only an animation."""
    return (1 - bend) * flat + bend * lifted


# In the projection, "up" is along w. A level axis is u = Σ cⱼ r(zⱼ), where r(z) is φ(z) without its
# part along w. Its coefficients c add up to 0, and are a column of `axes`.


def heights(values: Vector, margin_width: float) -> Vector:
    """h = y(x)/‖w‖, the signed distance from φ(x) to the SVM's plane."""
    return values * margin_width / 2


def centered(gram: Matrix) -> Matrix:
    """The Gram matrix of the same vectors, less their mean."""
    means = gram.mean(axis=0)
    return gram - means - means[:, None] + means.mean()


def residual(gram: Matrix, h: Vector) -> Matrix:
    """R = K − hhᵀ, centred: the Gram matrix of the r(zⱼ) about their mean."""
    return centered(gram - np.outer(h, h))


def principal_axes(R: Matrix, count: int, rounding: float) -> Matrix:
    """The unit axes with the most spread, as in kernel PCA: c = v/√σ where Rv = σv.

    There are fewer than `count` if the vectors span fewer dimensions.
    """
    spreads, vectors = eigh(R, subset_by_index=(max(len(R) - count, 0), len(R) - 1))
    is_real = spreads > rounding
    axes = vectors[:, is_real] / np.sqrt(spreads[is_real])
    return (axes - axes.mean(axis=0))[:, ::-1]


def along(axes: Matrix, similarities: Matrix, h: Vector, h_of_z: Vector) -> Matrix:
    """φ(x)·u = Σ cⱼ(κ(x, zⱼ) − h(x)h(zⱼ)), up to a constant. `similarities` holds κ(x, zⱼ)."""
    return similarities @ axes - np.outer(h, h_of_z @ axes)


def share_kept(places: Points, gram: Matrix) -> float:
    """Their variance in the projection, over their variance in feature space.

    The axes are orthonormal, so no distance grows and this is at most 1.
    """
    whole = np.diagonal(gram).mean() - gram.mean()
    return min(float(places.var(axis=0).sum() / whole), 1.0) if whole > 0 else 1.0

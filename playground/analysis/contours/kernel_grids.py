"""y(x) on a whole grid at once, and how fine that grid must be.

Any kernel can be called node by node. The built-in ones split into a part in x₁ and a part in x₂,
which is far cheaper. A grid has a column for each x₁ in xs and a row for each x₂ in ys.
"""

import math
from collections.abc import Callable

import numpy as np

from playground.deadline import checkpoint
from playground.maths.arrays import Matrix, Points, Vector
from playground.maths.decision import Expansion, Hyperplane
from playground.maths.kernels import RBF, Kernel, Log, Polynomial

TERMS_AT_ONCE = 512
HUGE = 1e150  # y is clipped here, so that differences of it do not overflow
MIN_EXPONENT = -300  # subnormal numbers are slow, and e⁻³⁰⁰ is far too small to decide a sign
STEPS = 2.0 ** np.arange(-24, 13)  # at which a bump is measured, relative to the points' spread
PROBED_POINTS = 2


def splits_by_axis(kernel: Kernel) -> bool:
    """Whether y is smooth, and a whole grid of it is cheap."""
    return type(kernel) in (RBF, Polynomial, Log)


def on_grid(function: Hyperplane | Expansion, xs: Vector, ys: Vector) -> Matrix:
    """y at every node, in doubles."""
    return _unclipped(function, xs, ys).clip(-HUGE, HUGE)


def _unclipped(function: Hyperplane | Expansion, xs: Vector, ys: Vector) -> Matrix:
    kernel = function.kernel
    if isinstance(function, Expansion):
        if type(kernel) is RBF:
            return _rbf_sum(kernel, function, xs, ys)
        return _node_by_node(function, xs, ys)
    w, xs, ys = (part.astype(np.longdouble) for part in (function.weights, xs, ys))
    if type(kernel) is Polynomial:
        plane = _polynomial_plane(kernel, w, xs, ys)
    elif type(kernel) is Log:
        plane = w[0] * np.log(xs) + w[1] * np.log(ys)[:, None]
    else:
        return _node_by_node(function, xs, ys)
    return (plane + (function.offset - w @ function.center)).astype(float)


def _node_by_node(function: Callable[[Points], Vector], xs: Vector, ys: Vector) -> Matrix:
    nodes = np.column_stack((np.tile(xs, len(ys)), np.repeat(ys, len(xs))))
    return function(nodes).reshape(len(ys), len(xs))


def _rbf_sum(kernel: RBF, function: Expansion, xs: Vector, ys: Vector) -> Matrix:
    """κ(z, x) = exp(−γ(x₁ − z₁)²) · exp(−γ(x₂ − z₂)²)."""

    def bumps(lines: Vector, centers: Vector) -> Matrix:
        exponents = -kernel.gamma * np.subtract.outer(lines, centers) ** 2
        return np.exp(np.maximum(exponents, MIN_EXPONENT))

    values = np.full((len(ys), len(xs)), function.bias)
    for first in range(0, len(function.support), TERMS_AT_ONCE):
        checkpoint()
        part = slice(first, first + TERMS_AT_ONCE)
        a, z = function.coefficients[part], function.support[part]
        values += (bumps(ys, z[:, 1]) * a) @ bumps(xs, z[:, 0]).T
    return values


def _polynomial_plane(kernel: Polynomial, w: Vector, xs: Vector, ys: Vector) -> Matrix:
    """w·φ(x) = Σ table[j, i] x₁ⁱx₂ʲ."""
    size = kernel.degree + 1
    table = np.zeros((size, size), w.dtype)
    terms = w * kernel.features(np.ones((1, 2), w.dtype))[0]
    for monomial, term in zip(kernel.monomials(2), terms, strict=True):
        table[monomial.factors.count(1), monomial.factors.count(0)] = term
    across, up = (np.vander(lines, size, increasing=True) for lines in (xs, ys))
    return np.inner(up @ table, across)


def bump_width(kernel: Kernel, near: Points) -> float:
    """How wide a bump κ(z, ·) is, for z among these points. Infinite if it makes none."""
    if type(kernel) is RBF:
        return 1 / math.sqrt(kernel.gamma)
    return math.inf if splits_by_axis(kernel) else _measured_bump_width(kernel, near)


def _measured_bump_width(kernel: Kernel, points: Points) -> float:
    """The shortest step h at which κ(z, z + h) + κ(z, z − h) − 2κ(z, z) stops growing.

    Doubling a small step makes it 4 times larger, or twice at a cusp. Past a bump it stays put.
    """
    steps = STEPS * (np.ptp(points, axis=0).max() or 1) if len(points) else STEPS
    offsets = (steps[:, None, None] * np.eye(2)).reshape(-1, 2)
    width = math.inf
    for z in points[:PROBED_POINTS, None]:
        with np.errstate(all="ignore"):
            values = kernel(z, np.vstack((z, z + offsets, z - offsets)))[0]
            peak, (ahead, behind) = values[0], values[1:].reshape(2, len(steps), -1)
            bend = np.abs(ahead + behind - 2 * peak)
            is_real = bend > 1e-7 * (np.abs(ahead) + np.abs(behind) + abs(peak))
            has_stopped = (is_real[:-1] & (bend[1:] < 1.5 * bend[:-1])).any(axis=1)
        width = min(width, steps[:-1][has_stopped].min(initial=math.inf))
    return width

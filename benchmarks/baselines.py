"""The data that every benchmark uses, and the recipe that tutorials give."""

import numpy as np
from cvxopt import matrix, solvers
from sklearn.datasets import make_moons

from playground import RBF, Linear, Polynomial
from playground.maths.arrays import Points, Vector
from playground.maths.kernels import Kernel

KERNELS: dict[str, Kernel] = {"linear": Linear(), "degree 2": Polynomial(2, 1, 1), "RBF": RBF(1)}


def moons(n: int) -> tuple[Points, Vector]:
    """Two noisy moons that fill the canvas's ±3."""
    points, classes = make_moons(n, noise=0.2, random_state=0)
    return (points - (0.5, 0.25)) * 1.4, 2.0 * classes - 1


def textbook(points: Points, labels: Vector, kernel: Kernel, C: float) -> tuple[Vector, float]:
    """A dense QP, then "support vector if λ > 1e-5". Returns λ and b."""
    n, gram = len(labels), kernel(points, points)
    result = solvers.qp(
        matrix(np.outer(labels, labels) * gram),
        matrix(-np.ones(n)),
        matrix(np.vstack((-np.eye(n), np.eye(n)))),
        matrix(np.repeat([0.0, C], n)),
        matrix(labels[None, :]),
        matrix(0.0),
        options={"show_progress": False},
    )
    multipliers = np.ravel(result["x"])
    support = multipliers > 1e-5
    return multipliers, float(np.mean((labels - gram @ (multipliers * labels))[support]))

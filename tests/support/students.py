"""SVMs as students write them, for cvxopt and scikit-learn, at the default tolerances."""

import math

import numpy as np
from cvxopt import matrix, solvers
from sklearn.svm import SVC

from playground import RBF, Linear, Polynomial


def qp(P, q, G, h, A=None):
    equality = () if A is None else (matrix(np.array([A], float)), matrix(0.0))
    parts = (matrix(np.array(part, float)) for part in (P, q, G, h))
    return solvers.qp(*parts, *equality, options={"show_progress": False})


def box(n, C):
    if np.isinf(C).all():
        return -np.eye(n), np.zeros(n)
    return np.vstack((-np.eye(n), np.eye(n))), np.append(np.zeros(n), C * np.ones(n))


def dual(K, t, C):
    return qp(np.outer(t, t) * K, -np.ones(len(t)), *box(len(t), C), t)


def x_of(result):
    return np.ravel(result["x"])


def svc_for(kernel, C, **more):
    if isinstance(kernel, Polynomial):
        shape = {"degree": kernel.degree, "gamma": kernel.gamma, "coef0": kernel.coef0}
        return SVC(kernel="poly", C=C, **shape, **more)
    if isinstance(kernel, RBF):
        return SVC(kernel="rbf", gamma=kernel.gamma, C=C, **more)
    return SVC(kernel="linear", C=C, **more)


def multipliers_of(svc, n):
    multipliers = np.zeros(n)
    multipliers[svc.support_] = np.abs(svc.dual_coef_[0])
    return multipliers


def blobs(seed, n=40, apart=1.0):
    """Two classes of unequal size, off the origin, so that b is not 0."""
    rng = np.random.default_rng(seed)
    t = np.where(np.arange(n) < 0.45 * n, -1.0, 1.0)
    return rng.normal(size=(n, 2)) + apart * t[:, None] * (1, 0.5) + (1.5, 1), t


def random_problem(seed):
    """Points, labels, kernel and C, over many scales. A third are on a grid, full of ties."""
    rng = np.random.default_rng(seed)
    x, t = blobs(seed, int(rng.choice([4, 10, 30, 80])), rng.choice([0.3, 1, 3]))
    if seed % 3 == 0:
        x = x.round()
    scale = 10.0 ** rng.choice([-2, -1, 0, 0, 0, 1, 2, 3])
    kernels = [
        Linear(),
        Linear(),
        Polynomial(2, 1 / scale**2, 0),
        Polynomial(3, 0.5 / scale**2, 1),
        RBF(10.0 ** rng.integers(-2, 2) / scale**2),
    ]
    C = float(rng.choice([1e-3, 0.01, 0.1, 1, 10, 100, 1e3, math.inf]))
    return scale * x, t, kernels[rng.integers(len(kernels))], C

"""The dual, as the lectures write it:

maximise Σλᵢ − ½ Σᵢⱼ λᵢλⱼtᵢtⱼKᵢⱼ  subject to  Σλᵢtᵢ = 0  and  0 ≤ λᵢ ≤ C.

This is the whole of training. `fit` solves the same problem, but exactly and for far more points.
"""

import numpy as np
from cvxopt import matrix, solvers

from playground.maths.arrays import Matrix, Vector

NEAR_A_BOUND = 1e-4  # an interior-point method never reaches one


def solve_dual(gram: Matrix, labels: Vector, C: float) -> Vector:
    """λ, for a finite C. cvxopt minimises ½λᵀPλ + qᵀλ subject to Gλ ≤ h and Aλ = b."""
    n = len(labels)
    result = solvers.qp(
        P=matrix(np.outer(labels, labels) * gram),
        q=matrix(-np.ones(n)),
        G=matrix(np.vstack((-np.eye(n), np.eye(n)))),
        h=matrix(np.repeat([0.0, C], n)),
        A=matrix(labels[None, :]),
        b=matrix(0.0),
        options={"show_progress": False},
    )
    return np.ravel(result["x"])


def bias(gram: Matrix, labels: Vector, C: float, multipliers: Vector) -> float:
    """b = tᵢ − Σⱼ λⱼtⱼKᵢⱼ wherever 0 < λᵢ < C. With no such point, b may lie in an interval."""
    estimates = labels - gram @ (multipliers * labels)
    near = NEAR_A_BOUND * multipliers.max()
    free = (multipliers > near) & (multipliers < C - near)
    if free.any():
        return float(np.median(estimates[free]))
    below = (multipliers <= near) == (labels > 0)
    return float(estimates[below].max() + estimates[~below].min()) / 2

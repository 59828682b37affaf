"""The dual, as the lectures write it:

maximise Σλᵢ − ½ Σᵢⱼ λᵢλⱼtᵢtⱼKᵢⱼ  subject to  Σλᵢtᵢ = 0  and  0 ≤ λᵢ ≤ Cᵢ.

This is the whole of training. On a small scene `fit` calls it, and then makes its answer exact.
"""

from typing import NamedTuple

import numpy as np
from cvxopt import matrix, solvers

from playground.maths.arrays import Matrix, Vector
from playground.maths.kkt import Loss

NEAR_A_BOUND = 1e-4  # an interior-point method never reaches one


class QP(NamedTuple):
    """cvxopt's form of a problem: minimise ½λᵀPλ + qᵀλ subject to Gλ ≤ h and Aλ = b."""

    P: Matrix
    q: Vector
    G: Matrix
    h: Vector
    A: Matrix
    b: Vector


class QPResult(NamedTuple):
    """cvxopt's answer, untouched."""

    multipliers: Vector
    bias: float  # the Lagrange multiplier of Σλᵢtᵢ = 0 is the SVM's b
    status: str  # "optimal", or "unknown" if it gave up
    iterations: int


def dual_qp(gram: Matrix, labels: Vector, C: Vector | float, loss: Loss = "hinge") -> QP:
    """The dual for one C, or for a Cᵢ at each point. C = ∞ is the hard margin."""
    n = len(labels)
    P, G, h = np.outer(labels, labels) * gram, -np.eye(n), np.zeros(n)  # −λ ≤ 0
    if loss == "squared":
        P = P + np.eye(n) / C
    elif np.isfinite(C).all():
        G, h = np.vstack((G, np.eye(n))), np.append(h, C * np.ones(n))  # λ ≤ C
    return QP(P, -np.ones(n), G, h, labels[None, :], np.zeros(1))


def solve_qp(qp: QP, **options: float) -> QPResult:
    """Call cvxopt. It raises ValueError or ArithmeticError if it cannot even start."""
    result = solvers.qp(*map(matrix, qp), options={"show_progress": False, **options})
    return QPResult(np.ravel(result["x"]), result["y"][0], result["status"], result["iterations"])


def solve_dual(gram: Matrix, labels: Vector, C: Vector | float, loss: Loss = "hinge") -> Vector:
    """λ, to within cvxopt's default tolerances."""
    return solve_qp(dual_qp(gram, labels, C, loss)).multipliers


def bias(gram: Matrix, labels: Vector, C: Vector | float, multipliers: Vector) -> float:
    """Under the hinge loss, b = tᵢ − Σⱼ λⱼtⱼKᵢⱼ wherever 0 < λᵢ < Cᵢ.

    With no such point, b may lie anywhere in an interval, and this is its midpoint.
    """
    estimates = labels - gram @ (multipliers * labels)
    near = NEAR_A_BOUND * multipliers.max()
    free = (multipliers > near) & (multipliers < C - near)
    if free.any():
        return float(np.median(estimates[free]))
    below = (multipliers <= near) == (labels > 0)
    return float(estimates[below].max() + estimates[~below].min()) / 2

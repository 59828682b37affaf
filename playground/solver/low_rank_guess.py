"""The first guess where K ≈ FFᵀ for a thin F. An iteration then costs n·rank², not n³."""

import numpy as np
from scipy.linalg.lapack import dpotrs

from playground.deadline import Deadline
from playground.maths.arrays import Indices, Matrix, Vector
from playground.maths.mercer import evenly_spaced
from playground.solver.cvxopt_qp import BoxQP, Iterate, Map, minimise
from playground.solver.dual_problem import DualProblem

ENTRIES_AT_ONCE = 100_000
ACCURACY, SAMPLE_ACCURACY = 1e-6, 1e-2  # of the objective
SAMPLE_SHARE, MIN_SAMPLE = 8, 200  # the sample is one point in so many, and at least so large
POINTS_PER_COLUMN = 4  # of F: a smaller sample says too little
SPARE = 150
FEW_WRONG, SLIGHTLY = 5, 0.02  # so few points, or those so slightly wrong, are mended later


def low_rank_guess(dual: DualProblem, factor: Matrix, box: float, ridge: float) -> Vector:
    """λ/box. Among many points, a sample shows first which are too far out to matter."""
    n, labels = len(dual.labels), dual.labels
    if factor.shape[1] > n:
        factor = np.transpose(np.linalg.qr(factor.T, mode="r"))
    factor = factor - factor.mean(axis=0)

    def solve(chosen: Indices, weight: float, accuracy: float) -> tuple[Vector, Vector] | None:
        """x with the other points left out and these `weight` times heavier, and each t·y − 1."""
        masses = weight * dual.masses[chosen]
        A = labels[chosen] * masses
        V = factor[chosen] * (np.sqrt(box) * A[:, None])
        iterate = _minimise(V, box * ridge * masses, masses, A, accuracy, dual.deadline)
        if iterate is None:
            return None
        x = np.zeros(n)
        x[chosen] = iterate.snapped(masses)
        return x, labels * (factor @ (np.sqrt(box) * (iterate.x @ V)) + iterate.bias) - 1

    chosen = np.arange(n)
    size = max(n // SAMPLE_SHARE, POINTS_PER_COLUMN * factor.shape[1], MIN_SAMPLE)
    sample = evenly_spaced(n, size)
    is_worth_it = 4 * size <= n and np.ptp(labels[sample]) and not ridge
    if is_worth_it and (rough := solve(sample, n / size, SAMPLE_ACCURACY)):
        beyond = rough[1]
        count = int(1.5 * np.count_nonzero(beyond < 0)) + SPARE
        chosen = np.union1d(beyond.argsort()[:count], sample)
    while answer := solve(chosen, 1.0, ACCURACY):
        x, beyond = answer
        wrong = np.count_nonzero(np.delete(beyond, chosen) < -SLIGHTLY)
        if wrong <= FEW_WRONG:
            return x
        chosen = np.union1d(chosen, beyond.argsort()[: len(chosen) + wrong])
    return np.zeros(n)  # polishing gets there from λ = 0 too, more slowly


def _minimise(
    V: Matrix, D: Vector, masses: Vector, A: Vector, accuracy: float, deadline: Deadline
) -> Iterate | None:
    """With P = VVᵀ + diag(D)."""

    def inverse(diagonal: Vector) -> Map:
        return _woodbury(V, D + diagonal, deadline)

    return minimise(BoxQP(lambda x: V @ (x @ V) + D * x, inverse, -masses, A), accuracy)


def _woodbury(V: Matrix, diagonal: Vector, deadline: Deadline) -> Map:
    """(D + VVᵀ)⁻¹ = D⁻¹ − D⁻¹V (I + VᵀD⁻¹V)⁻¹ VᵀD⁻¹."""
    if V.shape[1] == 0:
        return lambda r: r / diagonal
    root, inner, step = diagonal**-0.5, np.eye(V.shape[1]), ENTRIES_AT_ONCE // V.shape[1] + 200
    for first in range(0, len(V), step):
        deadline.check()
        rows = V[first : first + step] * root[first : first + step, None]
        inner += rows.T @ rows
    small = np.linalg.cholesky(inner).T

    def solve(r: Vector) -> Vector:
        deadline.check()
        return (r - V @ dpotrs(small, (r / diagonal) @ V)[0]) / diagonal

    return solve

"""Step 1: cvxopt solves the dual, and we guess from its answer which λ lie at a bound."""

from functools import partial

import numpy as np
from scipy.linalg.lapack import dpotrs

from playground.deadline import Deadline
from playground.maths.arrays import Indices, Matrix, Vector
from playground.maths.dual import dual_qp, solve_qp
from playground.solver.cvxopt_qp import BoxQP, Map, minimise
from playground.solver.dual_problem import DualProblem
from playground.solver.high_rank_guess import HighRankGuess
from playground.solver.linalg.gram import KernelGram

MAX_DENSE_POINTS = 80  # up to here, the lectures' dense dual is as quick as any other guess
# Past this C·max K the iteration breaks down, so cvxopt gets a smaller C and polishing goes on.
MAX_STIFFNESS = 1e8
# How far the approximate factor of K may move y. Polishing uses the true kernel.
FACTOR_ERROR = 1e-2
ENTRIES_AT_ONCE = 500_000
DENSE_OPTIONS = {"reltol": 1e-4, "feastol": 1e-4, "maxiters": 40}  # polishing does the rest


def first_guess(dual: DualProblem) -> Vector:
    """λ near the optimum, with those that seem to belong at a bound put exactly there."""
    gram, everyone = dual.gram, np.arange(len(dual.labels))
    scale = gram.scale or 1.0
    C = min(dual.C, MAX_STIFFNESS / scale)
    if len(everyone) <= MAX_DENSE_POINTS:
        return _dense(dual, C)
    tolerance = np.clip(FACTOR_ERROR / (C * scale), 1e-13, 1e-3)
    # Under the squared loss ξ = λ/C is at most √n, so that this box never binds.
    box, ridge = (C * np.sqrt(dual.masses.sum()), 1 / C) if dual.ridge else (C, 0.0)

    if not isinstance(gram, KernelGram):
        x = _with_factor(dual, gram.factor(everyone, tolerance), box, ridge)
    elif (factor := _worthwhile_factor(gram, everyone, tolerance)) is not None:
        x = _with_factor(dual, factor, box, ridge)
    else:
        x = HighRankGuess(dual, gram, box, ridge).solve()
    return x * (dual.upper if x.max() == 1 and np.isfinite(dual.upper) else box)


def _dense(dual: DualProblem, C: float) -> Vector:
    """The guess from `maths/dual.py`, at a C that may be smaller than the dual's own."""
    costs, scale = C * dual.masses, dual.gram.scale or 1.0
    # cvxopt's tolerances are absolute, so λ is measured in a unit that suits the problem.
    unit = min(C, 1 / scale)
    qp = dual_qp(unit * dual.gram.dense(), dual.labels, costs / unit, dual.loss)
    try:
        result = solve_qp(qp, **DENSE_OPTIONS)
    except (ValueError, ArithmeticError):
        return np.zeros(len(costs))  # polishing gets there from λ = 0 too, more slowly
    # At the optimum, either λ's distance from a bound or its point's from the margin is 0.
    beyond = qp.P @ result.multipliers + qp.q + dual.labels * result.bias
    x = np.nan_to_num(result.multipliers * unit / costs)
    at_upper = (1 - x < -beyond) & (dual.loss == "hinge")
    x = np.where(at_upper, 1.0, np.where(x < beyond * x.max(), 0.0, x))
    return x * (dual.upper if at_upper.any() and np.isfinite(dual.upper) else C)


def _worthwhile_factor(gram: KernelGram, everyone: Indices, tolerance: float) -> Matrix | None:
    """Past a rank of a few hundred, a factor of K costs more than it saves."""
    most = min(max(200, len(everyone) // 3), 450)
    return gram.thin_factor(everyone, tolerance, most, patient=len(everyone) <= most)


def _with_factor(dual: DualProblem, factor: Matrix, box: float, ridge: float) -> Vector:
    """λ/box, for K = FFᵀ. Then P = VVᵀ + D, and an iteration costs n·rank², not n³."""
    n, A = len(dual.labels), dual.labels * dual.masses
    if factor.shape[1] > n:
        factor = np.transpose(np.linalg.qr(factor.T, mode="r"))
    V = np.asfortranarray(factor - factor.mean(axis=0))
    dual.deadline.check()
    V *= np.sqrt(box) * A[:, None]
    D = box * ridge * dual.masses
    inverse = partial(_woodbury, V, dual.deadline)
    problem = BoxQP(lambda x: V @ (x @ V) + D * x, lambda d: inverse(D + d), -dual.masses, A)
    if (iterate := minimise(problem, 1e-6)) is None:
        return np.zeros(n)  # polishing gets there from λ = 0 too, more slowly
    return iterate.snapped(dual.masses)


def _woodbury(V: Matrix, deadline: Deadline, diagonal: Vector) -> Map:
    """(D + VVᵀ)⁻¹ = D⁻¹ − D⁻¹V (I + VᵀD⁻¹V)⁻¹ VᵀD⁻¹."""
    if V.shape[1] == 0:
        return lambda r: r / diagonal
    root, inner, step = diagonal**-0.5, np.eye(V.shape[1]), ENTRIES_AT_ONCE // V.shape[1] + 1
    for first in range(0, len(V), step):
        deadline.check()
        rows = V[first : first + step] * root[first : first + step, None]
        inner += rows.T @ rows
    small = np.linalg.cholesky(inner).T

    def solve(r: Vector) -> Vector:
        deadline.check()
        return (r - V @ dpotrs(small, (r / diagonal) @ V)[0]) / diagonal

    return solve

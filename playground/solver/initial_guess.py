"""Step 1: cvxopt solves the dual, and we guess from its answer which λ lie at a bound."""

import numpy as np

from playground.maths.arrays import Vector
from playground.maths.dual import dual_qp, solve_qp
from playground.solver.dual_problem import DualProblem
from playground.solver.linalg.gram import KernelGram
from playground.solver.low_rank_guess import low_rank_guess
from playground.solver.working_set_guess import WorkingSetGuess

MAX_DENSE_POINTS = 80  # up to here, the lectures' dense dual is as quick as any other guess
# Past this C·max K the iteration breaks down, so cvxopt gets a smaller C and polishing goes on.
MAX_STIFFNESS = 1e8
# How far the approximate factor of K may move y. Polishing uses the true kernel.
FACTOR_ERROR = 1e-2
MAX_RANK = 350  # past it, a factor of K costs more than it saves
CRUDE_FACTOR_ERROR = 0.05
GENTLE, STIFF = 3, 30  # values of C·max K
UNLIKE = 1e-4  # κ between the first and the last point, which are far apart
MAX_FACTOR_ONLY_POINTS = 1_500
DENSE_OPTIONS = {"reltol": 0.02, "feastol": 1.0, "maxiters": 40}  # polishing does the rest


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
        x = low_rank_guess(dual, gram.factor(everyone, tolerance), box, ridge)
    else:
        x = _through_kernel(dual, gram, tolerance, box, ridge)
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


def _through_kernel(
    dual: DualProblem, gram: KernelGram, tolerance: float, box: float, ridge: float
) -> Vector:
    """λ/box, through a thin factor of K or from SMO, whichever is likely to be quicker.

    SMO is slow where C is large, and where the kernel is so wide that all points look alike.
    """
    n, stiffness = len(dual.labels), box * gram.scale
    guess, is_large = WorkingSetGuess(dual, gram, box, ridge), n > MAX_FACTOR_ONLY_POINTS
    is_local = gram.is_radial and gram.cosines(0, np.array([n - 1]))[0] < UNLIKE
    if not (is_local and stiffness <= GENTLE and not ridge):
        most = min(max(200, n // 3), MAX_RANK)
        crude_will_do = is_large and stiffness > STIFF and not ridge
        factor, error = gram.partial_factor(
            np.arange(n), tolerance, most, crude_will_do or n <= most
        )
        if error <= (CRUDE_FACTOR_ERROR if crude_will_do else tolerance):
            x = low_rank_guess(dual, factor, box, ridge)
            if ridge or not is_large:
                return x
            guess.start_at(x)
            return guess.solve()
    guess.start_by_smo()
    return guess.solve()

"""Step 1: cvxopt solves the dual, and we guess from its answer which λ lie at a bound."""

from collections.abc import Callable
from typing import Any

import numpy as np
from cvxopt import matrix, solvers
from scipy.linalg.lapack import dpotrs

from playground.maths.arrays import Matrix, Vector
from playground.numerics.dual import Dual

OPTIONS = {"show_progress": False, "abstol": 0.0, "reltol": 1e-6, "feastol": 1e-4, "maxiters": 60}
# Past this C·max K the iteration breaks down, so cvxopt gets a smaller C and polishing goes on.
MAX_STIFFNESS = 1e8
# How far the approximate factor of K may move y. Polishing uses the true kernel.
FACTOR_ERROR = 1e-2


def first_guess(dual: Dual) -> Vector:
    """λ near the optimum, with those that seem to belong at a bound put exactly there."""
    scale = dual.gram.scale or 1.0
    C = min(dual.C, MAX_STIFFNESS / scale)
    tolerance = np.clip(FACTOR_ERROR / (C * scale), 1e-13, 1e-3)
    factor = dual.gram.factor(np.arange(len(dual.labels)), tolerance)
    # Under the squared loss ξ = λ/C is at most √n, so that this box never binds.
    box, ridge = (C * np.sqrt(dual.counts.sum()), 1 / C) if dual.ridge else (C, 0.0)

    x, lower_price, upper_price = _solve_in_unit_box(dual, factor, box, ridge)

    # At the optimum, either a variable's distance to a bound or that bound's multiplier is 0.
    at_zero, at_top = x < lower_price * x.max(), 1 - x < upper_price
    if at_top.any() and np.isfinite(dual.upper):
        box = dual.upper
    return box * np.select([at_top, at_zero], [1.0, 0.0], x.clip(0, 1))


def _solve_in_unit_box(
    dual: Dual, factor: Matrix, box: float, ridge: float
) -> tuple[Vector, Vector, Vector]:
    """With λ = box·x: minimise ½xᵀPx + qᵀx subject to Gx ≤ h and Ax = 0, where P = VVᵀ + D.

    Returns x, and the multipliers of x ≥ 0 and of x ≤ 1.
    """
    n, A = len(dual.labels), dual.labels * dual.counts
    if factor.shape[1] > n:
        factor = np.transpose(np.linalg.qr(factor.T, mode="r"))
    V = np.asfortranarray(np.sqrt(box) * A[:, None] * (factor - factor.mean(axis=0)))
    D = box * ridge * dual.counts

    def P(x: Vector) -> Vector:
        return V @ (x @ V) + D * x

    def G(x: Vector) -> Vector:
        return np.concatenate((-x, x))

    def G_transposed(z: Vector) -> Vector:
        return z[n:] - z[:n]

    def kkt_solver(scaling: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        """Solves the linear system of one interior-point iteration in n·rank², not n³."""
        dual.deadline.check()
        inverse = _view(scaling["di"])
        solve = _woodbury(D + inverse[:n] ** 2 + inverse[n:] ** 2, V)
        along_A = solve(A)

        def solve_in_place(*vectors: Any) -> None:
            x, y, z = map(_view, vectors)
            unconstrained = solve(x + G_transposed(inverse**2 * z))
            y[:] = (A @ unconstrained - y) / (A @ along_A)
            x[:] = unconstrained - y * along_A
            z[:] = inverse * (G(x) - z)

        return solve_in_place

    try:
        result = solvers.coneqp(
            P=_operator(P, P),
            q=matrix(-dual.counts),
            G=_operator(G, G_transposed),
            h=matrix(np.repeat([0.0, 1.0], n)),
            A=matrix(A[None, :]),
            b=matrix(0.0),
            kktsolver=kkt_solver,
            options=OPTIONS,  # cvxopt's own are global, and solves run in parallel
        )
        x, z = _view(result["x"]), _view(result["z"])
    except (ValueError, ArithmeticError):
        x, z = np.zeros(n), np.zeros(2 * n)  # polishing gets there from λ = 0 too, more slowly
    return np.nan_to_num(x), z[:n] / dual.counts, z[n:] / dual.counts


def _woodbury(diagonal: Vector, V: Matrix) -> Callable[[Vector], Vector]:
    """(D + VVᵀ)⁻¹ = D⁻¹ − D⁻¹V (I + VᵀD⁻¹V)⁻¹ VᵀD⁻¹."""
    if V.shape[1] == 0:
        return lambda r: r / diagonal
    root = diagonal**-0.5
    U = V * root[:, None]
    try:
        small = np.linalg.cholesky(np.eye(V.shape[1]) + U.T @ U).T
    except np.linalg.LinAlgError as error:
        raise ArithmeticError from error  # tells cvxopt to return its last iterate

    def solve(r: Vector) -> Vector:
        r = r * root
        return (r - U @ dpotrs(small, r @ U)[0]) * root

    return solve


def _operator(
    forward: Callable[[Vector], Vector], transposed: Callable[[Vector], Vector]
) -> Callable[..., None]:
    """A matrix M in the form that cvxopt calls: y ← αMx + βy."""

    def apply(x: Any, y: Any, alpha: float = 1.0, beta: float = 0.0, trans: str = "N") -> None:
        result = _view(y)
        result[:] = alpha * (forward if trans == "N" else transposed)(_view(x)) + beta * result

    return apply


def _view(column: Any) -> Vector:
    """A cvxopt column as a NumPy array on the same memory."""
    return np.asarray(column)[:, 0]

"""cvxopt's interior-point method, for a QP in the unit box with one equality.

minimise ½xᵀPx + qᵀx  subject to  0 ≤ x ≤ 1  and  Ax = b
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from cvxopt import matrix, solvers

from playground.maths.arrays import Vector

OPTIONS = {"show_progress": False, "abstol": 0.0, "feastol": 1e-4, "maxiters": 60}

Map: TypeAlias = Callable[[Vector], Vector]


class BoxQP(NamedTuple):
    P: Map
    inverse: Callable[[Vector], Map]  # of P plus a diagonal: nearly all of an iteration's cost
    q: Vector
    A: Vector
    b: float = 0.0


class Iterate(NamedTuple):
    x: Vector
    lower_price: Vector  # the multipliers of x ≥ 0
    upper_price: Vector  # and of x ≤ 1
    bias: float  # and of Ax = b

    def snapped(self, masses: Vector) -> Vector:
        """At the optimum, either the distance to a bound or that bound's multiplier is 0."""
        x = self.x
        at_zero, at_one = x < self.lower_price / masses * x.max(), 1 - x < self.upper_price / masses
        return np.select([at_one, at_zero], [1.0, 0.0], x.clip(0, 1))


def minimise(problem: BoxQP, tolerance: float) -> Iterate | None:
    """None if the iteration breaks down at once."""
    P, inverse_with, q, A, b = problem
    n = len(q)

    def G(x: Vector) -> Vector:
        return np.concatenate((-x, x))

    def G_transposed(z: Vector) -> Vector:
        return z[n:] - z[:n]

    def kkt_solver(scaling: dict[str, Any]) -> Callable[[Any, Any, Any], None]:
        inverse = _view(scaling["di"])
        try:
            solve = inverse_with(inverse[:n] ** 2 + inverse[n:] ** 2)
        except np.linalg.LinAlgError as error:
            raise ArithmeticError from error  # tells cvxopt to return its last iterate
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
            q=matrix(q),
            G=_operator(G, G_transposed),
            h=matrix(np.repeat([0.0, 1.0], n)),
            A=matrix(A[None, :]),
            b=matrix(b),
            kktsolver=kkt_solver,
            # cvxopt's own options are global, and solves run in parallel.
            options=OPTIONS | {"reltol": tolerance},
        )
    except (ValueError, ArithmeticError):
        return None
    z = _view(result["z"])
    return Iterate(np.nan_to_num(_view(result["x"])), z[:n], z[n:], result["y"][0])


def _operator(forward: Map, transposed: Map) -> Callable[..., None]:
    """A matrix M in the form that cvxopt calls: y ← αMx + βy."""

    def apply(x: Any, y: Any, alpha: float = 1.0, beta: float = 0.0, trans: str = "N") -> None:
        result = _view(y)
        result[:] = alpha * (forward if trans == "N" else transposed)(_view(x)) + beta * result

    return apply


def _view(column: Any) -> Vector:
    """A cvxopt column as a NumPy array on the same memory."""
    return np.asarray(column)[:, 0]

"""Step 3: w is unique but λ need not be. Of all optimal λ, take the one of least norm."""

import numpy as np
from scipy.optimize import brentq

from playground.deadline import Deadline
from playground.maths.arrays import Indices, Matrix, Points, Vector
from playground.solver.active_set import ActiveSetResult
from playground.solver.dual_problem import DualProblem
from playground.solver.linalg.free_set_system import LowRankBlock

MAX_NEWTON_STEPS = 100


def tie_tolerance(polished: ActiveSetResult) -> float:
    """Gaps below this are ties. It allows for decimals such as 0.1 not being exact floats."""
    return max(8 * polished.noise, 1e-12 * min(1.0, float(np.ptp(polished.sums))))


def tied(dual: DualProblem, polished: ActiveSetResult) -> Indices:
    """The points whose constraint is active. Only their λ can differ between optima."""
    on_margin = np.abs(polished.gaps) <= tie_tolerance(polished)
    return np.flatnonzero(on_margin | dual.free(polished.multipliers))


def is_unique(dual: DualProblem, polished: ActiveSetResult) -> bool:
    """Whether no other λ is optimal, nor so nearly optimal that rounding could choose it."""
    ties = tied(dual, polished)
    if dual.ridge or len(ties) < 2:
        return True
    system = dual.system(ties)
    if polished.weights is not None and isinstance(system, LowRankBlock):
        return not system.has_flat_directions  # with w held, a badly scaled system is still exact
    return system.is_regular


def least_norm(dual: DualProblem, polished: ActiveSetResult) -> Vector:
    """Minimise ‖λ‖ over the tied points, keeping w, Σλt and the bounds."""
    ties, multipliers = tied(dual, polished), polished.multipliers.copy()
    block = dual.system(ties)
    size = multipliers[ties].max()
    if isinstance(block, LowRankBlock) and size > 0:
        # The norm is that of the λ which the caller gets: one for each copy, times its weight.
        roots = np.sqrt(dual.copies[ties]) * dual.class_weights[ties]
        upper = roots * dual.upper / size
        rescale = dual.labels[ties] / np.sqrt(dual.class_weights[ties])
        basis = np.linalg.qr(rescale[:, None] * block.binding)[0]
        scaled = _shortest(basis, roots * multipliers[ties] / size, upper, dual.deadline)
        multipliers[ties] = np.where(scaled == upper, dual.upper, scaled * size / roots)
    return multipliers


def cancelling(dual: DualProblem, points: Points) -> Vector:
    """Under an RBF, w is exactly 0 only if each λ > 0 is cancelled by one in the same place."""
    first = np.flatnonzero((points[1:] == points[:-1]).all(axis=1))  # they are sorted
    pairs = np.array([first, first + 1])
    multipliers = np.zeros(len(points))
    multipliers[pairs] = dual.upper * (dual.masses[pairs].min(axis=0) / dual.masses[pairs])
    return multipliers


def _shortest(U: Matrix, start: Vector, upper: Vector, deadline: Deadline) -> Vector:
    """The shortest u with Uᵀu = Uᵀstart and 0 ≤ u ≤ upper.

    Its own KKT conditions say u = clip(Uθ) for some θ, which Newton's method finds.
    """

    def slope(length: float, unclipped: Vector, direction: Vector) -> float:
        return ((unclipped + length * direction).clip(0, upper) - start) @ direction

    unclipped = U @ (start @ U)
    for _ in range(MAX_NEWTON_STEPS):
        deadline.check()
        error = (unclipped.clip(0, upper) - start) @ U
        if np.abs(error).max() <= 1e-13 * np.linalg.norm(start):
            return unclipped.clip(0, upper)
        inside = U[(unclipped >= 0) & (unclipped <= upper)]
        direction = -U @ np.linalg.solve(inside.T @ inside + 1e-10 * np.eye(U.shape[1]), error)
        if slope(0, unclipped, direction) >= 0:
            break
        overshoots = slope(1, unclipped, direction) > 0
        line = (unclipped, direction)
        length = brentq(slope, 0, 1, line, xtol=1e-20, disp=False) if overshoots else 1
        unclipped = unclipped + length * direction
    return start

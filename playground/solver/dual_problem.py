"""The dual problem, the same for all three margins:

maximise Σmᵢλᵢ − ½ Σᵢⱼ mᵢmⱼλᵢλⱼtᵢtⱼKᵢⱼ − ½ ridge·Σmᵢλᵢ²  with  Σmᵢλᵢtᵢ = 0,  0 ≤ λ ≤ upper.

Point i counts mᵢ times. This mass is its number of copies times its class's weight, since a weight
of 3 acts just as three copies do. So inside the solver every λ has the same bound, and the λ that
the caller gets is this one times the class's weight.
"""

import math

import numpy as np

from playground.deadline import Deadline
from playground.maths.arrays import Indices, Mask, Vector
from playground.maths.kkt import Loss, upper_and_ridge
from playground.solver.linalg.free_set_system import FreeSetSystems
from playground.solver.linalg.gram import Gram


class DualProblem:
    """The dual on distinct points, for one C and loss."""

    def __init__(
        self,
        gram: Gram,
        labels: Vector,
        copies: Indices,
        class_weights: Vector,
        C: float,
        loss: Loss,
        deadline: Deadline,
    ) -> None:
        self.gram, self.labels, self.deadline = gram, labels, deadline
        self.copies, self.class_weights = copies, class_weights
        self.masses: Vector = copies * class_weights
        self.C, self.loss = C, loss
        self.upper, self.ridge = upper_and_ridge(C, loss)
        self.system = FreeSetSystems(gram, self.masses, self.ridge, deadline)

    def free(self, multipliers: Vector) -> Mask:
        """Which λ lie strictly between their bounds."""
        return (multipliers > 0) & (multipliers < self.upper)

    def coefficients(self, multipliers: Vector) -> Vector:
        """aᵢ = λᵢtᵢ, summed over equal points without rounding."""
        return (multipliers * self.class_weights).astype(np.longdouble) * (
            self.labels * self.copies
        )

    def imbalance(self, multipliers: Vector) -> float:
        """Σλᵢtᵢ, exactly."""
        support = multipliers > 0
        terms = (multipliers * self.class_weights * self.labels)[support]
        return math.fsum(terms.repeat(self.copies[support]).tolist())

    def estimates(self, multipliers: Vector, sums: Vector, less: float = 0.0) -> Vector:
        """eᵢ = tᵢ − Σⱼ λⱼtⱼQᵢⱼ: the b that would make point i's constraint active.

        Taking a label off as `less` first keeps sums far below 1 from being rounded away.
        """
        estimates = self.labels - less - sums
        return estimates - self.ridge * self.labels * multipliers if self.ridge else estimates

    def bias_bounds(self, multipliers: Vector, estimates: Vector) -> tuple[float, float]:
        """With no free λ: b ≥ eᵢ where (λᵢ = 0, tᵢ = +1) or (λᵢ = C, tᵢ = −1), else b ≤ eᵢ."""
        below = (multipliers == 0) == (self.labels > 0)
        return estimates[below].max(initial=-np.inf), estimates[~below].min(initial=np.inf)

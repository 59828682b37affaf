"""The first guess where K has high rank, as under a narrow RBF.

Moving two λ at a time shows cheaply which points are clearly at a bound. cvxopt solves for the
undecided ones with the others held, and again for as long as that leaves some on the wrong side.
"""

import numpy as np

from playground.maths.arrays import Indices, Vector
from playground.solver.cvxopt_qp import BoxQP, Iterate, Map, minimise
from playground.solver.dual_problem import DualProblem
from playground.solver.linalg.gram import KernelGram

SCREENING_GAP = 0.02  # in units of y
SPARE = 150  # points near the margin that cvxopt gets besides the free and the wrong
MAX_WRONG = 600  # in one round
FEW_WRONG = 10  # polishing mends so few sooner than another round would
MAX_ROUNDS = 30
# Deep inside a class y is nearly flat, and only a close solve tells a tiny λ from 0.
ACCURACY = 1e-11  # of the objective
NEGLIGIBLE = 1e-10  # a term of y


class HighRankGuess:
    """Works in x = λ/box. Summed over equal points, aᵢ = λᵢtᵢ is then `weights`ᵢ·xᵢ."""

    def __init__(self, dual: DualProblem, gram: KernelGram, box: float, ridge: float) -> None:
        self.dual, self.gram, self.box = dual, gram, box
        self.weights, self.ridges = box * dual.labels * dual.masses, ridge / dual.masses
        self.x = np.zeros(len(dual.labels))
        self.estimates = dual.labels.copy()  # eᵢ: the b that would put point i on its margin

    def solve(self) -> Vector:
        self.screen()
        snapped, chosen = self.x.copy(), np.empty(0, np.intp)
        for _ in range(MAX_ROUNDS):
            wrongness = self.wrongness(snapped)
            free = np.isinf(wrongness)
            wrong = int(np.delete((wrongness > 0) & ~free, chosen).sum())
            if len(chosen) and wrong <= FEW_WRONG:
                break
            size = int(1.1 * free.sum()) + min(wrong, MAX_WRONG) + SPARE
            chosen = np.argsort(-wrongness, kind="stable")[:size]
            chosen = chosen[self.gram.order(chosen)]
            if (iterate := self.solve_for(chosen)) is None:
                break
            change = (iterate.x - self.x[chosen]) * self.weights[chosen]
            self.estimates -= self.gram.times(chosen, change)
            self.estimates[chosen] -= self.ridges[chosen] * change
            self.x[chosen], snapped[chosen] = iterate.x, iterate.snapped(self.dual.masses[chosen])
        return snapped

    def screen(self) -> None:
        """A rough x, by sequential minimal optimisation.

        At the optimum no aᵢ that can rise has a larger eᵢ than one that can fall. So take the worst
        such pair, and move it to its own optimum.
        """
        weights, estimates, row = self.weights, self.estimates, self.gram.rows.row
        low, high = np.minimum(weights, 0).tolist(), np.maximum(weights, 0).tolist()
        a = [0.0] * len(weights)
        at_high, at_low = np.where(weights < 0, -np.inf, 0), np.where(weights > 0, np.inf, 0)
        for _ in range(2 * len(a)):
            self.dual.deadline.check()
            rising, falling = estimates + at_high, estimates + at_low
            i, j = int(rising.argmax()), int(falling.argmin())
            if (gap := rising[i] - falling[j]) < SCREENING_GAP:
                break
            column = row(i) - row(j)
            column[i] += self.ridges[i]
            column[j] -= self.ridges[j]
            rise, fall = high[i] - a[i], a[j] - low[j]
            step = min(gap / max(column[i] - column[j], self.gram.jitter), rise, fall)
            a[i] = high[i] if step == rise else a[i] + step
            a[j] = low[j] if step == fall else a[j] - step
            estimates -= step * column
            for k in (i, j):
                at_high[k] = 0 if a[k] < high[k] else -np.inf
                at_low[k] = 0 if a[k] > low[k] else np.inf
        self.x = np.array(a) / weights

    def wrongness(self, x: Vector) -> Vector:
        """How far each point at a bound is on the wrong side of its margin. A free one has ∞."""
        free = (x > 0) & (x < 1)
        bias = np.median(self.estimates[free] if free.any() else self.estimates)
        gaps = self.dual.labels * (self.estimates - bias)
        return np.where(free, np.inf, np.where(x == 0, gaps, -gaps))

    def solve_for(self, chosen: Indices) -> Iterate | None:
        """The best x for the chosen points. P is K + ridge, between the weights, over the box."""
        gram, x, weights = self.gram, self.x[chosen], self.weights[chosen]
        A, ridges = weights / self.box, self.ridges[chosen] + gram.jitter
        K = gram.symmetric(chosen, NEGLIGIBLE / max(1.0, self.box * gram.scale))

        def P(x: Vector) -> Vector:
            return A * (K.times(weights * x) + ridges * weights * x)

        def inverse(diagonal: Vector) -> Map:
            lower = K.cholesky(ridges + diagonal / (A * weights))
            return lambda right: lower.solve(right / A) / weights

        q, b = -A * self.estimates[chosen] - P(x), A @ x - self.weights @ self.x / self.box
        return minimise(BoxQP(P, inverse, q, A, float(b)), ACCURACY)

"""The first guess for many points under a kernel with no short list of features.

A rough start shows cheaply which λ are clearly at a bound. cvxopt solves for the others, the
working set, and solves again for as long as that leaves points on the wrong side of their margin.
"""

from functools import lru_cache

import numpy as np

from playground.maths.arrays import Indices, Vector
from playground.solver.cvxopt_qp import BoxQP, Iterate, Map, minimise
from playground.solver.dual_problem import DualProblem
from playground.solver.linalg.gram import KernelGram

SMO_GAP = 0.02  # in units of y
MAX_SMO_ENTRIES = 4_000_000  # of K, kept for the steps that return to a point
MAX_SPARE = 150  # points near the margin that cvxopt gets besides the free and the wrong
FEW_WRONG = 2  # polishing mends so few sooner than another round would
MANY_WRONG = 100  # so many will take another round, and need not all be in this one
MAX_WRONG = 1_200  # in one round
SIMILAR = 0.8  # the cosine between two φ(x), above which one point stands in for the other
MAX_ROUNDS = 30
# Deep inside a class y is nearly flat, and only a close solve tells a tiny λ from 0.
ROUGH, ACCURATE, FINEST = 1e-6, 1e-11, 1e-13  # tolerances on the objective
NEGLIGIBLE = 1e-10  # a term of y


class WorkingSetGuess:
    """Works in x = λ/box. Summed over equal points, aᵢ = λᵢtᵢ is then `weights`ᵢ·xᵢ."""

    def __init__(self, dual: DualProblem, gram: KernelGram, box: float, ridge: float) -> None:
        self.dual, self.gram, self.box = dual, gram, box
        self.weights, self.ridges = box * dual.labels * dual.masses, ridge / dual.masses
        self.x: Vector = np.zeros(len(dual.labels))
        self.estimates = dual.labels.copy()  # eᵢ: the b that would put point i on its margin

    def solve(self) -> Vector:
        """x near the optimum, with those that seem to belong at a bound put exactly there."""
        snapped, chosen, accuracy = self.x.copy(), np.empty(0, np.intp), ROUGH
        for _ in range(MAX_ROUNDS):
            violations = self.violations(snapped)
            free = np.isinf(violations)
            wrong = int(np.delete((violations > 0) & ~free, chosen).sum())
            if accuracy <= ACCURATE and wrong <= FEW_WRONG:
                break
            loosest = ROUGH if wrong > MANY_WRONG else ACCURATE
            accuracy = np.clip(ROUGH * violations[~free].max(initial=0) ** 2, FINEST, loosest)
            chosen = self.working_set(violations)
            if (iterate := self.solve_for(chosen, accuracy)) is None:
                break
            change = (iterate.x - self.x[chosen]) * self.weights[chosen]
            self.estimates -= self.gram.times(chosen, change)
            self.estimates[chosen] -= self.ridges[chosen] * change
            self.x[chosen], snapped[chosen] = iterate.x, iterate.snapped(self.dual.masses[chosen])
        return snapped

    def start_at(self, x: Vector) -> None:
        """Start from a rough x that was found elsewhere."""
        support = np.flatnonzero(x)
        self.x = x
        self.estimates -= self.gram.times(support, (x * self.weights)[support])
        self.estimates -= self.ridges * self.weights * x

    def start_by_smo(self) -> None:
        """Start from a rough x, found by sequential minimal optimisation.

        At the optimum no aᵢ that can rise has a larger eᵢ than one that can fall. So take the worst
        such pair, and move it to its own optimum.
        """
        weights, estimates = self.weights, self.estimates
        row = lru_cache(MAX_SMO_ENTRIES // len(weights))(self.gram.rows.row)
        low, high = np.minimum(weights, 0).tolist(), np.maximum(weights, 0).tolist()
        a, own = [0.0] * len(weights), (self.gram.lengths**2 + self.ridges).tolist()
        at_high, at_low = np.where(weights < 0, -np.inf, 0), np.where(weights > 0, np.inf, 0)
        for _ in range(2 * len(a)):
            self.dual.deadline.check()
            rising, falling = estimates + at_high, estimates + at_low
            i, j = int(rising.argmax()), int(falling.argmin())
            if (gap := rising[i] - falling[j]) < SMO_GAP:
                break
            (near_i, row_i), (near_j, row_j) = row(i), row(j)
            between = row_i[j - near_i.start] if near_i.start <= j < near_i.stop else 0.0
            curvature = max(own[i] + own[j] - 2 * between, self.gram.jitter)
            rise, fall = high[i] - a[i], a[j] - low[j]
            step = min(gap / curvature, rise, fall)
            a[i] = high[i] if step == rise else a[i] + step
            a[j] = low[j] if step == fall else a[j] - step
            estimates[near_i] -= step * row_i
            estimates[near_j] += step * row_j
            estimates[i] -= step * self.ridges[i]
            estimates[j] += step * self.ridges[j]
            for k in (i, j):
                at_high[k] = 0 if a[k] < high[k] else -np.inf
                at_low[k] = 0 if a[k] > low[k] else np.inf
        self.x = np.array(a) / weights

    def working_set(self, violations: Vector) -> Indices:
        """The free points, those on the wrong side of their margin, and some that are near it."""
        ranked = np.argsort(-violations, kind="stable")
        free, wrong, right = np.split(ranked, [np.isinf(violations).sum(), (violations > 0).sum()])
        spare = len(free) // 10 + min(MAX_SPARE, 10 + len(free) + len(wrong))
        wrong = self.spread_out(wrong) if len(wrong) > MANY_WRONG else wrong
        return np.sort(np.concatenate((free, wrong, right[:spare])))

    def spread_out(self, ranked: Indices) -> Indices:
        """These points, less each that is much like an earlier one. Wrong ones come in clumps."""
        kept: list[int] = []
        while len(ranked) and len(kept) < MAX_WRONG:
            kept.append(ranked[0])
            ranked = ranked[1:][self.gram.cosines(ranked[0], ranked[1:]) < SIMILAR]
        return np.array(kept)

    def violations(self, x: Vector) -> Vector:
        """How far each point at a bound is on the wrong side of its margin. A free one has ∞."""
        free = (x > 0) & (x < 1)
        bias = np.median(self.estimates[free] if free.any() else self.estimates)
        gaps = self.dual.labels * (self.estimates - bias)
        return np.where(free, np.inf, np.where(x == 0, gaps, -gaps))

    def solve_for(self, chosen: Indices, accuracy: float) -> Iterate | None:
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
        return minimise(BoxQP(P, inverse, q, A, float(b)), accuracy)
